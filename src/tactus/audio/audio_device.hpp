#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <tactus/assets/sound_data.hpp>
#include <tactus/core/clock.hpp>
#include <tactus/core/math.hpp>

namespace tactus::audio {

inline constexpr std::size_t most_voices = 64;

/// One sound that is to be heard. Distance, Doppler, fades and buses are already in its gain and pitch.
struct Voice {
    /// The same for as long as it is the same playing of the same data.
    std::uint64_t id = 0;
    /// It has at least one frame.
    std::shared_ptr<const SoundData> data;
    /// The frame of the data that it is at, at the Mix's time. Past the end there is silence.
    double cursor = 0;
    float gain = 1, pitch = 1;
    bool loop = false;
    /// It has only just begun, so a device that has yet to start it plays it from its first frame, with no fade.
    bool from_start = false;
    /// Whether it comes from `position`, which is in the listener's space: +X is to the right and -Z ahead.
    bool spatial = false;
    Vec3 position{0};
};

/// All that is to be heard from now on.
struct Mix {
    /// At most `most_voices`.
    std::vector<Voice> voices;
    /// On the device's clock.
    Duration time{};
    bool hrtf = false;
};

struct Status {
    enum class State {
        /// Sounds wait a moment for it, so that a game's first one is heard.
        opening,
        playing,
        /// There is nothing to play on, and the frames keep the time.
        silent,
    };

    State state = State::silent;
    /// The device's clock: how much sound it has mixed.
    Duration time{};
    bool headphones = false;
    /// The share of one core that mixing takes.
    float load = 0;
};

}  // namespace tactus::audio

namespace tactus {

/// The service that makes voices heard. Provide one in the bootstrap hook to replace the default.
/// Its functions are called on the frame thread, only once a game has a sound, and must not wait.
class AudioDevice {
public:
    virtual ~AudioDevice() = default;
    /// The first call is the sign to start opening.
    virtual audio::Status poll() = 0;
    /// Replaces the last mix. A voice that is new fades in at its cursor, one that goes on keeps its own place,
    /// and one that is no longer there fades out.
    virtual void play(const audio::Mix& mix) = 0;
};

/// The device of a headless run.
class SilentAudioDevice final : public AudioDevice {
public:
    audio::Status poll() override { return {}; }
    void play(const audio::Mix& /*mix*/) override {}
};

}  // namespace tactus
