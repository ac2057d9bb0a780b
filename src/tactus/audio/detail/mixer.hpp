#pragma once

#include <array>
#include <atomic>
#include <span>
#include <vector>

#include <tactus/audio/audio_device.hpp>
#include <tactus/audio/detail/feed.hpp>
#include <tactus/audio/detail/mailbox.hpp>
#include <tactus/audio/detail/openal.hpp>

namespace tactus::audio {

inline constexpr int mix_rate = 48000;

/// Turns mixes into stereo samples, which OpenAL Soft resamples and places on loopback devices.
///
/// HRTF is a setting of a whole device, and changing it stops that device for a moment. So there are two, one with it
/// and one without, and a voice cross-fades from one to the other.
class Mixer {
public:
    Mixer();

    // For the frame thread, at any time

    void submit(const Mix& mix);
    Duration time() const { return std::chrono::duration_cast<Duration>(Frames(frames_.load())); }
    float load() const { return load_; }

    // For one other thread at a time

    /// Before `render`. It takes some milliseconds.
    Result<> open();
    void render(std::span<float> samples);
    /// After a gap in rendering, makes every voice start afresh from its cursor.
    void drop_voices();

private:
    using Frames = std::chrono::duration<std::int64_t, std::ratio<1, mix_rate>>;

    /// The first two are on the device without HRTF.
    enum Route { flat, panned, binaural, routes };

    /// An OpenAL source, made at its first use, and what it plays.
    struct Channel {
        enum class State { idle, playing, fading_out };

        State state = State::idle;
        Route route = flat;
        ALuint source = 0;
        Feed feed;
        std::uint64_t voice = 0;
        /// The voice's frames for each frame of the mix.
        float speed = 0;
        Vec3 position{0};
        /// Whether this block's mix has it. Once it has not, the mixer's frame at which it will be silent.
        bool wanted = false;
        std::int64_t silent_at = 0;
    };

    void render_block(std::span<float> samples);
    void follow(const Mix& mix, std::int64_t now);
    /// Null if it has to wait for a later block.
    Channel* start(const Voice& voice, Route route, double seconds_late);
    void steer(Channel& channel, const Voice& voice);
    void stop(Channel& channel);
    const Context& context_of(Route route) const { return route == binaural ? *binaural_ : *plain_; }

    Mailbox<Mix> mixes_;
    std::atomic<std::int64_t> frames_{0};
    std::atomic<float> load_{0};

    std::array<std::vector<Channel>, routes> channels_;
    std::vector<Channel*> active_;
    float decoders_ms_left_ = 0;
    /// Last, as their sources refer to the channels. There may be no HRTF.
    std::unique_ptr<Context> plain_, binaural_;
};

}  // namespace tactus::audio
