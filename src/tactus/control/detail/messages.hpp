#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include <tactus/control/decision.hpp>
#include <tactus/control/detail/channels.hpp>
#include <tactus/control/detail/heuristics.hpp>
#include <tactus/control/detail/prices.hpp>
#include <tactus/control/report.hpp>

namespace tactus::control::detail {

/// A new knob. It never changes, and lives as long as the governor.
struct Offer {
    const Knob* knob = nullptr;
};

/// What the game allows one knob.
struct Rules {
    int knob = 0;
    /// `ordinary` is never empty, and `all` adds the last resorts.
    LevelSet ordinary{1}, all{1};
    double weight = 1;
};

/// The facts behind a decision.
struct Reason {
    Cause cause = Cause::room;
    float predicted = 0, available = 0;
};

/// One knob's part in the frame being made.
struct Demand {
    int knob = 0, level = 0;
    Workload workload;
    /// Why it came to this level.
    Reason reason;
};

/// Follows a frame's demands.
struct Chosen {
    Use reserved;
    std::uint64_t decisions = 0;
};

/// One knob's part in a finished frame. A time that cannot be true is NaN.
struct Measured {
    int knob = 0;
    Sample sample;
};

/// Follows a frame's measurements. Frames that teach nothing are not sent.
struct Finished {
    Cost other;
    GpuTiming gpu_timing = GpuTiming::per_knob;
    double interval_ms = 0;
    std::uint64_t reports = 0;
};

using Message = std::variant<Offer, Settings, Readings, Rules, Demand, Chosen, Measured, Finished>;

/// What the thinking side hands down.
struct Plan {
    struct Entry {
        Curves curves;
        /// The knob whose level scales this one, or -1.
        int driver = -1;
        int importance_shift = 0;
        /// It has not run for a long time, although it was expected to.
        bool dormant = false;
        /// For its move to `levels`.
        Reason reason;
    };

    std::vector<Entry> knobs;
    /// The expected time of the work that belongs to no knob.
    Use other;
    /// For all work together, with the margins taken off: levels may stay within the first, and a step down makes
    /// for the second.
    Use stay, aim;
    /// How far predictions may pass `stay` while an upgrade is on trial.
    Use grace;
    /// How many times its prediction a frame can take by chance.
    Use chance;
    /// Turns qualities into values, by which an average knob's range is 1.
    double value_per_quality = 1;
    double frame_ms = 0;
    int rate_divisor = 1;
    bool shared_cores = false, last_resorts = false;
    /// Even the floors do not fit.
    bool overloaded = false;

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

/// What `use` needs of one resource, with the margin that `capacity` leaves of `frame_ms` added on.
Reason reason_for(Resource resource, const Use& use, const Use& capacity, double frame_ms, bool shared_cores) noexcept;
/// The resource that `use` overdraws. Of two processors it is the one on which a move has `saved` more.
Resource overdrawn(const Use& use, const Use& capacity, const Use& saved) noexcept;

}  // namespace tactus::control::detail
