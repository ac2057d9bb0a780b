#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include <tactus/core/error.hpp>

namespace tactus {

/// Gives the samples of one playing of a streamed sound. It is used on the mixer's thread, so it must not block or
/// throw.
class SoundStream {
public:
    virtual ~SoundStream() = default;
    /// Fills `samples` with whole frames, starting at `frame`, and returns how many frames it had.
    /// Each call usually starts where the last one ended.
    virtual std::size_t read(std::uint64_t frame, std::span<float> samples) = 0;
};

/// A mono or stereo sound. A frame is one sample of each channel. With no frames it is silent.
struct SoundData {
    /// A file with more is streamed. That is 16 MiB, or 43 seconds of stereo at 48 kHz.
    static constexpr std::uint64_t most_decoded_samples = 4 << 20;
    /// The limits of what is read from a file.
    static constexpr std::uint64_t longest_seconds = std::uint64_t{24} * 3600;
    static constexpr float loudest_sample = 16;

    /// From -1 to 1, left before right. Empty in a streamed sound.
    std::vector<float> samples;
    std::uint32_t channels = 1;
    /// Frames a second, from 1,000 to 192,000.
    std::uint32_t sample_rate = 48000;

    /// Set in a sound that is decoded as it plays. A null result plays as silence.
    std::function<std::unique_ptr<SoundStream>()> open_stream;
    std::uint64_t streamed_frames = 0;
    /// May be set in a streamed sound that is not ready at once. The sound starts when this gives false.
    std::function<bool()> is_decoding;

    /// A sound that loops goes back to the frame `loop_start` when it reaches `loop_end`, or its own end if that is 0.
    std::uint64_t loop_start = 0, loop_end = 0;

    std::uint64_t frames() const { return open_stream ? streamed_frames : samples.size() / channels; }
    double seconds() const { return static_cast<double>(frames()) / sample_rate; }
    /// The first frame after the loop.
    std::uint64_t end_of_loop() const { return loop_end != 0 ? loop_end : frames(); }
    /// Where a sound that loops is, after it has played this many frames.
    double looped(double frame) const;

    /// A mono sound whose samples are `wave(seconds from its start)`.
    static SoundData generate(double seconds, const std::function<double(double)>& wave);
};

/// Whether the sound is consistent and within the limits above.
Result<> check_sound(const SoundData& sound);
/// The part of that which does not read the samples.
Result<> check_sound_format(const SoundData& sound);

}  // namespace tactus
