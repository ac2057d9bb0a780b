#include <algorithm>

#include <tactus/control/detail/floors.hpp>
#include <tactus/control/detail/frame_prices.hpp>

namespace tactus::control::detail {

void FramePrices::resize(std::size_t knobs) {
    prices_.resize(knobs);
    rows_.resize(knobs);
    plan_ = nullptr;
    knobs_ = {};
}

void FramePrices::update(const Plan& plan, std::span<const KnobState> knobs, const Usage& reserved,
                         const ReportScreen::Surge* surge) noexcept {
    plan_ = &plan;
    knobs_ = knobs.first(plan.knobs.size());
    reserved_ = reserved;
    surge_ = surge;
    for (std::size_t k = 0; k < knobs_.size(); ++k) {
        const Plan::Entry& entry = plan.knobs[k];
        const Workload workload = entry.dormant ? Workload{.runs = false} : knobs_[k].workload;
        prices_[k] = Prices(*knobs_[k].knob, entry.curves, workload, entry.runs);
    }
}

Option FramePrices::option(int knob, int level) const noexcept {
    Option option = prices_[knob].option(level, plan_->shared_cores);
    if (surge_) {
        option.own = option.own.times((*surge_)[knob]);
        option.coupled = option.coupled.times((*surge_)[knob]);
    }
    return option;
}

double FramePrices::factor(const Levels& levels, int knob) const noexcept {
    const int scaler = plan_->knobs[knob].scaler;
    return scaler < 0 ? 1 : knobs_[scaler].knob->levels[levels[scaler]].factor;
}

Usage FramePrices::other() const noexcept {
    const Usage other = plan_->other.folded(plan_->shared_cores);
    return (surge_ ? other.times(surge_->back()) : other) + reserved_.folded(plan_->shared_cores);
}

Usage FramePrices::usage(const Levels& levels) const noexcept {
    Usage total = other();
    for (int k = 0; k < std::ssize(knobs_); ++k) {
        const Option price = option(k, levels[k]);
        total += price.own + price.coupled * factor(levels, k);
    }
    return total;
}

Usage FramePrices::expected(const Levels& levels) const noexcept {
    if (!plan_) return {};
    Usage total = plan_->other.times({{1, plan_->gpu_slowdown}}) + reserved_;
    for (int k = 0; k < std::ssize(knobs_); ++k) total += expected(levels, k, levels[k]);
    return total;
}

Usage FramePrices::expected(const Levels& levels, int knob, int level) const noexcept {
    if (!plan_ || knob >= std::ssize(knobs_)) return {};
    return prices_[knob].expected(level, factor(levels, knob)).times({{1, plan_->gpu_slowdown}});
}

std::array<LevelSet, max_knobs> FramePrices::list_lower_levels(const Levels& levels) noexcept {
    std::array<LevelSet, max_knobs> ordinary{};
    for (int k = 0; k < std::ssize(knobs_); ++k) {
        const KnobState& state = knobs_[k];
        const std::vector<Level>& offered = state.knob->levels;
        Row& row = rows_[k];
        row.scaler = plan_->knobs[k].scaler;
        row.allowed = ordinary[k] = LevelSet::only(levels[k]);
        for (const int level : state.settled ? LevelSet{} : state.rules.all) {
            if (offered[level].quality > offered[levels[k]].quality) continue;
            row.allowed.bits |= LevelSet::only(level).bits;
            if (state.rules.ordinary.has(level)) ordinary[k].bits |= LevelSet::only(level).bits;
        }
        for (const int level : row.allowed) {
            row.options[level] = option(k, level);
            row.options[level].value = offered[level].quality * state.weight * plan_->value_per_quality -
                                       (level != levels[k] ? tuning::planner::step_down_cost : 0) -
                                       (offered[level].last_resort ? last_resort_penalty : 0);
        }
    }
    return ordinary;
}

Levels FramePrices::step_down(const Levels& levels) noexcept {
    const std::span menu = std::span(rows_).first(knobs_.size());
    const std::array ordinary = list_lower_levels(levels);
    const Usage rest = other(), present = usage(levels);
    Floors floors = find_floors(menu, std::span(ordinary).first(menu.size()), rest, plan_->floor_limit);
    const Usage slack = negligible_time(floors.usage, rest, plan_->frame_ms,
                                        !plan_->shared_cores || plan_->knows_gpu_shares, plan_->knows_gpu_shares);
    Usage capacity = larger(plan_->aim, floors.usage + slack);
    // A resource that is not the trouble need not get any better.
    for (int r = 0; r < resources; ++r)
        if (present[r] <= plan_->stay[r]) capacity[r] = std::max(capacity[r], present[r] * (1 + 1e-12));

    if (plan_->planned_gpu_slowdown > tuning::clock::significant_slowdown) {
        Usage at_highest_clock = capacity;
        at_highest_clock[gpu] = std::max(capacity[gpu], plan_->aim[gpu] * plan_->planned_gpu_slowdown);
        limit_dip(at_highest_clock - rest, capacity - rest, floors.levels);
    }
    Levels lowered = levels;
    const Solution best = solver_.solve(menu, {capacity - rest}, floors.levels, tuning::planner::step_down_steps);
    std::copy_n(best.levels.begin(), menu.size(), lowered.begin());
    return lowered;
}

// A low clock soon rises under a heavy load. Until then, one step on several knobs shows less than a plunge on one.
void FramePrices::limit_dip(const Usage& capacity, const Usage& present_capacity, Levels& fallback) noexcept {
    const std::span menu = std::span(rows_).first(knobs_.size());
    const Levels settled = solver_.solve(menu, {capacity}, fallback, tuning::planner::step_down_steps).levels;
    std::array<LevelSet, max_knobs> before{};
    for (std::size_t k = 0; k < menu.size(); ++k) {
        before[k] = menu[k].allowed;
        menu[k].allowed.bits &= LevelSet::range(std::max(settled[k] - 1, 0), max_levels - 1).bits;
    }
    const Levels lowest = cheapest(menu, present_capacity);
    if (total_usage(menu, lowest).within(present_capacity)) {
        fallback = lowest;
        return;
    }
    for (std::size_t k = 0; k < menu.size(); ++k) menu[k].allowed = before[k];
}

}  // namespace tactus::control::detail
