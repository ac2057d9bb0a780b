#include <tactus/physics/detail/slot_pool.hpp>
#include <tactus/physics/simulation/simulation.hpp>

namespace tactus::physics::jolt {
namespace {

/// Jolt measures its second body against its first, so the Joint's `first` is the one that moves. `base` is null for
/// the world.
ConstraintSettings constraint_for(const JointDescription& description, const SimulatedBody* base,
                                  const SimulatedBody& moving) {
    const Joint& joint = description.joint;
    const Vec3 axis = glm::normalize(joint.axis);
    const Vec3 normal =
        glm::normalize(glm::cross(axis, std::abs(axis.x) > std::abs(axis.y) ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));

    const Placement &from = description.first_pose, &to = description.second_pose;
    const Quat turn = glm::normalize(glm::conjugate(to.rotation) * from.rotation);
    const Vec3 anchor =
        joint.kind == Joint::Kind::distance
            ? joint.second_anchor
            : glm::conjugate(to.rotation) * (from.position - to.position + from.rotation * joint.anchor);

    ConstraintSettings settings{
        .slot = description.slot,
        .kind = joint.kind,
        .base = base ? base->id() : no_body,
        .moving = moving.id(),
        .on_base = {base ? anchor - base->shape->measures.centre_of_mass : anchor, turn * axis, turn * normal},
        .on_moving = {joint.anchor - moving.shape->measures.centre_of_mass, axis, normal},
        .min = joint.min,
        .max = joint.max};
    if (joint.kind == Joint::Kind::distance) settings.min = std::max(joint.min, 0.0F);
    if (joint.kind == Joint::Kind::hinge) {
        settings.min = std::max(joint.min, -glm::pi<float>());
        settings.max = std::min(joint.max, glm::pi<float>());
    }
    return settings;
}

bool same_but_for_motor(JointDescription one, const JointDescription& other) {
    one.joint.motor_speed = other.joint.motor_speed;
    one.joint.motor_strength = other.joint.motor_strength;
    return one.joint == other.joint && one.first_pose == other.first_pose && one.second_pose == other.second_pose;
}

}  // namespace

void JoltSimulation::set_joint(const JointDescription& description) {
    SimulatedJoint& joint = grown_to(joints_, description.slot);
    if (joint.attached != no_slot && same_but_for_motor(joint.description, description)) {
        joint.description = description;
        set_motor(description);
    } else {
        remove_joint(description.slot);
        joint.description = description;
        for (const Slot body : {description.first, description.second}) {
            if (body == no_slot) continue;
            bodies_[body].joints.push_back(description.slot);
            invalidate_contacts(body);
        }
        attach(joint);
    }
    wake_bodies_of(joint);
}

void JoltSimulation::remove_joint(Slot slot) {
    SimulatedJoint& joint = joints_[slot];
    if (joint.description.slot == no_slot) return;
    wake_bodies_of(joint);
    detach(joint);
    for (const Slot body : {joint.description.first, joint.description.second}) {
        if (body == no_slot) continue;
        std::erase(bodies_[body].joints, slot);
        invalidate_contacts(body);
    }
    joint = {};
}

void JoltSimulation::attach(SimulatedJoint& joint) {
    if (joint.attached != no_slot) return;
    const JointDescription& description = joint.description;
    const SimulatedBody* base = description.second == no_slot ? nullptr : &bodies_[description.second];
    system_->add_constraint(constraint_for(description, base, bodies_[description.first]));
    set_motor(description);
    joint.attached = static_cast<Slot>(attached_.size());
    attached_.push_back(description.slot);
}

void JoltSimulation::detach(SimulatedJoint& joint) {
    if (joint.attached == no_slot) return;
    system_->remove_constraint(joint.description.slot);
    // As in Jolt's list, the last takes its place.
    attached_[joint.attached] = attached_.back();
    joints_[attached_.back()].attached = joint.attached;
    attached_.pop_back();
    joint.attached = no_slot;
}

void JoltSimulation::wake_bodies_of(const SimulatedJoint& joint) {
    if (joint.attached != no_slot) system_->activate_constraint(joint.description.slot);
}

void JoltSimulation::set_motor(const JointDescription& description) {
    const Joint& joint = description.joint;
    if (joint.kind != Joint::Kind::hinge && joint.kind != Joint::Kind::slider) return;
    system_->set_motor(description.slot, joint.kind == Joint::Kind::hinge, joint.motor_strength > 0, joint.motor_speed,
                       joint.motor_strength);
}

void JoltSimulation::invalidate_contacts(Slot slot) {
    system_->invalidate_contacts(slot);
    stale_.push_back(bodies_[slot].id());
}

}  // namespace tactus::physics::jolt
