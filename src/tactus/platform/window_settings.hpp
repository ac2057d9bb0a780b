#pragma once

#include <cstdint>
#include <string>

namespace tactus {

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
};

}  // namespace tactus
