#pragma once

#include <tactus/core/math.hpp>

namespace tactus::physics {

/// The outer scale along the axes of a turned shape. Shear is dropped.
inline Vec3 scale_within(Vec3 scale, Quat rotation) {
    if (rotation == Quat{1, 0, 0, 0}) return scale;
    const auto along = [&](Vec3 axis) { return glm::length(scale * (glm::normalize(rotation) * axis)); };
    return {along({1, 0, 0}), along({0, 1, 0}), along({0, 0, 1})};
}

}  // namespace tactus::physics
