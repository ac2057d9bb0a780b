#pragma once

#include <tactus/control/detail/menu.hpp>

namespace tactus::control::detail {

/// The most ways in which the levels of all driving knobs may combine. The solver visits each.
inline constexpr int max_driver_combinations = 256;

/// What a choice may use. Beyond `free` it pays `steepness` times the square of the excess, for the risk of being late.
struct Room {
    Use capacity, free, steepness;

    double penalty(const Use& use) const {
        const Use over = larger(use - free, {});
        return steepness.dot({{over[0] * over[0], over[1] * over[1], over[2] * over[2]}});
    }
};

struct Solution {
    Levels levels{};
    double value = 0;
    /// No choice that fits is worth more. It equals `value` unless the search ran out of steps.
    double bound = 0;
};

/// The most valuable choice within the room, less its penalty: a multiple-choice knapsack with three resources, solved
/// by branch and bound on Lagrangian bounds. `fallback` is taken to fit, and is returned unless something is better.
Solution solve(Menu menu, const Room& room, const Levels& fallback, int step_limit = 25'000);

}  // namespace tactus::control::detail
