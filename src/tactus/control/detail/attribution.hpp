#pragma once

#include <span>

#include <tactus/control/detail/cost_filter.hpp>

// Stand-ins for GPU timestamps, where there are none.
namespace tactus::control::detail {

/// One filter's part in the frame being learnt from.
struct Part {
    CostFilter* filter = nullptr;
    CostFilter::Point point;
    double ms = 0;
    CostFilter::Estimate estimate;
    /// Noise that `ms` has on top of the usual.
    double extra_variance = 0;
};

/// Shares a frame's total among its parts, of which the first is the work that belongs to no knob. All take a like
/// share of the error, and one that is uncertain takes more. A surprise that comes with a change of level is laid on
/// the knobs that changed, however cheap they had seemed. `deviation` is that of the total's usual error.
void attribute(std::span<Part> parts, double total_ms, double deviation);

/// With no GPU time at all, a late frame that the CPU does not explain is the GPU's. While frames are on time the GPU
/// is assumed ever quicker, and more slowly after each time that this proved wrong.
class IntervalInference {
public:
    /// The logarithm of the factor by which to correct the GPU's predicted time.
    double correction(double predicted_ms, double cpu_ms, double interval_ms, double frame_ms);

private:
    double speed_up_ = tuning::attribution::first_speed_up;
    /// The late frames of this bout, and the frames since the last of them.
    int late_run_ = 0, on_time_run_ = 0;
};

}  // namespace tactus::control::detail
