#include <algorithm>
#include <array>
#include <cmath>

#include <tactus/audio/detail/feed.hpp>

namespace tactus::audio {

void Feed::start(std::shared_ptr<const SoundData> data, std::uint64_t frame, float gain) {
    data_ = std::move(data);
    stream_ = data_->open_stream ? data_->open_stream() : nullptr;
    frame_ = frame;
    gain_ = target_ = gain;
}

void Feed::stop() {
    stream_ = nullptr;
    data_ = nullptr;
}

void Feed::ramp_to(float gain, float frames) {
    if (gain == target_) return;
    target_ = gain;
    step_ = std::abs(target_ - gain_) / std::max(frames, 1.0F);
}

std::span<const float> Feed::next(std::size_t frames, std::span<float> scratch) {
    if (!data_) return {};
    const std::uint64_t length = loop ? data_->end_of_loop() : data_->frames();
    const std::size_t channels = data_->channels;
    if (loop) frame_ = static_cast<std::uint64_t>(data_->looped(static_cast<double>(frame_)));
    if (frame_ >= length) return {};

    const std::uint64_t first = frame_;
    frames = static_cast<std::size_t>(std::min<std::uint64_t>({frames, length - first, scratch.size() / channels}));
    frame_ += frames;
    if (!data_->open_stream) return std::span(data_->samples).subspan(first * channels, frames * channels);
    scratch = scratch.first(frames * channels);
    const std::size_t decoded = stream_ ? std::min(stream_->read(first, scratch), frames) : 0;
    std::ranges::fill(scratch.subspan(decoded * channels), 0.0F);
    return scratch;
}

void Feed::read(std::span<float> samples, std::size_t channels) {
    std::array<float, 1024> scratch;
    while (!samples.empty()) {
        const std::span<const float> from = next(samples.size() / channels, scratch);
        if (from.empty()) break;
        // In mono data the right channel is the left.
        const std::size_t stride = data_->channels, frames = from.size() / stride, right = stride - 1;
        float gain = gain_;
        const float target = target_, step = step_;
        for (std::size_t i = 0; i < frames; ++i) {
            if (gain != target) gain = std::clamp(target, gain - step, gain + step);
            const float* frame = &from[i * stride];
            if (channels == 1) {
                samples[i] = (frame[0] + frame[right]) * 0.5F * gain;
            } else {
                samples[2 * i] = frame[0] * gain;
                samples[2 * i + 1] = frame[right] * gain;
            }
        }
        gain_ = gain;
        samples = samples.subspan(frames * channels);
    }
    std::ranges::fill(samples, 0.0F);
}

}  // namespace tactus::audio
