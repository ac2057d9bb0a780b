#pragma once

#include <span>

#include <tactus/control/knob.hpp>

namespace tactus::control {

/// The level of a knob that did not run.
inline constexpr int not_run = -1;

/// What one knob ran, and cost, in a finished frame.
struct Sample {
    /// The level that really ran, which after a fallback is not the chosen one.
    int level = not_run;
    Workload workload;
    Cost cost;
};

/// How much is known of a frame's GPU time.
enum class GpuTiming {
    /// Each sample has its own, and `other.gpu_ms` is the rest.
    per_knob,
    /// `other.gpu_ms` is the whole frame's, as from a completion time.
    total,
    /// Nothing. If that lasts, the GPU's load is inferred from `interval_ms`.
    none,
};

/// One finished frame. Times are work alone, without waits for vsync or a frame limiter.
struct FrameReport {
    /// By knob index. Knobs past the end did not run.
    std::span<const Sample> knobs;
    /// The work that belongs to no knob.
    Cost other;
    GpuTiming gpu_timing = GpuTiming::per_knob;
    /// From this frame's start to the next one's, waits included. Zero if unknown.
    double interval_ms = 0;
    /// False for a frame that is loading, paused or hidden.
    bool teaches = true;
};

}  // namespace tactus::control
