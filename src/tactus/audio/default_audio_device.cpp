#include <tactus/audio/default_audio_device.hpp>
#include <tactus/audio/desktop_audio_device.hpp>

namespace tactus {

std::unique_ptr<AudioDevice> make_default_audio_device(const Log& log) { return make_desktop_audio_device(log); }

}  // namespace tactus
