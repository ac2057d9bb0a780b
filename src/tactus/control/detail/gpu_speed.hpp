#pragma once

#include <array>
#include <span>

#include <tactus/control/detail/cost_filter.hpp>

namespace tactus::control::detail {

/// Estimates the GPU's speed with no sensor. A change of clock moves every knob's time by one factor, where a change
/// in the scene moves only some, so the weighted median of their changes is the clock's. All values are logarithms of
/// time, from an arbitrary origin: higher is slower.
class GpuSpeed {
public:
    /// One knob's time, or that of the work that belongs to none.
    struct Sample {
        int index = 0;
        const CostFilter* filter = nullptr;
        CostFilter::Point point;
        double ms = 0;
    };

    void observe(std::span<const Sample> samples);

    /// It stays still until measurements leave a dead band around it, and lone frames do not move it.
    double steady() const { return steady_; }
    /// The same for the last frame, lone or not.
    double last_frame() const;
    /// A running mean of the last few frames, and the least change in it that is no noise.
    double mean() const { return mean_; }
    double least_change() const;
    bool workloads_are_growing() const { return growth_ > tuning::clock::growth; }
    /// Of the last three frames.
    double median() const { return median_; }
    /// How far noise alone may move the estimate.
    double noise_band() const;
    /// For once the clock is known to move.
    void narrow_dead_band() { dead_band_noises_ = tuning::clock::narrow_dead_band; }

private:
    /// What a sample takes at the origin's speed.
    struct Baseline {
        CostFilter::Point point;
        double log_ms = 0, frames = 0;
        /// How far it has strayed from the others, on average.
        double deviation = 0;
    };

    double dead_band() const;

    std::array<Baseline, max_knobs + 1> baselines_{};
    /// The newest is last.
    std::array<double, 3> recent_{};
    double steady_ = 0, median_ = 0, mean_ = 0, dead_band_noises_ = tuning::clock::dead_band;
    double noise_ = tuning::clock::first_noise, noise_frames_ = tuning::prior::noise_samples;
    double growth_ = 0;
};

}  // namespace tactus::control::detail
