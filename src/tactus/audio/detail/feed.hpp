#pragma once

#include <memory>
#include <span>

#include <tactus/assets/sound_data.hpp>

namespace tactus::audio {

/// The endless samples of one voice: looped or followed by silence, as mono or stereo, at a gain that never jumps.
class Feed {
public:
    void start(std::shared_ptr<const SoundData> data, std::uint64_t frame, float gain);
    /// Lets go of the data. It then gives silence.
    void stop();
    /// Reaches `gain` in a straight line, over this many of the data's frames.
    void ramp_to(float gain, float frames);
    void read(std::span<float> samples, std::size_t channels);

    bool loop = false;

private:
    /// Some of the next `frames` frames as the data has them, or none after its end.
    std::span<const float> next(std::size_t frames, std::span<float> scratch);

    std::shared_ptr<const SoundData> data_;
    std::unique_ptr<SoundStream> stream_;
    std::uint64_t frame_ = 0;
    float gain_ = 0, target_ = 0, step_ = 0;
};

}  // namespace tactus::audio
