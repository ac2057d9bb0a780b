#include <algorithm>
#include <cmath>

#include <tactus/control/detail/rate_selector.hpp>

namespace tactus::control::detail {
namespace {

/// A frame of more than a second is no frame rate.
constexpr double longest_frame_ms = 1000;

double interval_ms(int refreshes, const Settings& settings) {
    const double refresh_rate = settings.refresh_rate > 0 ? settings.refresh_rate : settings.frame_rate;
    return refreshes == 0 ? 1000 / settings.frame_rate : 1000 * refreshes / refresh_rate;
}

int next_slower(int refreshes, const Settings& settings) {
    if (refreshes > 0) return refreshes + 1;
    // A target of 60 on a display of 59.94 is that display's every refresh.
    constexpr double same_rate = 1.01;
    return int(same_rate * interval_ms(0, settings) / interval_ms(1, settings)) + 1;
}

bool is_smooth(int refreshes, const Settings& settings) {
    return 1000 / interval_ms(refreshes, settings) >= tuning::rate::smooth_rate;
}

/// The highest rate at which the floors fit with a factor to spare.
int fastest_that_fits(const RateSelector::FloorTime& floor_ms, const Settings& settings, double spare) {
    using namespace tuning::rate;
    for (int refreshes = 0; interval_ms(refreshes, settings) <= longest_frame_ms || refreshes == 0;) {
        const int slower = next_slower(refreshes, settings);
        const double frame_ms = interval_ms(refreshes, settings);
        if (spare * floor_ms(frame_ms, is_smooth(slower, settings) ? smooth_risk : last_risk) <= frame_ms)
            return refreshes;
        refreshes = slower;
    }
    // Ticks take longer than the time that they cover, so longer frames only have more of them. One is planned for.
    const double least_ms = spare * floor_ms(0, last_risk);
    if (least_ms <= interval_ms(0, settings)) return 0;
    return std::max(next_slower(0, settings),
                    int(std::ceil(std::min(least_ms, longest_frame_ms) / interval_ms(1, settings))));
}

/// Whether something has been true without a break for this long.
bool has_lasted(bool holds, std::optional<double>& since, double now_seconds, double seconds) {
    if (!holds) {
        since.reset();
        return false;
    }
    if (!since) since = now_seconds;
    return now_seconds - *since >= seconds;
}

}  // namespace

double runs_per_frame(double runs_a_second, double frame_ms) {
    return std::max(std::ceil(runs_a_second * frame_ms / 1000 - tuning::rate::run_tolerance), 1.0);
}

double RateSelector::frame_ms(const Settings& settings) const { return interval_ms(refreshes_, settings); }

void RateSelector::update(const FloorTime& floor_ms, const Settings& settings, double now_seconds) {
    using namespace tuning::rate;
    const int needed = fastest_that_fits(floor_ms, settings, 1);
    const double lowering_seconds = is_smooth(needed, settings) ? smooth_lowering_seconds : last_lowering_seconds;
    if (has_lasted(needed > refreshes_, too_fast_since_, now_seconds, lowering_seconds)) {
        if (raised_seconds_) {
            const bool raise_failed = now_seconds - *raised_seconds_ < failed_raise_seconds;
            backoff_ = raise_failed ? std::min(backoff_factor * backoff_, most_backoff) : 1;
        }
        refreshes_ = needed;
        raised_seconds_.reset();
        too_fast_since_.reset();
    }
    const int with_spare = refreshes_ == 0 ? 0 : fastest_that_fits(floor_ms, settings, spare);
    const double raising_seconds = is_smooth(refreshes_, settings) ? smooth_raising_seconds : last_raising_seconds;
    if (has_lasted(with_spare < refreshes_, too_slow_since_, now_seconds, backoff_ * raising_seconds)) {
        refreshes_ = with_spare;
        raised_seconds_ = now_seconds;
        too_slow_since_.reset();
    }
}

}  // namespace tactus::control::detail
