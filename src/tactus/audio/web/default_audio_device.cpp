// The other end of audio.js. The browser mixes on a thread of its own, so a long frame makes no gap in the sound.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <unordered_map>
#include <utility>

#include <tactus/audio/default_audio_device.hpp>
#include <tactus/audio/detail/feed.hpp>
#include <tactus/core/web/script.hpp>

TACTUS_SCRIPT(int, audio, state)
TACTUS_SCRIPT(double, audio, seconds)
TACTUS_SCRIPT(double, audio, rate)
TACTUS_SCRIPT(void, audio, load, const void* sound, const float* samples, std::size_t frames, unsigned channels,
              double loop_start, double loop_end)
TACTUS_SCRIPT(void, audio, unload, const void* sound)
TACTUS_SCRIPT(void, audio, start, const void* voice, const void* sound, double frame, float gain, bool spatial)
TACTUS_SCRIPT(void, audio, steer, const void* voice, float gain, double speed, bool loop, bool hrtf, float x, float y,
              float z)
TACTUS_SCRIPT(bool, audio, is_hungry, const void* voice)
TACTUS_SCRIPT(void, audio, feed, const void* voice, const float* samples, std::size_t frames)
TACTUS_SCRIPT(void, audio, stop, const void* voice)

namespace tactus::audio {
namespace {

/// A streamed sound, in stereo at the device's own rate, so that its pieces join without a seam.
class Resampler {
public:
    Feed feed;

    /// `speed` is the sound's frames for each of the device's.
    void read(std::span<float> samples, double speed) {
        for (std::size_t i = 0; i < samples.size(); i += 2, place_ += speed) {
            while (place_ >= frames) refill();
            const auto before = static_cast<std::size_t>(place_);
            const auto share = static_cast<float>(place_ - static_cast<double>(before));
            for (const std::size_t side : {0U, 1U}) {
                samples[i + side] = std::lerp(window_[2 * before + side], window_[2 * before + 2 + side], share);
            }
        }
    }

private:
    static constexpr std::size_t frames = 512;

    void refill() {
        std::ranges::copy(std::span(window_).last(2), window_.begin());
        feed.read(std::span(window_).subspan(2), 2);
        place_ -= frames;
    }

    /// The last frame of the window before comes first.
    std::array<float, 2 * (frames + 1)> window_{};
    double place_ = frames + 1;
};

class PageDevice final : public AudioDevice {
public:
    Status poll() override {
        state_ = static_cast<Status::State>(tactus_audio_state());
        return {state_, from_seconds(tactus_audio_seconds())};
    }

    void play(const Mix& mix) override {
        const double rate = tactus_audio_rate();
        if (state_ == Status::State::playing) {
            for (const Voice& voice : mix.voices) steer(channel_for(voice), voice, mix.hrtf, rate);
        }
        for (Channel& channel : channels_) {
            if (!channel.voice) continue;
            const bool wanted = std::exchange(channel.wanted, false);
            if (wanted) continue;
            tactus_audio_stop(&channel);
            channel.voice.reset();
            channel.stream.feed.stop();
        }
    }

private:
    /// Its address is its name in the script.
    struct Channel {
        std::optional<std::uint64_t> voice;
        bool spatial = false, wanted = false;
        Resampler stream;
    };

    Channel& channel_for(const Voice& voice) {
        const auto found = std::ranges::find_if(channels_, [&](const Channel& channel) {
            return channel.voice == voice.id && channel.spatial == voice.spatial;
        });
        if (found != channels_.end()) return *found;
        const auto idle = std::ranges::find_if(channels_, [](const Channel& channel) { return !channel.voice; });
        if (idle == channels_.end()) misuse("a mix has at most {} voices", most_voices);
        idle->voice = voice.id;
        idle->spatial = voice.spatial;
        const double frame = voice.from_start ? 0 : voice.cursor;
        if (voice.data->open_stream) {
            idle->stream = {};
            idle->stream.feed.start(voice.data, static_cast<std::uint64_t>(frame), 1.0F);
        }
        tactus_audio_start(&*idle, voice.data->open_stream ? nullptr : loaded(voice.data), frame,
                           voice.from_start ? voice.gain : 0, voice.spatial);
        return *idle;
    }

    void steer(Channel& channel, const Voice& voice, bool hrtf, double rate) {
        channel.wanted = true;
        const double speed = double{voice.pitch} * voice.data->sample_rate / rate;
        tactus_audio_steer(&channel, voice.gain, speed, voice.loop, hrtf, voice.position.x, voice.position.y,
                           voice.position.z);
        channel.stream.feed.loop = voice.loop;
        while (voice.data->open_stream && tactus_audio_is_hungry(&channel)) {
            channel.stream.read(piece_, speed);
            tactus_audio_feed(&channel, piece_.data(), piece_.size() / 2);
        }
    }

    const void* loaded(const std::shared_ptr<const SoundData>& data) {
        std::erase_if(sounds_, [](const auto& sound) {
            if (sound.second.expired()) tactus_audio_unload(sound.first);
            return sound.second.expired();
        });
        if (sounds_.try_emplace(data.get(), data).second) {
            tactus_audio_load(data.get(), data->samples.data(), data->samples.size() / data->channels, data->channels,
                              static_cast<double>(data->loop_start), static_cast<double>(data->end_of_loop()));
        }
        return data.get();
    }

    Status::State state_ = Status::State::silent;
    /// All of one mix's voices can come in before the last one's have gone.
    std::array<Channel, 2 * most_voices> channels_;
    std::unordered_map<const SoundData*, std::weak_ptr<const SoundData>> sounds_;
    std::array<float, std::size_t{2} * 4096> piece_{};
};

}  // namespace
}  // namespace tactus::audio

std::unique_ptr<tactus::AudioDevice> tactus::make_default_audio_device(const Log& /*log*/) {
    return std::make_unique<audio::PageDevice>();
}
