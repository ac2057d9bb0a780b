#pragma once

#include <functional>
#include <optional>

#include <tactus/control/detail/tuning.hpp>
#include <tactus/control/settings.hpp>

namespace tactus::control::detail {

/// How many times a knob runs in the fullest frames of this length. A rate of zero is once a frame.
double runs_per_frame(double runs_a_second, double frame_ms);

/// Picks the frame rate to hold: the target or, when even the floors do not fit that, the highest whole fraction of
/// the refresh rate that they do.
class RateSelector {
public:
    /// The time that the floors take in frames of some length, with the margin that leaves some share of them late.
    using FloorTime = std::function<double(double frame_ms, double risk)>;

    void update(const FloorTime& floor_ms, const Settings& settings, double now_seconds);

    /// 1 while the target is held, and otherwise the refreshes in a frame.
    int divisor() const { return refreshes_ == 0 ? 1 : refreshes_; }
    bool is_lowered() const { return refreshes_ != 0; }
    double frame_ms(const Settings& settings) const;

private:
    /// Zero while the target is held.
    int refreshes_ = 0;
    std::optional<double> too_fast_since_, too_slow_since_, raised_seconds_;
    double backoff_ = 1;
};

}  // namespace tactus::control::detail
