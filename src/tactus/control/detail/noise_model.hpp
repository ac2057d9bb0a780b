#pragma once

#include <array>
#include <cstdint>

#include <tactus/control/detail/menu.hpp>
#include <tactus/control/detail/tuning.hpp>

namespace tactus::control::detail {

/// Estimates a filter's process and measurement noise from its innovations, and detects outliers and jumps. All values
/// are of logarithms.
class NoiseModel {
public:
    struct Innovation {
        /// The measurement less the prediction.
        double error = 0;
        double prediction_variance = 0;
        /// Noise that this measurement has on top of the usual.
        double extra_variance = 0;
        /// How much the workload moved since the last measurement.
        double workload_change = 0;
        double seconds = 0;
        /// The level has only just been entered.
        bool new_level = false;
    };
    struct Variances {
        /// How far the cost may have drifted since the last measurement.
        double process = 0;
        /// It is large for an outlier.
        double measurement = 0;
        /// Not zero when the cost has changed for good.
        double jump = 0;
        /// The jump began in a new level, so it is most likely that level's own.
        bool jump_in_new_level = false;
    };

    Variances observe(const Innovation& innovation);
    /// The filter has moved its estimate by this much.
    void note_correction(double correction) { corrections_[count_ % tuning::reaction_frames] = correction; }

    /// How far the estimate has moved in the time that a plan takes to act.
    double recent_correction() const;
    /// Of the change in cost that a change in the workload does not explain, for each unit of that change.
    double unexplained_variance() const { return unexplained_variance_; }

private:
    /// Returns the jump's variance, or zero.
    double detect_jump(const Innovation& innovation, double score, double variance);
    void adapt_gain(double score);

    double measurement_variance_ = square(tuning::prior::noise), samples_ = tuning::prior::noise_samples;
    double unexplained_variance_ = square(tuning::prior::unexplained_change);
    /// The share of each innovation that a settled filter takes in.
    double gain_ = 0;
    /// CUSUM statistics for a jump up and a jump down.
    double rise_ = 0, fall_ = 0, last_error_ = 0;
    bool run_began_in_new_level_ = false;
    std::array<double, tuning::reaction_frames> scores_{}, corrections_{};
    std::uint64_t count_ = 0;
};

}  // namespace tactus::control::detail
