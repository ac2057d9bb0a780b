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
    VoiceLane(std::size_t voices, bool hrtf) : voices_(voices), hrtf_(hrtf) {}

    LaneResult initialize(const Services& services) override;
    LaneResult prepare(const LaneContext& context) override;
    LaneResult execute(LaneContext& context) override;

private:
    std::size_t voices_;
    bool hrtf_;
    AudioDevice* device_ = nullptr;
    std::vector<Audible> chosen_;
};

class AudioAgent final : public Agent {
public:
    Offer offer() override;
    Workload workload(const LaneBus& bus) const override;

private:
    static constexpr std::size_t few_voices = 16;
    VoiceLane few_{few_voices, false}, many_{most_voices, false}, hrtf_{most_voices, true};
};

}  // namespace tactus::audio
