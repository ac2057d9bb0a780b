#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <tactus/control/detail/menu.hpp>

namespace tactus::control::detail {

int LevelSet::nearest(int level) const {
    int best = **this;
    for (const int member : *this)
        if (std::abs(member - level) < std::abs(best - level)) best = member;
    return best;
}

Usage total_usage(Menu menu, const Levels& levels) {
    Usage total;
    for (int row = 0; row < std::ssize(menu); ++row) {
        const Option& option = menu[row].options[levels[row]];
        total += option.own + option.coupled * coupling_factor(menu, levels, row);
    }
    return total;
}

double total_value(Menu menu, const Levels& levels) {
    double total = 0;
    for (int row = 0; row < std::ssize(menu); ++row) total += menu[row].options[levels[row]].value;
    return total;
}

Levels cheapest(Menu menu, const Usage& capacity) {
    Levels levels{};
    for (int row = 0; row < std::ssize(menu); ++row) levels[row] = *menu[row].allowed;
    // A resource's weight grows for as long as it is overdrawn, so that each gets its turn to come first.
    Usage weight;
    for (int r = 0; r < resources; ++r) weight[r] = 1 / std::max(capacity[r], 1e-3);
    for (int round = 0; round < 4; ++round) {
        std::array<Usage, max_knobs> scaled{};
        for (int row = 0; row < std::ssize(menu); ++row)
            if (menu[row].scaler >= 0) scaled[menu[row].scaler] += menu[row].options[levels[row]].coupled;
        for (int row = 0; row < std::ssize(menu); ++row) {
            const double factor = coupling_factor(menu, levels, row);
            double least = HUGE_VAL;
            for (const int level : menu[row].allowed) {
                const Option& option = menu[row].options[level];
                const double cost = weight.dot(option.own + option.coupled * factor + scaled[row] * option.factor);
                if (cost >= least) continue;
                least = cost;
                levels[row] = level;
            }
        }
        const Usage use = total_usage(menu, levels);
        if (use.within(capacity)) break;
        for (int r = 0; r < resources; ++r)
            if (use[r] > capacity[r]) weight[r] *= r == memory ? 64 : 4;
    }
    return levels;
}

}  // namespace tactus::control::detail
