#pragma once

#include <array>
#include <cstdint>

namespace tactus::control::detail {

inline double square(double x) { return x * x; }

/// How many frames pass between a measurement and the first frame that it can save.
inline constexpr int reaction_frames = 4;

/// Reads a filter's prediction errors, and tells noise, hitches, drift and jumps apart. All values are logarithms.
class Innovations {
public:
    struct Evidence {
        /// The measurement less the prediction.
        double error = 0;
        double model_variance = 0;
        /// Noise that this measurement has on top of the usual.
        double extra_variance = 0;
        /// How much the workload moved since the last measurement.
        double workload_change = 0;
        double seconds = 0;
        /// The level has only just been entered.
        bool fresh = false;
    };
    struct Verdict {
        /// How far the load may have moved since the last measurement.
        double drift_variance = 0;
        /// How little to trust this measurement. It is large for a hitch.
        double noise_variance = 0;
        /// Not zero when the load has changed for good.
        double jump_variance = 0;
        /// The jump began in a fresh level, so it is most likely that level's own.
        bool own = false;
    };

    Innovations();
    Verdict judge(const Evidence& evidence);
    /// The filter has moved its estimate by this much.
    void corrected(double correction) { corrections_[count_ % reaction_frames] = correction; }

    double recent_correction() const;
    /// How much of a change in the workload tends to come with a change in cost that it does not explain.
    double hidden_change_variance() const { return hidden_change_variance_; }

private:
    double noise_variance_ = 0.1 * 0.1, noise_samples_ = 6;
    double hidden_change_variance_;
    /// The share of each error that a settled filter takes in.
    double gain_ = 0;
    /// Cumulative sums of the evidence for a jump.
    double rise_ = 0, fall_ = 0, last_error_ = 0;
    bool run_is_fresh_ = false;
    std::array<double, reaction_frames> scores_{}, corrections_{};
    std::uint64_t count_ = 0;
};

}  // namespace tactus::control::detail
