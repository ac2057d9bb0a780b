#include <algorithm>
#include <cmath>

#include <tactus/control/detail/step_down.hpp>

namespace tactus::control::detail {
namespace {

class Descent {
public:
    Descent(Menu menu, const StepDown& goal, Levels& levels)
        : menu_(menu), goal_(goal), levels_(levels), start_(levels), excess_(total_use(menu, levels) - goal.capacity) {
        for (int r = 0; r < resources; ++r) per_capacity_[r] = 1 / std::max(goal.capacity[r], 1e-3);
        for (int row = 0; row < rows_; ++row)
            if (menu[row].driver >= 0) driven_[menu[row].driver] += menu[row].options[levels[row]].coupled;
    }

    void run() {
        // Moves lose merit as the excess shrinks, so only the leader needs a second look: lazy greedy selection.
        for (int row = 0; row < rows_; ++row) appraise(row);
        for (int moves = 0, last_moved = -1; moves < max_levels * rows_ && !excess_.within({});) {
            const int row = int(std::max_element(merit_.begin(), merit_.begin() + rows_) - merit_.begin());
            const double promised = merit_[row];
            if (promised <= 0) break;
            if (row != last_moved) appraise(row);
            if (merit_[row] < 0.7 * promised) continue;
            move(last_moved = row, target_[row]);
            appraise(row);
            ++moves;
        }
        for (int row = 0; row < rows_; ++row)
            if (levels_[row] != start_[row]) give_back(row);
    }

private:
    /// Includes what the option does to the rows that it drives.
    Use use_of(int row, int level, double factor) const {
        const Option& option = menu_[row].options[level];
        return option.own + option.coupled * factor + driven_[row] * option.factor;
    }

    /// Finds the row's move that removes the most excess for the value that it loses.
    void appraise(int row) {
        const double factor = coupling_factor(menu_, levels_, row);
        const Use base = excess_ - use_of(row, levels_[row], factor);
        const double overdrawn = larger(excess_, {}).dot(per_capacity_);
        const double least_relief = std::min(overdrawn, goal_.least_saving_ms * per_capacity_[cpu]) * 0.999;
        const double value = menu_[row].options[levels_[row]].value + (levels_[row] == start_[row] ? goal_.charge : 0);
        double best_relief = 0, best_loss = 1;
        for (const int level : menu_[row].allowed) {
            const double relief = overdrawn - larger(base + use_of(row, level, factor), {}).dot(per_capacity_);
            const double loss = std::max(value - menu_[row].options[level].value, 1e-6);
            if (level == levels_[row] || relief < least_relief || relief * best_loss <= best_relief * loss) continue;
            best_relief = relief;
            best_loss = loss;
            target_[row] = level;
        }
        merit_[row] = best_relief / best_loss;
    }

    /// A large late move can make early ones needless.
    void give_back(int row) {
        const double factor = coupling_factor(menu_, levels_, row);
        const Use base = excess_ - use_of(row, levels_[row], factor), allowed_excess = larger(excess_, {});
        int best = levels_[row];
        double best_value = menu_[row].options[best].value;
        for (const int level : menu_[row].allowed) {
            const double value = menu_[row].options[level].value + (level == start_[row] ? goal_.charge : 0);
            if (value > best_value && (base + use_of(row, level, factor)).within(allowed_excess))
                best = level, best_value = value;
        }
        if (best != levels_[row]) move(row, best);
    }

    void move(int row, int level) {
        const double factor = coupling_factor(menu_, levels_, row);
        const Row& offer = menu_[row];
        excess_ += use_of(row, level, factor) - use_of(row, levels_[row], factor);
        if (offer.driver >= 0)
            driven_[offer.driver] += offer.options[level].coupled - offer.options[levels_[row]].coupled;
        levels_[row] = level;
    }

    Menu menu_;
    int rows_ = int(menu_.size());
    const StepDown& goal_;
    Levels& levels_;
    Levels start_, target_{};
    Use excess_, per_capacity_;
    std::array<Use, max_knobs> driven_;
    std::array<double, max_knobs> merit_{};
};

}  // namespace

void step_down(Menu menu, const StepDown& goal, Levels& levels) noexcept {
    if (!menu.empty()) Descent(menu, goal, levels).run();
}

}  // namespace tactus::control::detail
