#pragma once

#include <tactus/physics/backend.hpp>
#include <tactus/physics/contact.hpp>

namespace tactus::physics {

/// Where a joint's bodies stood when it took effect, which is what its limits count from.
struct JointStart {
    Entity joint, first, second;
    Placement first_pose, second_pose;
    /// Where `first` was when the game was saved. A patch may move it, and with it a joint to the world.
    Placement first_now;
    TACTUS_FIELDS(JointStart, joint, first, second, first_pose, second_pose, first_now)
};

/// A force or an impulse that the next step applies.
struct Push {
    Entity entity;
    BodyCommand::Kind kind = BodyCommand::Kind::force;
    Vec3 first{0}, second{0};
    TACTUS_FIELDS(Push, entity, kind, first, second)
};

/// What a tick can see of physics, beside the components.
struct SavedPhysics {
    Vec3 gravity{0, -9.81F, 0};
    /// Only of the joints whose bodies have moved since.
    std::vector<JointStart> joints;
    /// The pairs whose contact has begun and not ended: those of which one is awake, and the others.
    std::vector<std::pair<Entity, Entity>> touching, resting;
    /// Those of the latest step, and the ends that the next will report.
    std::vector<Contact> contacts, coming_contacts;
    std::vector<Push> pushes;
    TACTUS_FIELDS(SavedPhysics, gravity, joints, touching, resting, contacts, coming_contacts, pushes)

    std::string_view fault() const;
};

}  // namespace tactus::physics
