#pragma once

#include <optional>
#include <vector>

#include <tactus/ui/element.hpp>

namespace tactus::ui {

struct TouchControls {
    /// Under the left thumb.
    std::optional<TouchStick> stick;
    /// Under the right thumb. The first is the largest, and the nearest to the corner.
    std::vector<TouchButton> buttons;
    /// Wherever the others are not.
    std::optional<TouchDrag> drag;
};

/// A root with the usual touch controls, which lies under the rest of the UI and has the same size on any screen.
Element touch_controls(World& world, TouchControls controls);

}  // namespace tactus::ui
