#pragma once

#include <limits>

#include <tactus/ecs/reflection.hpp>

namespace tactus {

/// Ties two bodies together as they stand when it first takes effect. It may be on any entity, and acts
/// while both bodies exist. Anchors and the axis are in the space of `first`, without its scale.
struct Joint {
    enum class Kind : std::uint8_t { fixed, hinge, slider, distance };
    static constexpr float unlimited = std::numeric_limits<float>::max();

    Kind kind = Kind::fixed;
    /// A null `second` is the world.
    Entity first, second;
    Vec3 anchor{0};
    /// What `first` turns about, or slides along.
    Vec3 axis{0, 1, 0};
    /// The other end of a distance joint, in the space of `second`.
    Vec3 second_anchor{0};
    /// A hinge's angle from the start, within ±π, a slider's travel from the start, or a distance joint's length.
    float min = -unlimited, max = unlimited;
    /// A hinge or slider drives `first` at this speed, with at most this torque or force. At speed 0 it is friction.
    float motor_speed = 0, motor_strength = 0;
    /// Whether the two bodies still collide with each other.
    bool collide = false;
    TACTUS_FIELDS(Joint, kind, first, second, anchor, axis, second_anchor, min, max, motor_speed, motor_strength,
                  collide)

    static Joint fixed(Entity first, Entity second = {}) { return {Kind::fixed, first, second}; }
    static Joint hinge(Entity first, Entity second, Vec3 anchor, Vec3 axis) {
        return {Kind::hinge, first, second, anchor, axis};
    }
    static Joint slider(Entity first, Entity second, Vec3 axis) { return {Kind::slider, first, second, Vec3{0}, axis}; }
    /// A rod when `min` equals `max`, and a rope when it is 0.
    static Joint distance(Entity first, Entity second, float min, float max, Vec3 second_anchor = Vec3{0}) {
        return {.kind = Kind::distance,
                .first = first,
                .second = second,
                .second_anchor = second_anchor,
                .min = min,
                .max = max,
                .collide = true};
    }

    static constexpr bool simulated = true;
    friend bool operator==(const Joint&, const Joint&) = default;
};

}  // namespace tactus
