#include <algorithm>
#include <cmath>
#include <numbers>

#include <tactus/navigation/nav_size.hpp>

namespace tactus {
namespace {

/// Keeps a number that is round already from moving on to the next.
constexpr double rounding_slack = 1e-3;

/// NaN gives the lowest.
double clamped(double value, double lowest, double highest) {
    return value > lowest ? std::min(value, highest) : lowest;
}

/// To one of `steps` values in each doubling, among which are the multiples of 0.1 near 1.
float round_up(double value, int steps) {
    double quantum = 0.1 / 64;
    while (value / quantum > 2 * steps + rounding_slack) quantum *= 2;
    return static_cast<float>(std::ceil(value / quantum - rounding_slack) * quantum);
}

float round_down(double value, double quantum) {
    return static_cast<float>(std::floor(value / quantum + rounding_slack) * quantum);
}

}  // namespace

NavSize NavSize::rounded() const {
    constexpr double degree = std::numbers::pi / 180;
    NavSize size{.radius = round_up(clamped(radius, 0.025, 25.6), 8), .layers = layers};
    size.height = round_up(clamped(height, 2 * double{size.radius}, 102.4), 16);
    size.max_slope = round_down(clamped(max_slope, 0, 60 * degree), degree);
    size.step_height = round_down(clamped(step_height, 0, 0.4 * double{size.height}), 0.01);
    return size;
}

}  // namespace tactus
