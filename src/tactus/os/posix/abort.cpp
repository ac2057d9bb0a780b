#include <csetjmp>
#include <csignal>
#include <mutex>

#include <tactus/os/abort.hpp>

#ifndef __EMSCRIPTEN__

namespace tactus::os {
namespace {

// A signal's handler is the whole process's, and so are these.
struct sigaction earlier_abort_action{};
thread_local sigjmp_buf* way_out_of_abort = nullptr;

void on_abort(int /*signal*/) {
    if (way_out_of_abort) siglongjmp(*way_out_of_abort, 1);
    sigaction(SIGABRT, &earlier_abort_action, nullptr);
    raise(SIGABRT);
}

}  // namespace

bool survive_abort(void (*function)(void*), void* context) {
    static std::once_flag installed;
    std::call_once(installed, [] {
        struct sigaction action{};
        action.sa_handler = on_abort;
        // The mask is then the same after the jump, and saving it would cost a system call every time.
        action.sa_flags = SA_NODEFER;
        sigaction(SIGABRT, &action, &earlier_abort_action);
    });
    sigjmp_buf way_out;
    if (sigsetjmp(way_out, 0) != 0) {
        way_out_of_abort = nullptr;
        return false;
    }
    way_out_of_abort = &way_out;
    function(context);
    way_out_of_abort = nullptr;
    return true;
}

}  // namespace tactus::os

#endif
