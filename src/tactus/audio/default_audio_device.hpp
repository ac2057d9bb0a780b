#pragma once

#include <tactus/audio/audio_device.hpp>

namespace tactus {

class Log;

/// The desktop's, or in a browser the page's. `log` must outlive it.
std::unique_ptr<AudioDevice> make_default_audio_device(const Log& log);

}  // namespace tactus
