#pragma once

#include <tactus/ecs/reflection.hpp>

namespace tactus {

/// The event that two entities began or ceased to touch. Every begin has one end, also when an entity is despawned,
/// and falling asleep ends nothing.
struct Contact {
    bool began = true;
    /// Whether either is a sensor.
    bool sensor = false;
    /// At an end, either may be gone.
    Entity first, second;
    /// At a begin: where, the normal from `first` to `second`, and how fast they closed along it.
    Vec3 point{0}, normal{0};
    float speed = 0;
    TACTUS_FIELDS(Contact, began, sensor, first, second, point, normal, speed)

    /// What `entity` touched, or null if this contact is not one of its own.
    Entity other(Entity entity) const { return entity == first ? second : entity == second ? first : Entity{}; }
};

}  // namespace tactus
