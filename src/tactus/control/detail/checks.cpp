#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include <tactus/control/detail/checks.hpp>
#include <tactus/control/detail/solver.hpp>

namespace tactus::control::detail {

const char* fault_in(const Settings& settings) noexcept {
    const auto is_rate = [](double rate) { return rate >= 0.01 && rate <= 100'000; };
    if (!is_rate(settings.frame_rate)) return "frame_rate must be from 0.01 to 100,000";
    if (!is_rate(settings.think_rate)) return "think_rate must be from 0.01 to 100,000";
    if (settings.refresh_rate != 0 && !is_rate(settings.refresh_rate))
        return "refresh_rate must be zero, or from 0.01 to 100,000";
    if (!(settings.late_share >= 0 && settings.late_share < 1)) return "late_share must be at least 0 and less than 1";
    return nullptr;
}

void check(const Knob& knob, std::span<const Knob* const> others) {
    const auto require = [&](bool holds, const std::string& rule) {
        if (!holds) throw std::invalid_argument("the knob '" + knob.name + "' " + rule);
    };
    require(!knob.name.empty(), "needs a name");
    require(others.size() < max_knobs, "is one more than the " + std::to_string(max_knobs) + " that a governor takes");
    for (const Knob* other : others) require(other->name != knob.name, "has been added already");
    require(!knob.levels.empty() && knob.levels.size() <= max_levels,
            "needs from 1 to " + std::to_string(max_levels) + " levels");
    require(knob.scaled_by.knob != knob.name, "cannot be scaled by itself");
    for (std::size_t i = 0; i < knob.levels.size(); ++i) {
        const Level& level = knob.levels[i];
        const std::string where = " at level " + std::to_string(i);
        require(std::abs(level.quality) <= 1e15, "has a quality that is not a usable number" + where);
        require(is_time(level.cost) && is_time(level.second_cost) && is_time(level.fixed),
                "has a guess that is not from 0 to 60,000 ms" + where);
        require(level.factor >= 0 && level.factor <= 1e6, "has a factor that is not from 0 to 1,000,000" + where);
    }

    std::vector<const Knob*> all(others.begin(), others.end());
    all.push_back(&knob);
    double combinations = 1;
    for (const Knob* scaler : all)
        if (std::ranges::any_of(all, [&](const Knob* scaled) { return scaled->scaled_by.knob == scaler->name; }))
            combinations *= double(scaler->levels.size());
    require(combinations <= max_scaler_combinations,
            "would let the levels of the knobs that scale others combine in more than " +
                std::to_string(max_scaler_combinations) + " ways");
}

}  // namespace tactus::control::detail
