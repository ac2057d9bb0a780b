#include <algorithm>
#include <cmath>

#include <tactus/control/detail/envelope.hpp>
#include <tactus/control/detail/tuning.hpp>

namespace tactus::control::detail {

double Envelope::follow(double amount, double elapsed_seconds, bool matters) {
    using namespace tuning::workload;
    hold_seconds_ *= std::exp(-elapsed_seconds / hold_decay_seconds);
    seconds_since_leap_ += elapsed_seconds;
    if (matters && amount > flicker_ratio * last_) {
        if (seconds_since_leap_ < flicker_seconds)
            hold_seconds_ = std::min(2 * hold_seconds_ + first_hold_seconds, longest_hold_seconds);
        seconds_since_leap_ = 0;
    }
    last_ = amount;
    bucket_seconds_ += elapsed_seconds;
    if (bucket_seconds_ >= hold_seconds_) {
        older_ = elapsed_seconds >= hold_seconds_ ? 0 : newer_;
        newer_ = bucket_seconds_ = 0;
    }
    newer_ = std::max(newer_, amount);
    return std::min(std::max(older_, newer_), typical_peak(amount, elapsed_seconds));
}

/// The highest of many random peaks is rarely reached again, so a typical one is enough.
double Envelope::typical_peak(double amount, double elapsed_seconds) {
    if (hold_seconds_ < tuning::workload::typical_peak_seconds) {
        mean_ = amount;
        squares_ = cubes_ = 0;
        return HUGE_VAL;
    }
    const double share = std::min(elapsed_seconds / hold_seconds_, 1.0), excess = std::max(amount - mean_, 0.0);
    mean_ += share * (amount - mean_);
    squares_ += share * (excess * excess - squares_);
    cubes_ += share * (excess * excess * excess - cubes_);
    return squares_ > 0 ? mean_ + cubes_ / squares_ : HUGE_VAL;
}

}  // namespace tactus::control::detail
