#pragma once

#include <deque>

#include <tactus/control/detail/menu.hpp>
#include <tactus/control/detail/tuning.hpp>

namespace tactus::control::detail {

/// The number of standard deviations that a normal variable exceeds with this probability.
double normal_score(double probability);

/// An integral controller on the count of late frames, so that their share holds in the long run whatever causes them.
class LateAccount {
public:
    void add(bool late, double late_share);
    /// What to multiply the late share by when sizing margins.
    double risk_factor() const;

private:
    /// Late frames beyond the allowance.
    double debt_ = 0;
};

/// Frames that are shown late although their work nearly fitted reveal a cost that no timer sees, such as a compositor.
class MissedRefreshes {
public:
    void add(double work_ms, double interval_ms, double frame_ms, double late_share);
    double usable_share() const;

private:
    /// Misses beyond the allowed share.
    double debt_ = 0;
};

/// Sizes one processor's safety margin from the errors of whole-frame predictions, as shares of the prediction.
class Margin {
public:
    /// From the largest margin to the smallest. The last two are the thresholds of a hysteresis.
    struct Shares {
        /// With this much, the risk of a late frame is negligible.
        double safe = 0;
        /// The risk is about what the game allows.
        double aim = 0;
        /// No levels are entered with less.
        double enter = 0;
        /// Levels that leave less are left at once.
        double stay = 0;
    };

    /// `avoidable` is false when the frame would have been late at any level: no quality is spent on such spikes.
    void add(double error, bool avoidable, double seconds);
    Shares shares(double late_share) const;
    /// The error that this share of all frames exceeds, avoidable or not.
    double quantile(double risk) const;

    double deviation() const;
    void restore(double deviation);

private:
    /// The start of a run of large errors.
    struct Spike {
        double error, seconds;
        bool avoidable;
    };

    double normal_quantile(double risk) const;
    double tail_quantile(double risk, bool only_avoidable) const;

    double variance_ = square(tuning::prior::frame_error), samples_ = tuning::prior::frame_error_samples;
    double seconds_ = 0, frames_ = 0, frame_seconds_ = 0;
    int run_ = 0;
    std::deque<Spike> spikes_;
};

}  // namespace tactus::control::detail
