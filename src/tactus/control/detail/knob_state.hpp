#pragma once

#include <tactus/control/detail/messages.hpp>

namespace tactus::control::detail {

/// What the frame side knows of one knob.
struct KnobState {
    const Knob* knob = nullptr;
    /// What the game has set.
    int floor = 0, ceiling = 0, pin = -1;
    double weight = 1, runs_a_second = 0;
    /// What follows from that and from the player's preset.
    Rules rules;

    /// As last given, and with what was announced.
    Workload given, workload;
    Workload announced{.runs = false};
    int announced_frames = 0;
    /// It has run in this frame.
    bool settled = false;
    bool started = false;
    /// For its last change.
    Reason reason;

    Rules derive_rules(Preset preset) const noexcept;
};

}  // namespace tactus::control::detail
