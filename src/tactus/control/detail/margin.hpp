#pragma once

#include <deque>

namespace tactus::control::detail {

/// The number of standard deviations that a normal variable exceeds with this probability.
double normal_score(double probability);

/// Counts late frames against the allowed share, so that the share holds in the long run whatever causes them.
class LateAccount {
public:
    void add(bool late, double late_share);
    /// What to multiply the late share by when sizing margins.
    double risk_factor() const;

private:
    /// Late frames beyond the allowance.
    double debt_ = 0;
};

/// Sizes one processor's safety margin from the errors of whole-frame predictions, as shares of the prediction.
class Margin {
public:
    /// From the largest margin to the smallest.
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

    /// `savable` is false when the frame would have been late at any level: no margin is spent on such frames.
    void add(double error, bool savable, double seconds);
    Shares shares(double late_share) const;

    double deviation() const;
    void recall(double deviation);

private:
    /// The start of a run of large errors.
    struct Spike {
        double error, seconds;
    };

    double tail(double late_share, double body) const;

    double variance_ = 0.05 * 0.05, samples_ = 4;
    double seconds_ = 0, frames_ = 0, frame_seconds_ = 0;
    int run_ = 0;
    std::deque<Spike> spikes_;
};

}  // namespace tactus::control::detail
