#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include <tactus/control/detail/channels.hpp>
#include <tactus/control/detail/cost_curve.hpp>
#include <tactus/control/detail/reasons.hpp>
#include <tactus/control/detail/sensors.hpp>
#include <tactus/control/report.hpp>

namespace tactus::control::detail {

/// It never changes, and lives as long as the governor.
struct NewKnob {
    const Knob* knob = nullptr;
};

/// What the game and the player allow one knob, and how it runs.
struct Rules {
    int knob = 0;
    /// `ordinary` is never empty, and `all` adds the last resorts.
    LevelSet ordinary{1}, all{1};
    double weight = 1, runs_a_second = 0;

    bool operator==(const Rules&) const = default;
};

/// One knob's part in the frame being made.
struct Demand {
    int knob = 0, level = 0;
    Workload workload;
    /// Why it came to this level.
    Reason reason;
};

/// Follows a frame's demands.
struct FrameChosen {
    Usage reserved;
    std::uint64_t decisions = 0;
};

/// One knob's part in a finished frame. A time that cannot be true is NaN.
struct Measurement {
    int knob = 0;
    Sample sample;
};

/// Follows a frame's measurements. Hitches, and frames that teach nothing, are not sent.
struct FrameFinished {
    Cost other;
    GpuTiming gpu_timing = GpuTiming::per_knob;
    double interval_ms = 0;
    std::uint64_t reports = 0;
};

using Message =
    std::variant<NewKnob, Settings, Preset, Readings, Rules, Demand, FrameChosen, Measurement, FrameFinished>;

/// What the thinking side hands down. GPU times are at the highest clock.
struct Plan {
    struct Entry {
        Curves curves;
        /// The knob whose level scales this one, or -1.
        int scaler = -1;
        /// In the fullest frames.
        double runs = 1;
        int importance_shift = 0;
        /// It has not run for a long time, although it was expected to.
        bool dormant = false;
        /// For its move to `levels`.
        Reason reason;
    };

    std::vector<Entry> knobs;
    /// The expected time of the work that belongs to no knob.
    Usage other;
    /// For all work together, with the margins taken off: levels may stay within the first, and a step down makes
    /// for the second.
    Usage stay, aim;
    /// Floors that need more than this call for the last resorts.
    Usage floor_limit;
    /// How many times its prediction a frame can take by chance.
    Usage chance;
    /// How many times as long the GPU takes at its present clock, and how much of that the capacities allow for.
    double gpu_slowdown = 1, planned_gpu_slowdown = 1;
    /// Turns qualities into values, by which an average knob's range is 1.
    double value_per_quality = 1;
    /// The interval to pace frames at, and the one that the levels are chosen for.
    double paced_ms = 0, frame_ms = 0;
    int rate_divisor = 1;
    bool rate_is_lowered = false, shared_cores = false, knows_gpu_shares = false;
    /// Costs have been measured, in this run or an earlier one.
    bool measured = false;

    /// The levels to move to, unless the frame side has made other decisions since the first `decisions`.
    Levels levels{};
    std::uint64_t decisions = 0;
    /// How many reports it has learnt from.
    std::uint64_t reports = 0;
};

/// All that the two sides share.
struct Channels {
    Queue<Message, 8192> up;
    Latest<Plan> down;
};

}  // namespace tactus::control::detail
