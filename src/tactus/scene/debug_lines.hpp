#pragma once

#include <vector>

#include <tactus/core/math.hpp>

namespace tactus {

/// The resource that holds lines to draw over this frame, in the world. It is emptied when the frame ends.
struct DebugLines {
    struct Line {
        Vec3 from, to, colour;
    };

    void add(Vec3 from, Vec3 to, Vec3 colour = Vec3{1}) { lines.push_back({from, to, colour}); }

    std::vector<Line> lines;
};

}  // namespace tactus
