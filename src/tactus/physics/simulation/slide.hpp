#pragma once

#include <span>

#include <tactus/core/math.hpp>

namespace tactus::physics::jolt {

/// A plane that a move may approach by `gap`, which is not negative. The normal is of unit length.
struct Barrier {
    Vec3 normal;
    float gap;
};

/// The move nearest to `wanted` that crosses none of the barriers.
Vec3 slide(Vec3 wanted, std::span<const Barrier> barriers);

}  // namespace tactus::physics::jolt
