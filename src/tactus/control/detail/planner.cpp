#include <algorithm>
#include <cmath>

#include <tactus/control/detail/planner.hpp>

namespace tactus::control::detail {

void Planner::price_changes(const Problem& problem, const Backoff& backoff, double dwell_seconds) {
    using namespace tuning::planner;
    // More than any change could gain.
    constexpr double prohibitive = 1000;
    // The late frames that a failed try costs weigh less the longer a success would last.
    const double caution = upgrade_deviations * least_dwell_seconds / dwell_seconds;
    menu_.assign(problem.menu.begin(), problem.menu.end());
    const Usage noise = larger(Usage{{problem.frame_ms, problem.frame_ms}} - problem.capacities.aim, {});
    for (int row = 0; row < std::ssize(menu_); ++row) {
        const int from = problem.levels[row];
        const Option& present = menu_[row].options[from];
        for (const int level : menu_[row].allowed) {
            if (level == from) continue;
            Option& option = menu_[row].options[level];
            const Usage extra = option.own + option.coupled - present.own - present.coupled;
            option.value -= backoff.is_cooling(row, from, level, extra) ? prohibitive : switching_cost / dwell_seconds;
            for (int p = 0; p < processors; ++p) {
                // A level's uncertainty and the frames' noise are independent, so they add as variances do.
                const double uncertainty =
                    std::min(caution * problem.uncertainty[row][level][p], option.own[p] + option.coupled[p]);
                option.own[p] += std::hypot(noise[p], uncertainty) - noise[p];
            }
            option.own += backoff.penalty(problem.menu, row, from, level);
        }
    }
}

Room Planner::room_for(const Problem& problem, const Usage& usage) const {
    const Capacities& capacities = problem.capacities;
    const auto free_rows =
        std::ranges::count_if(menu_, [](const Row& row) { return std::popcount(row.allowed.bits) > 1; });
    Room room{capacities.enter, capacities.safe - problem.other, {}};
    for (int r = 0; r < resources; ++r) {
        // A resource that is not the trouble need not get any better.
        if (usage[r] <= capacities.stay[r]) room.capacity[r] = std::max(room.capacity[r], usage[r]);
        // At the aim, the risk of more time just offsets the quality that it would buy.
        const double reach = capacities.aim[r] - capacities.safe[r];
        if (reach > 0)
            room.steepness[r] = tuning::planner::time_value * double(free_rows) / (2 * reach * problem.frame_ms);
    }
    room.capacity = room.capacity - problem.other;
    return room;
}

Levels Planner::plan(const Problem& problem, const Backoff& backoff) {
    using namespace tuning::planner;
    const double elapsed = problem.now_seconds - last_seconds_;
    last_seconds_ = problem.now_seconds;
    if (levels_ != problem.levels) {
        levels_ = problem.levels;
        changed_seconds_ = problem.now_seconds;
        regret_ = 0;
    }
    price_changes(problem, backoff,
                  std::min(least_dwell_seconds + problem.now_seconds - changed_seconds_, most_dwell_seconds));

    const Capacities& capacities = problem.capacities;
    const Usage usage = total_usage(menu_, levels_) + problem.other;
    bool may_stay = usage.within(capacities.stay);
    for (std::size_t row = 0; row < menu_.size(); ++row) may_stay &= menu_[row].allowed.has(levels_[row]);
    Room room = room_for(problem, usage);
    const Levels fallback = may_stay ? levels_ : cheapest(menu_, room.capacity);
    room.capacity = larger(room.capacity, total_usage(menu_, fallback));
    const Solution best = solver_.solve(menu_, room, fallback, plan_steps);
    if (!may_stay || problem.at_once) return best.levels;

    const double gain = best.value - total_value(menu_, levels_) + room.penalty(usage - problem.other);
    regret_ = regret_ * std::exp(-elapsed / regret_memory_seconds) + gain * std::min(elapsed, 1.0);
    int changes = 0;
    for (std::size_t row = 0; row < menu_.size(); ++row) changes += best.levels[row] != levels_[row] ? 1 : 0;
    const double noise =
        std::max(capacities.stay[cpu] / capacities.safe[cpu], capacities.stay[gpu] / capacities.safe[gpu]) - 1;
    return regret_ > regret_threshold * changes * noise / typical_noise ? best.levels : levels_;
}

}  // namespace tactus::control::detail
