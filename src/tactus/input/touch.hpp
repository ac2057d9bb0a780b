#pragma once

#include <cstdint>

#include <tactus/core/math.hpp>

namespace tactus {

/// A finger on the screen. It is listed for the last time when `released` is set.
struct Touch {
    std::uint32_t finger = 0;
    /// In pixels from the window's top left corner.
    Vec2 position{0}, motion{0};
    bool pressed = false, released = false;
};

}  // namespace tactus
