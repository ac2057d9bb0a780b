#include <tactus/os/abort.hpp>

namespace tactus::os {

// Rust aborts with __fastfail, which no handler sees.
bool survive_abort(void (*function)(void*), void* context) {
    function(context);
    return true;
}

}  // namespace tactus::os
