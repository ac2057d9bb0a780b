#include <algorithm>
#include <cmath>
#include <utility>

#include <tactus/control/detail/innovations.hpp>
#include <tactus/control/detail/planner.hpp>
#include <tactus/control/detail/solver.hpp>

namespace tactus::control::detail {
namespace {

// Values are in units of an average knob's range of quality.

/// A change has to gain this much, times seconds, over the time that the new levels are expected to last.
constexpr double charge_seconds = 0.0245;
/// They are expected to last a little longer than the present ones have.
constexpr double least_tenure_seconds = 2.5, most_tenure_seconds = 20;
/// How much regret pays for a change, at a typical noise. Noisier estimates have to convince for longer.
constexpr double patience_seconds = 0.02, typical_noise = 0.036;
constexpr double regret_memory_seconds = 3;
/// How many standard deviations dearer than estimated a level is taken to be before it runs.
constexpr double first_caution = 0.7;
/// The share of all quality that one more frame's worth of time typically buys.
constexpr double time_worth = 0.6;
/// What the frame thread counts for changing one more knob.
constexpr double step_down_charge = 0.014;
/// More than any change could gain.
constexpr double prohibitive = 1000;

}  // namespace

double Planner::forced_charge() { return step_down_charge; }

void Planner::price_changes(const Question& question, const Setbacks& setbacks, double tenure_seconds) {
    const double charge = charge_seconds / tenure_seconds;
    // The late frames that a failed try costs weigh less the longer a success would last.
    const double caution = first_caution * least_tenure_seconds / tenure_seconds;
    menu_.assign(question.menu.begin(), question.menu.end());
    // Doubt about a level and the frames' noise are independent, so they add as variances do.
    const Use noise = larger(Use{{question.frame_ms, question.frame_ms}} - question.capacities.aim, {});
    for (std::size_t row = 0; row < menu_.size(); ++row) {
        const Option& present = menu_[row].options[question.levels[row]];
        for (const int level : menu_[row].allowed) {
            if (level == question.levels[row]) continue;
            Option& option = menu_[row].options[level];
            const Use extra = option.own + option.coupled - present.own - present.coupled;
            option.value -= setbacks.defers(int(row), question.levels[row], level, extra) ? prohibitive : charge;
            for (int p = 0; p < processors; ++p) {
                const double doubt =
                    std::min(caution * question.doubt[row][level][p], option.own[p] + option.coupled[p]);
                option.own[p] += std::hypot(noise[p], doubt) - noise[p];
            }
            option.own += setbacks.surcharge(question.menu, int(row), question.levels[row], level);
        }
    }
}

Levels Planner::plan(const Question& question, const Setbacks& setbacks) {
    const Capacities& capacities = question.capacities;
    const double elapsed = question.now_seconds - std::exchange(last_seconds_, question.now_seconds);
    if (std::exchange(levels_, question.levels) != levels_) changed_seconds_ = question.now_seconds, regret_ = 0;
    const double tenure = std::min(least_tenure_seconds + question.now_seconds - changed_seconds_, most_tenure_seconds);
    price_changes(question, setbacks, tenure);

    const Use use = total_use(menu_, levels_) + question.other;
    const Use grace = setbacks.grace();
    bool may_stay = use.within(capacities.stay + grace);
    double free_rows = 0;
    for (std::size_t row = 0; row < menu_.size(); ++row) {
        may_stay &= menu_[row].allowed.has(levels_[row]);
        free_rows += std::popcount(question.menu[row].allowed.bits) > 1 ? 1 : 0;
    }
    if (may_stay && !grace.within({})) return levels_;
    Room room{capacities.enter, capacities.safe - question.other, {}};
    for (int r = 0; r < resources; ++r) {
        // A resource that is not the trouble need not get any better.
        if (use[r] <= capacities.stay[r]) room.capacity[r] = std::max(room.capacity[r], use[r]);
        // At the aim, the risk of more time just offsets the quality that it would buy.
        const double reach = capacities.aim[r] - capacities.safe[r];
        if (reach > 0) room.steepness[r] = time_worth * free_rows / (2 * reach * question.frame_ms);
    }
    room.capacity = room.capacity - question.other;
    const Levels fallback = may_stay ? levels_ : cheapest(menu_, room.capacity);
    room.capacity = larger(room.capacity, total_use(menu_, fallback));
    const Solution best = solve(menu_, room, fallback);
    if (!may_stay || question.eager) return best.levels;

    const double gain = best.value - total_value(menu_, levels_) + room.penalty(use - question.other);
    regret_ = regret_ * std::exp(-elapsed / regret_memory_seconds) + gain * std::min(elapsed, 1.0);
    int changes = 0;
    for (std::size_t row = 0; row < menu_.size(); ++row) changes += best.levels[row] != levels_[row] ? 1 : 0;
    const double noise =
        std::max(capacities.stay[cpu] / capacities.safe[cpu], capacities.stay[gpu] / capacities.safe[gpu]) - 1;
    return regret_ > patience_seconds * changes * noise / typical_noise ? best.levels : levels_;
}

}  // namespace tactus::control::detail
