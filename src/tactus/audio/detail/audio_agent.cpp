#include <algorithm>
#include <array>
#include <tuple>

#include <tactus/audio/audio_plugin.hpp>
#include <tactus/audio/detail/audio_agent.hpp>
#include <tactus/audio/detail/playbacks.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus::audio {
namespace {

/// A sound must be this much louder than a real one to take its voice, so that two never trade it back and forth.
constexpr float voice_hysteresis = 1.25F;
/// Above this share of a core, the mixer misses its deadlines now and then.
constexpr float highest_load = 0.75F;

struct VoiceLevel {
    const char* name;
    std::size_t voices;
    bool hrtf;
    double quality;
};

constexpr std::size_t few_voices = 16;
constexpr std::array<VoiceLevel, 3> voice_levels{{
    {"16 voices", few_voices, false, 0},
    {"64 voices", most_voices, false, 0.045},
    {"HRTF", most_voices, true, 0.06},
}};

bool outranks(const Audible& a, const Audible& b) {
    const auto claim = [](const Audible& sound) { return sound.real ? sound.gain * voice_hysteresis : sound.gain; };
    return std::tuple(a.priority, claim(a), b.playback) > std::tuple(b.priority, claim(b), a.playback);
}

}  // namespace

const AudioView& AudioFlow::project(const World& world) {
    // From -80 dB to +24 dB.
    constexpr float faintest_gain = 1e-4F, loudest_gain = 16;
    const auto& playbacks = world.resource<Playbacks>();
    const float volume = world.resource<Audio>().volume;

    audible_.clear();
    audible_.reserve(playbacks.capacity());
    for (std::uint32_t index = 0; index < playbacks.all().size(); ++index) {
        const Playback& playback = playbacks.all()[index];
        if (!playback.running() || playback.asset->frames() == 0 || (playback.past_end() && !playback.real)) continue;
        const Sound& sound = playback.sound;
        float gain = volume * playback.bus->volume * sound.volume * playback.fade;
        Vec3 position{0};
        if (playback.spatial) {
            position = playbacks.listeners().relative(playback.motion.position());
            gain *= fall_off(glm::length(position), sound.radius, sound.range);
        }
        if (gain > faintest_gain) {
            audible_.push_back({index, sound.priority, std::min(gain, loudest_gain), position, playback.real});
        }
    }
    return view_ = {audible_, playbacks.all().size(), playbacks.mixer_load};
}

LaneResult VoiceLane::prepare(const LaneContext& context) {
    const AudioView& view = context.bus.get<AudioView>();
    // The mixer can run out of time on a core of its own, while every frame is on time.
    if (context.level > 0 && view.mixer_load > highest_load)
        return fail("mixing takes {:.0f}% of a core", 100 * view.mixer_load);
    chosen_.resize(std::min(voices, view.audible.size()));
    std::ranges::partial_sort_copy(view.audible, chosen_, outranks);
    return {};
}

LaneResult VoiceLane::execute(LaneContext& context) {
    auto& real = context.output<RealVoices>();
    real.sounds = chosen_;
    real.hrtf = hrtf;
    return {};
}

Offer AudioAgent::offer() {
    Offer offer{.name = std::string(entries::audio)};
    for (const VoiceLevel& level : voice_levels) {
        const control::Cost each{.cpu_ms = level.hrtf ? 0.005 : 0.002};
        offer.levels.push_back({&lane_,
                                {.name = level.name,
                                 .quality = level.quality,
                                 .cost = each,
                                 .second_cost = level.voices > few_voices ? each : control::Cost{},
                                 .fixed = {.cpu_ms = 0.01}}});
    }
    return offer;
}

void AudioAgent::apply(int level) {
    lane_.voices = voice_levels[level].voices;
    lane_.hrtf = voice_levels[level].hrtf;
}

Workload AudioAgent::workload(const LaneBus& bus) const {
    const auto* view = bus.find<AudioView>();
    if (!view || view->sounds == 0) return {.runs = false};
    // Split so, every level's cost is linear: the voices that all of them mix, and those that the cheapest does not.
    const std::size_t voices = std::min(view->audible.size(), most_voices), first = std::min(voices, few_voices);
    return {static_cast<double>(first), static_cast<double>(voices - first)};
}

}  // namespace tactus::audio
