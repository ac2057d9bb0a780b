#include <algorithm>
#include <cmath>

#include <tactus/control/detail/alternation.hpp>

namespace tactus::control::detail {

Alternation::Frame Alternation::classify(CostFilter& filter, const CostFilter::Point& point, double ms,
                                         double estimated_ms) {
    const double log_ms = std::log(std::max(ms, tuning::filter::timer_resolution_ms));
    if (gap_ > 0) {
        const bool light = log_ms < std::log(estimated_ms) - gap_ / 2;
        run_ = light == was_light_ ? run_ + 1 : 1;
        was_light_ = light;
        if (run_ < tuning::alternation::longest_run) return light ? Frame::light : Frame::heavy;
        gap_ = 0;
    }
    if (point.level != point_.level || point.factor != point_.factor ||
        filter.workload_change(point, point_.workload) > tuning::workload::same_view) {
        point_ = point;
        count_ = 0;
    }
    window_[count_] = log_ms;
    ++count_;
    if (count_ < std::ssize(window_)) return Frame::heavy;
    count_ = 0;
    return detect(filter, point) ? Frame::first_detected : Frame::heavy;
}

/// Splits the window at the middle of its range, and asks for two tight clusters that take turns.
bool Alternation::detect(CostFilter& filter, const CostFilter::Point& point) {
    using namespace tuning::alternation;
    const auto [lowest, highest] = std::ranges::minmax(window_);
    const double middle = (lowest + highest) / 2;
    double heaviest_light = lowest, lightest_heavy = highest, heavy_sum = 0;
    int heavy = 0, switches = 0;
    for (int i = 0; i < window_frames; ++i) {
        if (window_[i] > middle) {
            ++heavy;
            heavy_sum += window_[i];
            lightest_heavy = std::min(lightest_heavy, window_[i]);
        } else {
            heaviest_light = std::max(heaviest_light, window_[i]);
        }
        if (i > 0 && (window_[i] > middle) != (window_[i - 1] > middle)) ++switches;
    }
    const double gap = lightest_heavy - heaviest_light, ranges = highest - lowest - gap;
    if (std::min(heavy, window_frames - heavy) < least_of_each || switches < least_switches) return false;
    if (gap < std::max(least_gap, separation * ranges)) return false;
    gap_ = heavy_sum / heavy - heaviest_light;
    run_ = 0;
    filter.shift(heavy_sum / heavy - std::log(filter.estimate(point).ms));
    filter.reset_noise();
    return true;
}

}  // namespace tactus::control::detail
