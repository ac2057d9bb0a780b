#pragma once

#include <tactus/physics/shape.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus {

/// An upright capsule that walks: up slopes and steps, along walls, and on moving platforms. The Transform's
/// position is at its feet; turning and scaling are left to the game and do not change the capsule.
/// It takes the place of a Collider and a Body.
struct Character {
    float radius = 0.3F, height = 1.8F;
    /// In radians. It slides down anything steeper.
    float max_slope = glm::radians(46.0F);
    float step_height = 0.35F;
    /// What it weighs on bodies that it stands on, and the most newtons with which it pushes those in its way.
    float mass = 70, strength = 200;
    float gravity_scale = 1;
    Layers layers;

    /// The level velocity to keep up, relative to the ground. Its y is ignored.
    Vec3 walk{0};
    /// Set it to leave the ground, or the air, at this upward speed. The next step clears it.
    float jump = 0;

    /// Each step updates these. The velocity is in world space; writing its y changes a fall or a jump.
    Vec3 velocity{0};
    bool grounded = false;
    /// What it stands on, when it is grounded.
    Entity ground;
    Vec3 ground_normal{0, 1, 0};
    /// Of the point that it stands on, or last stood on. In the air it keeps the level part.
    Vec3 ground_velocity{0};
    TACTUS_FIELDS(Character, radius, height, max_slope | hint::angle, step_height, mass, strength, gravity_scale,
                  layers, walk, jump, velocity, grounded, ground, ground_normal, ground_velocity)

    static constexpr bool simulated = true;
    using Needs = Components<Transform>;
};

}  // namespace tactus
