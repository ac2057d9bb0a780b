#pragma once

#include <tactus/ecs/reflection.hpp>

namespace tactus {

/// Leaves the colliders of an entity and of its descendants out of navigation meshes, as for a door that opens for
/// whoever comes. Every NavAgent has it.
struct NavIgnored {
    static constexpr bool simulated = true;
    TACTUS_FIELDS(NavIgnored)
};

}  // namespace tactus
