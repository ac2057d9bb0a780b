#pragma once

#include <limits>
#include <optional>

#include <tactus/core/math.hpp>
#include <tactus/ecs/entity.hpp>

namespace tactus {

class World;

struct Pick {
    Entity entity;
    Vec3 point{0};
    /// The triangle's, towards the ray's origin.
    Vec3 normal{0};
    float distance = 0;
};

/// The nearest triangle of a drawn Model along a ray, as the last frame posed it. It answers at once, on the CPU, by
/// testing every entity's bounds, so it suits a click rather than every bullet. Textures' holes count as solid.
std::optional<Pick> pick(const World& world, Vec3 origin, Vec3 direction,
                         float furthest = std::numeric_limits<float>::infinity());
/// What is shown at a pixel of the Viewport, counted from the top left, by the topmost camera there.
std::optional<Pick> pick(const World& world, Vec2 pixel);

}  // namespace tactus
