#pragma once

#include <tuple>

#include <tactus/physics/jolt/library.hpp>

namespace tactus::physics::jolt {

/// Jolt negates a zero to -0 in the browser and to 0 on the desktop. Adding 0 makes both 0, and changes nothing else.
inline Vec3 with_positive_zeros(Vec3 vector) { return vector + 0.0F; }

/// Out of the body that was hit.
inline Vec3 normal_of(const QueryHit& hit) {
    const float length = glm::length(hit.axis);
    return length > 0 ? with_positive_zeros(-hit.axis / length) : Vec3{0, 1, 0};
}

/// The order of a cast's hits. Jolt's own collectors keep the first of equal ones, which depends on threads.
inline bool is_nearer(const QueryHit& one, const QueryHit& other) {
    return std::tie(one.fraction, one.slot, one.part, one.probe_part) <
           std::tie(other.fraction, other.slot, other.part, other.probe_part);
}

/// Keeps the nearest of a cast's hits.
struct NearestHit {
    std::optional<QueryHit> hit;

    /// Returns how far the cast must still look, which takes in equal hits.
    float offer(const QueryHit& candidate) {
        if (!hit || is_nearer(candidate, *hit)) hit = candidate;
        return hit->fraction * 1.001F + 1e-5F;
    }
};

/// The normal faces the ray.
inline std::optional<SlotHit> nearest_on_ray(const System& system, Vec3 origin, Vec3 path, bool back_faces,
                                             BodyFilter filter) {
    NearestHit nearest;
    system.cast_ray(origin, path, back_faces, filter, [&](const QueryHit& hit) { return nearest.offer(hit); });
    if (!nearest.hit) return std::nullopt;
    const Vec3 point = origin + path * nearest.hit->fraction;
    const Vec3 normal = system.surface_normal(nearest.hit->slot, nearest.hit->part, point);
    const bool from_behind = back_faces && glm::dot(normal, path) > 0;
    return SlotHit{nearest.hit->slot, nearest.hit->fraction + 0.0F, point,
                   with_positive_zeros(from_behind ? -normal : normal)};
}

}  // namespace tactus::physics::jolt
