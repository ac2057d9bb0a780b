#pragma once

#include <span>

#include <tactus/physics/detail/registry.hpp>

namespace tactus::physics {

/// What the lanes of one tick work from.
struct PhysicsView {
    float seconds = 0;
    std::uint64_t tick = 0;
    Vec3 gravity{0};
    std::span<const CharacterMove> characters;
    std::size_t awake_bodies = 0, awake_debris = 0, debris = 0;
    bool has_simulation = false;
    /// For debris to collide with.
    std::span<const BodyRecord> bodies;
};

}  // namespace tactus::physics
