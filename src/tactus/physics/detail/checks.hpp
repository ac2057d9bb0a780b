#pragma once

#include <string_view>

#include <tactus/physics/backend.hpp>
#include <tactus/physics/physics.hpp>

namespace tactus::physics {

/// Finite, and small enough for the solver to square.
inline bool sane(float value) { return value >= -1e9F && value <= 1e9F; }
inline bool sane(Vec3 v) { return sane(v.x) && sane(v.y) && sane(v.z); }
inline bool sane(Quat q) { return glm::dot(q, q) > 1e-6F && sane(glm::dot(q, q)); }
inline bool is_pose(const Placement& pose) {
    return sane(pose.position) && std::abs(glm::length(pose.rotation) - 1) < 0.01F;
}

// What is wrong with a value, or nothing. Velocities are not judged: one that is not finite counts as zero.

std::string_view fault_of_surface(float friction, float restitution);
std::string_view fault_of(const Shape& shape);
std::string_view fault_of(const Collider& collider);
std::string_view fault_of(const Body& body);
std::string_view fault_of(const Character& character);
std::string_view fault_of(const Joint& joint);
std::string_view fault_of(const Debris& debris);

}  // namespace tactus::physics
