#pragma once

#include <tactus/physics/shape.hpp>

namespace tactus::physics {

/// The outer scale along the axes of a turned shape. Shear is dropped.
inline Vec3 scale_within(Vec3 scale, Quat rotation) {
    if (rotation == Quat{1, 0, 0, 0}) return scale;
    const auto along = [&](Vec3 axis) { return glm::length(scale * (glm::normalize(rotation) * axis)); };
    return {along({1, 0, 0}), along({0, 1, 0}), along({0, 0, 1})};
}

/// Roughly the kibibytes that a cached shape holds. A cache drops its unused shapes each time its weight doubles.
inline std::size_t weight_of(const Shape& shape) {
    std::size_t weight = 1 + shape.points.size() / 32;
    for (const Shape& part : shape.parts) weight += weight_of(part);
    return weight;
}

/// What a cache may hold beyond that, so that a small one is left alone.
inline constexpr std::size_t spare_weight = 1024;

}  // namespace tactus::physics
