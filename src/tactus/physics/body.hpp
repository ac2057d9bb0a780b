#pragma once

#include <tactus/physics/shape.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus {

/// Makes an entity solid. The shape is scaled with the Transform. Without a Body it is fixed in place.
struct Collider {
    Shape shape;
    /// 0 is ice and 1 is rubber. A contact uses the geometric mean of the two.
    float friction = 0.5F;
    /// The share of speed that a bounce keeps. A contact uses the larger of the two.
    float restitution = 0;
    Layers layers;
    /// A sensor stops nothing, and only reports contacts with dynamic bodies, kinematic bodies and characters.
    bool sensor = false;
    TACTUS_FIELDS(Collider, shape, friction, restitution | hint::range(0, 1), layers, sensor)

    static Collider box(Vec3 size) { return {Shape::box(size)}; }
    static Collider sphere(float radius) { return {Shape::sphere(radius)}; }
    static Collider capsule(float radius, float height) { return {Shape::capsule(radius, height)}; }
    /// From a model; by default the entity's own.
    static Collider convex_of(std::string model = {}) { return {Shape::convex_of(std::move(model))}; }
    static Collider mesh_of(std::string model = {}) { return {Shape::mesh_of(std::move(model))}; }

    static constexpr bool simulated = true;
    using Needs = Components<Transform>;
};

enum class Motion : std::uint8_t {
    /// Static, like a collider with no body.
    fixed,
    /// Goes where the game puts its Transform, or on at its velocity, and pushes dynamic bodies out of the way.
    kinematic,
    /// Falls, and is pushed. Writing to its Transform puts it there at once.
    dynamic,
};

/// Makes a collider move. Any field may be written at any time, and counts from the next step.
struct Body {
    Motion motion = Motion::dynamic;
    /// In kilograms.
    float mass = 1;
    /// In world space, in metres and radians a second. Each step updates those of a dynamic body.
    Vec3 velocity{0}, angular_velocity{0};
    float gravity_scale = 1;
    /// The share of speed that is lost each second.
    float damping = 0.05F, angular_damping = 0.05F;
    /// Sweeps the body along its path, so that a fast one cannot pass through a thin wall.
    bool continuous = false;
    /// Collisions and torques do not turn it.
    bool locked_rotation = false;
    bool can_sleep = true;
    /// A body at rest sleeps, at no cost, until something disturbs it.
    bool asleep = false;
    TACTUS_FIELDS(Body, motion, mass, velocity, angular_velocity, gravity_scale, damping, angular_damping, continuous,
                  locked_rotation, can_sleep, asleep)

    static constexpr bool simulated = true;
    using Needs = Components<Collider>;
    friend bool operator==(const Body&, const Body&) = default;
};

}  // namespace tactus
