#pragma once

#include <tactus/physics/shape.hpp>

namespace tactus::physics {

/// Roughly the kibibytes that a cached shape holds. A cache drops its unused shapes each time its weight doubles.
inline std::size_t weight_of(const Shape& shape) {
    std::size_t weight = 1 + shape.points.size() / 32;
    for (const Shape& part : shape.parts) weight += weight_of(part);
    return weight;
}

/// What a cache may hold beyond that, so that a small one is left alone.
inline constexpr std::size_t spare_weight = 1024;

}  // namespace tactus::physics
