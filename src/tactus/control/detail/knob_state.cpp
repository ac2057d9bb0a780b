#include <tactus/control/detail/knob_state.hpp>

namespace tactus::control::detail {
namespace {

/// Of levels that look equally good, the governor still picks the cheapest.
LevelSet best_looking(const Knob& knob, LevelSet levels) {
    LevelSet best = LevelSet::only(*levels);
    for (const int level : levels) {
        const double gain = knob.levels[level].quality - knob.levels[*best].quality;
        if (gain > 0) best = {};
        if (gain >= 0) best.bits |= LevelSet::only(level).bits;
    }
    return best;
}

}  // namespace

Rules KnobState::derive_rules(Preset preset) const noexcept {
    LevelSet all = LevelSet::range(floor, ceiling);
    if (preset == Preset::min) all = LevelSet::only(floor);
    if (preset == Preset::max) all = best_looking(*knob, all);
    if (pin >= 0) all = LevelSet::only(pin);
    LevelSet ordinary;
    for (const int level : all)
        if (!knob->levels[level].last_resort) ordinary.bits |= LevelSet::only(level).bits;
    return {rules.knob, ordinary.bits != 0 ? ordinary : all, all, weight, runs_a_second};
}

}  // namespace tactus::control::detail
