#include <tactus/os/sound.hpp>

namespace tactus::os {

// WASAPI prints nothing.
void quieten_sound_library() {}

}  // namespace tactus::os
