#pragma once

#include <vector>

#include <tactus/core/math.hpp>

namespace tactus {

/// A soft disc that faces the camera.
struct Sprite {
    Vec3 position{0};
    float radius = 0;
    /// Linear, and not premultiplied.
    Vec4 colour{1};
    /// 0 is lit by the sun and the sky, and hides what is behind it. 1 adds its colour, as light does.
    float glow = 0;
};

/// What an agent shares on the bus, for the renderer to draw over the scene in this frame.
struct Sprites {
    /// From back to front.
    std::vector<Sprite> list;
    /// The agent whose GPU time they count as.
    int owner = -1;

    void clear() { list.clear(); }
};

}  // namespace tactus
