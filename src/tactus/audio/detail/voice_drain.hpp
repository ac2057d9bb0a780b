#pragma once

#include <tactus/audio/detail/audio_agent.hpp>

namespace tactus {
class Gauge;
}

namespace tactus::audio {

/// Moves every sound on by the device's clock, and hands the real voices to the device. The two happen together so that
/// the cursors are fresh, however long the rest of the frame takes.
class VoiceDrain {
public:
    explicit VoiceDrain(World& world);
    void operator()(World& world, const RealVoices& real);

private:
    double seconds_since_last_mix(const Status& status, double frame_seconds);

    Mix mix_;
    double seconds_opening_ = 0;
    Gauge &sounds_, &voices_, &load_;
};

}  // namespace tactus::audio
