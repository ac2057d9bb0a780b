#pragma once

#include <algorithm>
#include <tuple>

#include <tactus/physics/backend.hpp>

namespace tactus::physics {

/// As StepResult has them, whatever order they were found in. Within a pair, the hardest hit comes first.
inline void put_in_order(std::vector<ContactChange>& changes) {
    std::ranges::sort(changes, [](const ContactChange& one, const ContactChange& other) {
        if (one.first != other.first) return one.first < other.first;
        if (one.second != other.second) return one.second < other.second;
        const auto rest = [](const ContactChange& c) {
            return std::tuple(!c.gained, -c.speed, c.point.x, c.point.y, c.point.z, c.normal.x, c.normal.y, c.normal.z);
        };
        return rest(one) < rest(other);
    });
}

}  // namespace tactus::physics
