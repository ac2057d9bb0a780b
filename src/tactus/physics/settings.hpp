#pragma once

#include <cstdint>

namespace tactus {

/// The sizes of the simulation's buffers. Provide it as a service in the bootstrap hook to change them.
/// When one is full, the log names it.
struct PhysicsSettings {
    /// Colliders and characters.
    std::uint32_t max_bodies = 65'536;
    /// Pairs of awake bodies that are near each other.
    std::uint32_t max_body_pairs = 131'072;
    /// Places where awake bodies touch.
    std::uint32_t max_contacts = 65'536;
    /// Beyond this, the oldest debris makes room.
    std::uint32_t max_debris = 8192;
};

}  // namespace tactus
