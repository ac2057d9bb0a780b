#include <algorithm>
#include <tuple>

#include <tactus/audio/audio_plugin.hpp>
#include <tactus/audio/detail/audio_agent.hpp>

namespace tactus::audio {
namespace {

/// A sound must be this much louder than a real one to take its voice, so that two never trade it back and forth.
constexpr float holders_advantage = 1.25F;
/// Above this share of a core, the mixer misses its deadlines now and then.
constexpr float highest_load = 0.75F;

bool outranks(const Audible& a, const Audible& b) {
    const auto claim = [](const Audible& sound) { return sound.real ? sound.gain * holders_advantage : sound.gain; };
    return std::tuple(a.priority, claim(a), b.playback) > std::tuple(b.priority, claim(b), a.playback);
}

}  // namespace

LaneResult VoiceLane::initialize(const Services& services) {
    device_ = &services.get<AudioDevice>();
    chosen_.reserve(voices_);
    return {};
}

LaneResult VoiceLane::prepare(const LaneContext& context) {
    const std::span<const Audible> audible = context.bus.get<AudioView>().audible;
    chosen_.resize(std::min(voices_, audible.size()));
    std::ranges::partial_sort_copy(audible, chosen_, outranks);
    return {};
}

LaneResult VoiceLane::execute(LaneContext& context) {
    // The mixer can run out of time on a core of its own, while every frame is on time.
    if (context.level > 0) {
        const float load = device_->poll().load;
        if (load > highest_load) return fail("mixing takes {:.0f}% of a core", 100 * load);
    }
    auto& real = context.output<RealVoices>();
    real.sounds = chosen_;
    real.hrtf = hrtf_;
    return {};
}

Offer AudioAgent::offer() {
    constexpr control::Cost panned{.cpu_ms = 0.002}, binaural{.cpu_ms = 0.005}, fixed{.cpu_ms = 0.01};
    return {
        .name = std::string(entries::audio),
        .levels = {
            {&few_, {.name = "16 voices", .cost = panned, .fixed = fixed}},
            {&many_, {.name = "64 voices", .quality = 0.045, .cost = panned, .second_cost = panned, .fixed = fixed}},
            {&hrtf_, {.name = "HRTF", .quality = 0.06, .cost = binaural, .second_cost = binaural, .fixed = fixed}}}};
}

Workload AudioAgent::workload(const LaneBus& bus) const {
    const auto* view = bus.find<AudioView>();
    if (!view || view->sounds == 0) return {.runs = false};
    // Split so, every level's cost is linear: the voices that all of them mix, and those that the cheapest does not.
    const std::size_t voices = std::min(view->audible.size(), most_voices), first = std::min(voices, few_voices);
    return {static_cast<double>(first), static_cast<double>(voices - first)};
}

}  // namespace tactus::audio
