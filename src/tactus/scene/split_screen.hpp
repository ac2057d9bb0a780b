#pragma once

#include <tactus/scene/camera.hpp>

namespace tactus {

/// The `index`th of `count` parts of the window, for a Camera's `area`, with a thin gap between neighbours. They are
/// laid out in rows, as near to 4:3 as they can be, and those of a last row that is not full are wider.
ScreenArea split_screen_area(int index, int count, Viewport window);

}  // namespace tactus
