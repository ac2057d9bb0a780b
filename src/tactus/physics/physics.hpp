#pragma once

#include <memory>
#include <optional>
#include <span>

#include <tactus/core/function_ref.hpp>
#include <tactus/physics/body.hpp>
#include <tactus/physics/character.hpp>
#include <tactus/physics/contact.hpp>
#include <tactus/physics/debris.hpp>
#include <tactus/physics/joint.hpp>
#include <tactus/physics/settings.hpp>

namespace tactus {

namespace physics {
class Registry;
}

/// What a cast or an overlap may find.
struct Targets {
    std::uint32_t layers = ~0U;
    Entity except;
    bool sensors = false;
};

struct Hit {
    Entity entity;
    /// On the surface that was hit.
    Vec3 point, normal;
    /// How far the ray or the shape went.
    float distance;
};

/// The resource for what is not a component: gravity, forces, questions about space, and debug drawing.
class Physics {
public:
    explicit Physics(physics::Registry& registry) : registry_(registry) {}

    /// Outlines colliders, characters and joints.
    bool debug_draw = false;

    Vec3 gravity() const;
    void set_gravity(Vec3 gravity);

    // In world space, and at the centre of mass unless a point is given. A force or torque lasts for the tick or
    // frame that adds it. They act in the next step, and do nothing to an entity that has no dynamic body by then.

    void add_force(Entity entity, Vec3 newtons, std::optional<Vec3> point = {});
    void add_torque(Entity entity, Vec3 newton_metres);
    void add_impulse(Entity entity, Vec3 newton_seconds, std::optional<Vec3> point = {});
    void add_angular_impulse(Entity entity, Vec3 newton_metre_seconds);

    // These answer at once, on any thread. They see bodies where they were at the start of the tick or after its
    // step, and a caller with the whole World also sees what it has just spawned or despawned.

    /// A ray does not hit a convex shape that it starts in. The direction need not be of unit length.
    std::optional<Hit> cast_ray(Vec3 origin, Vec3 direction, float distance = 1000, const Targets& targets = {}) const;
    std::optional<Hit> cast_shape(const Shape& shape, Vec3 origin, Vec3 direction, float distance = 1000,
                                  const Targets& targets = {}) const;
    /// Visits each entity that the shape overlaps at `position` once, in the same order on every run.
    void overlap(const Shape& shape, Vec3 position, FunctionRef<void(Entity)> visit, const Targets& targets = {}) const;

    /// Those of the latest step, for `fixed_update`. Other code reads them as events, and so misses none.
    std::span<const Contact> contacts() const;

private:
    physics::Registry& registry_;
};

}  // namespace tactus
