#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/registry.hpp>

namespace tactus::physics {
namespace {

/// Whether both hold the same bodies in the same way, so that limits still count from the same start.
bool same_attachment(const Joint& one, const Joint& other) {
    const auto attachment = [](const Joint& j) { return std::tie(j.kind, j.first, j.second, j.anchor, j.axis); };
    return attachment(one) == attachment(other);
}

}  // namespace

Slot Registry::joint_slot_of(Entity entity) const {
    const Slot slot = entity.slot() < joint_of_.size() ? joint_of_[entity.slot()] : no_slot;
    return slot != no_slot && joint_entities_[slot] == entity ? slot : no_slot;
}

void Registry::refresh_joint(Entity entity) {
    const World& world = world_;
    const Joint* joint = world.find<Joint>(entity);
    if (!joint) return remove_joint(entity);
    if (const std::string_view fault = fault_of(*joint); !fault.empty()) {
        log_once(entity, text("has a Joint that is left out until it is mended: {}", fault));
        return remove_joint(entity);
    }

    if (const Slot slot = joint_slot_of(entity); slot != no_slot && same_attachment(joints_[slot].joint, *joint)) {
        if (joints_[slot].joint == *joint) return;
        joints_[slot].joint = *joint;
        return batch_.joints.push_back(joints_[slot]);
    }
    remove_joint(entity);

    unchecked_joints_.push_back(entity);
    for (const Entity end : {joint->first, joint->second}) {
        if (!end || slot_of(end) != no_slot) continue;
        if (world.alive(end)) await_body(entity, end);
        return;
    }
    JointDescription description{joint_slots_.take(), slot_of(joint->first), slot_of(joint->second), *joint};
    description.first_pose = bodies_[description.first].description.pose;
    bodies_[description.first].joints.push_back(entity);
    if (joint->second) {
        description.second_pose = bodies_[description.second].description.pose;
        bodies_[description.second].joints.push_back(entity);
    }
    if (const auto saved = joint_starts_.find(entity); saved != joint_starts_.end()) {
        const JointStart& start = saved->second;
        const Vec3 shift = joint->second ? Vec3{0} : description.first_pose.position - start.first_now.position;
        if (start.first == joint->first && start.second == joint->second) {
            description.first_pose = {start.first_pose.position + shift, start.first_pose.rotation};
            description.second_pose = start.second_pose;
        }
    }
    joint_of_.grown_to(entity.slot()) = description.slot;
    grown_to(joint_entities_, description.slot) = entity;
    batch_.joints.push_back(grown_to(joints_, description.slot) = description);
}

void Registry::await_body(Entity joint, Entity body) {
    if (waiting_joints_.size() >= purge_waiting_at_) {
        std::erase_if(waiting_joints_,
                      [this](const auto& pair) { return !world_.alive(pair.first) || !world_.alive(pair.second); });
        purge_waiting_at_ = 2 * waiting_joints_.size() + 1;
    }
    waiting_joints_.emplace(body, joint);
}

void Registry::wake_joints(Entity body) {
    auto waiting = waiting_joints_.lower_bound({body, Entity{0, 0}});
    for (; waiting != waiting_joints_.end() && waiting->first == body; waiting = waiting_joints_.erase(waiting))
        woken_joints_.push_back(waiting->second);
}

/// Only as a step begins, since a joint may be spawned before its bodies.
void Registry::report_idle_joints() {
    const World& world = world_;
    for (const Entity entity : unchecked_joints_) {
        const Joint* joint = world.find<Joint>(entity);
        // A joint ends with either of its entities.
        if (!joint || !world.alive(joint->first) || (joint->second && !world.alive(joint->second))) continue;
        for (const Entity end : {joint->first, joint->second}) {
            if (end && !world.has<Collider>(end) && !world.has<Character>(end))
                log_once(entity,
                         text("has a Joint that does nothing until {} has a Body or a Collider", to_string(end)));
        }
        if (!world.has<Body>(joint->first) && !world.has<Body>(joint->second))
            log_once(entity, "has a Joint that does nothing until one of its ends has a Body");
    }
    unchecked_joints_.clear();
}

void Registry::remove_joint(Entity entity) {
    const Slot slot = joint_slot_of(entity);
    if (slot == no_slot) return;
    for (const Slot body : {joints_[slot].first, joints_[slot].second}) {
        if (body != no_slot) std::erase(bodies_[body].joints, entity);
    }
    joints_[slot] = {};
    joint_entities_[slot] = {};
    batch_.removed_joints.push_back(slot);
    joint_slots_.release(slot);
}

}  // namespace tactus::physics
