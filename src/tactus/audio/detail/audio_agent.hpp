#pragma once

#include <vector>

#include <tactus/audio/audio_device.hpp>
#include <tactus/audio/detail/audio_flow.hpp>
#include <tactus/frame/agent.hpp>

namespace tactus::audio {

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
