#pragma once

#include <array>

#include <gmock/gmock.h>

#include <tactus/core/math.hpp>

namespace tactus::tests {

/// On each axis.
inline testing::Matcher<Vec3> is_near(Vec3 wanted, float tolerance = 0.02F) {
    const auto parts = [](Vec3 v) { return std::array{v.x, v.y, v.z}; };
    return testing::ResultOf(parts, testing::Pointwise(testing::FloatNear(tolerance), parts(wanted)));
}

}  // namespace tactus::tests
