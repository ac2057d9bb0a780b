#pragma once

#include <algorithm>
#include <cmath>

#include <tactus/control/detail/tuning.hpp>

namespace tactus::control::detail {

/// Finds a load that moves steadily, as a machine's does while it heats up. Neither noise nor a step is a trend.
class Trend {
public:
    /// The load's logarithm has moved by `change` in `seconds`. Single frames are off by about `deviation`.
    void add(double change, double seconds, double deviation) {
        using namespace tuning::trend;
        const double window = std::max(window_seconds, least_window_frames * seconds);
        if (std::abs(change) < deviation) mean_ += (change - mean_ * seconds) / window;
        // Shrinks the mean by what noise alone would do to it.
        const double chance = noise_share * deviation / window;
        slope_ = std::abs(mean_) > chance ? mean_ - chance * chance / mean_ : 0;
    }
    /// The change in a second.
    double slope() const { return slope_; }

private:
    double mean_ = 0, slope_ = 0;
};

}  // namespace tactus::control::detail
