#pragma once

#include <tactus/control/detail/menu.hpp>

namespace tactus::control::detail {

struct StepDown {
    Use capacity;
    /// The value that it costs to change one more knob.
    double charge = 0;
    /// A move that saves less of an overdrawn processor's time than this is not worth making.
    double least_saving_ms = 0;
};

/// Changes `levels` until they fit or no move helps, losing little value. It is greedy, and quick enough for the frame
/// thread: it does not allocate.
void step_down(Menu menu, const StepDown& goal, Levels& levels) noexcept;

}  // namespace tactus::control::detail
