#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tactus/core/math.hpp>
#include <tactus/frame/flow.hpp>

namespace tactus::audio {

/// A sound that could be heard, if it were given a real voice.
struct Audible {
    /// Its index among the Playbacks.
    std::uint32_t playback;
    int priority;
    float gain;
    /// In the listener's space.
    Vec3 position;
    /// Whether it had a real voice in the last frame.
    bool real;
};

struct AudioView {
    std::span<const Audible> audible;
    /// The silent ones too.
    std::size_t sounds = 0;
    /// As `Status::load`, at the last mix.
    float mixer_load = 0;
};

class AudioFlow final : public Flow<AudioView> {
public:
    const AudioView& project(const World& world) override;

private:
    std::vector<Audible> audible_;
    AudioView view_;
};

}  // namespace tactus::audio
