#pragma once

#include <tactus/audio/audio_device.hpp>

namespace tactus {

class Log;

/// Plays on the system's default output, through OpenAL Soft. A thread of its own opens that at the first `poll`, and
/// again whenever it is lost. Having none is noted once in `log`, which must outlive the device.
std::unique_ptr<AudioDevice> make_desktop_audio_device(const Log& log);

}  // namespace tactus
