#pragma once

#include <memory>

#include <tactus/control/detail/menu.hpp>

namespace tactus::control::detail {

/// The most ways in which the levels of all knobs that scale others may combine. The solver visits each.
inline constexpr int max_scaler_combinations = 256;

/// What a choice may use. Beyond `free` it pays `steepness` times the square of the excess, for the risk of being late.
struct Room {
    Usage capacity, free, steepness;

    double penalty(const Usage& use) const {
        const Usage over = larger(use - free, {});
        return steepness.dot({{over[0] * over[0], over[1] * over[1], over[2] * over[2]}});
    }
};

struct Solution {
    Levels levels{};
    double value = 0;
    /// No choice that fits is worth more. It equals `value` unless the search ran out of steps.
    double bound = 0;
};

/// Finds the most valuable choice within the room, less its penalty, by branch and bound on Lagrangian bounds.
class Solver {
public:
    /// It has memory for any menu, so that solving does not allocate.
    Solver();
    ~Solver();

    /// `fallback` is taken to fit, and is returned unless something is better.
    Solution solve(Menu menu, const Room& room, const Levels& fallback, int step_limit) noexcept;

    struct Memory;

private:
    std::unique_ptr<Memory> memory_;
};

}  // namespace tactus::control::detail
