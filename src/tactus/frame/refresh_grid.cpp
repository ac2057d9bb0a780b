#include <cmath>

#include <tactus/frame/refresh_grid.hpp>

namespace tactus {
namespace {

/// Over less, the jitter of an observation would say more than the drift.
constexpr Duration shortest_baseline = std::chrono::milliseconds(400);
/// In refreshes. An observation that is further off than this cannot be told which refresh it was.
constexpr double largest_error = 0.4;

}  // namespace

Duration RefreshGrid::nearest(Duration instant) const {
    return latest_ + refreshes(std::round(count_in(instant - latest_)));
}

Duration RefreshGrid::at_or_after(Duration instant) const {
    return latest_ + refreshes(std::ceil(count_in(instant - latest_)));
}

void RefreshGrid::observe(Duration refresh) {
    const double count = count_in(refresh - latest_), whole = std::round(count);
    latest_ = refresh;
    if (!first_ || std::abs(count - whole) > largest_error) {
        first_ = refresh;
        refreshes_between_ = 0;
        return;
    }
    refreshes_between_ += whole;
    if (baseline() >= shortest_baseline && refreshes_between_ > 0)
        period_seconds_ = to_seconds(baseline()) / refreshes_between_;
}

}  // namespace tactus
