#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tactus/audio/audio_device.hpp>
#include <tactus/core/math.hpp>
#include <tactus/frame/agent.hpp>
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

/// The lanes' output: the sounds that get real voices.
struct RealVoices {
    std::vector<Audible> sounds;
    /// Whether HRTF is to be used, given headphones.
    bool hrtf = false;

    RealVoices() { sounds.reserve(most_voices); }
    void clear() { sounds.clear(); }
};

/// Gives a number of real voices to the most audible sounds.
class VoiceLane final : public Lane {
public:
    VoiceLane() { chosen_.reserve(most_voices); }

    LaneResult prepare(const LaneContext& context) override;
    LaneResult execute(LaneContext& context) override;

    std::size_t voices = 0;
    bool hrtf = false;

private:
    std::vector<Audible> chosen_;
};

class AudioAgent final : public Agent {
public:
    Offer offer() override;
    Workload workload(const LaneBus& bus) const override;
    void apply(int level) override;

private:
    VoiceLane lane_;
};

}  // namespace tactus::audio
