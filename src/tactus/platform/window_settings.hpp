#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tactus {

/// Where a window is, in the desktop's units.
struct WindowPlacement {
    int x = 0, y = 0, width = 0, height = 0;
    bool fullscreen = false, focused = true;
};

struct WindowSettings {
    std::string title = "Tactus";
    /// In the desktop's units, which are more than a pixel each on a dense display. Headless, in pixels.
    std::uint32_t width = 1280, height = 720;
    bool vsync = true;
    bool resizable = true;
    /// Borderless, at the desktop's own resolution.
    bool fullscreen = false;
    /// Counted from 0. The primary display stands in for one that is not there.
    unsigned display = 0;
    /// From `Window::placement`. It wins over the size, the display and `fullscreen`. Wayland places windows itself.
    std::optional<WindowPlacement> placement;
};

}  // namespace tactus
