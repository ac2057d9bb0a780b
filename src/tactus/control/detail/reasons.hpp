#pragma once

#include <tactus/control/decision.hpp>
#include <tactus/control/detail/menu.hpp>

namespace tactus::control::detail {

/// The facts behind a decision.
struct Reason {
    Cause cause = Cause::room;
    float predicted = 0, available = 0;
};

/// What `usage` needs of one resource, with the margin that `capacity` leaves of `frame_ms` added on.
Reason reason_for(Resource resource, const Usage& usage, const Usage& capacity, double frame_ms,
                  bool shared_cores) noexcept;
/// The resource that `usage` overdraws. Of two processors it is the one on which a move has `saved` more.
Resource overdrawn(const Usage& usage, const Usage& capacity, const Usage& saved) noexcept;

/// A move of the planner's, from one set of levels to another.
struct PlannedMove {
    Menu menu;
    std::span<const Knob* const> knobs;
    const Levels &from, &to;
    /// The work that belongs to no knob, and two of the capacities.
    Usage other, safe, stay;
    double frame_ms = 0;
    bool shared_cores = false;
};

/// Why each knob moves.
std::array<Reason, max_knobs> reasons_for(const PlannedMove& move);

}  // namespace tactus::control::detail
