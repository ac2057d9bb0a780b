#include <tactus/physics/jolt/simulation.hpp>
//
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

namespace tactus::physics::jolt {
namespace {

/// The joint's point and axes, relative to one body's centre of mass.
struct JointFrame {
    JPH::Vec3 point, axis, normal;
};

/// Jolt measures its second body against its first, so the Joint's `first` goes second.
JPH::TwoBodyConstraint* create_constraint(const JointDescription& description, JPH::Body& base, JPH::Body& moving) {
    const Joint& joint = description.joint;
    const JPH::Vec3 axis = to_jolt(joint.axis).Normalized(), normal = axis.GetNormalizedPerpendicular();
    const JointFrame two{to_jolt(joint.anchor) - moving.GetShape()->GetCenterOfMass(), axis, normal};

    const Placement &from = description.first_pose, &to = description.second_pose;
    const JPH::Quat turn = to_jolt(glm::conjugate(to.rotation) * from.rotation).Normalized();
    const Vec3 anchor =
        joint.kind == Joint::Kind::distance
            ? joint.second_anchor
            : glm::conjugate(to.rotation) * (from.position - to.position + from.rotation * joint.anchor);
    const JointFrame one{to_jolt(anchor) - base.GetShape()->GetCenterOfMass(), turn * axis, turn * normal};

    const auto create = [&](auto& settings) {
        settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
        settings.mPoint1 = one.point;
        settings.mPoint2 = two.point;
        // It breaks ties in the solver's order, which would otherwise follow from the order of adding and removing.
        settings.mConstraintPriority = description.slot;
        return settings.Create(base, moving);
    };
    switch (joint.kind) {
        case Joint::Kind::fixed: {
            JPH::FixedConstraintSettings settings;
            std::tie(settings.mAxisX1, settings.mAxisY1) = std::tie(one.axis, one.normal);
            std::tie(settings.mAxisX2, settings.mAxisY2) = std::tie(two.axis, two.normal);
            return create(settings);
        }
        case Joint::Kind::hinge: {
            JPH::HingeConstraintSettings settings;
            std::tie(settings.mHingeAxis1, settings.mNormalAxis1) = std::tie(one.axis, one.normal);
            std::tie(settings.mHingeAxis2, settings.mNormalAxis2) = std::tie(two.axis, two.normal);
            settings.mLimitsMin = std::max(joint.min, -JPH::JPH_PI);
            settings.mLimitsMax = std::min(joint.max, JPH::JPH_PI);
            return create(settings);
        }
        case Joint::Kind::slider: {
            JPH::SliderConstraintSettings settings;
            std::tie(settings.mSliderAxis1, settings.mNormalAxis1) = std::tie(one.axis, one.normal);
            std::tie(settings.mSliderAxis2, settings.mNormalAxis2) = std::tie(two.axis, two.normal);
            std::tie(settings.mLimitsMin, settings.mLimitsMax) = std::tie(joint.min, joint.max);
            return create(settings);
        }
        case Joint::Kind::distance: break;
    }
    JPH::DistanceConstraintSettings settings;
    settings.mMinDistance = std::max(joint.min, 0.0F);
    settings.mMaxDistance = joint.max;
    return create(settings);
}

void set_motor(JPH::TwoBodyConstraint& constraint, const Joint& joint) {
    const JPH::EMotorState state = joint.motor_strength > 0 ? JPH::EMotorState::Velocity : JPH::EMotorState::Off;
    if (joint.kind == Joint::Kind::hinge) {
        auto& hinge = static_cast<JPH::HingeConstraint&>(constraint);
        hinge.GetMotorSettings().SetTorqueLimit(joint.motor_strength);
        hinge.SetTargetAngularVelocity(joint.motor_speed);
        hinge.SetMotorState(state);
    } else if (joint.kind == Joint::Kind::slider) {
        auto& slider = static_cast<JPH::SliderConstraint&>(constraint);
        slider.GetMotorSettings().SetForceLimit(joint.motor_strength);
        slider.SetTargetVelocity(joint.motor_speed);
        slider.SetMotorState(state);
    }
}

bool same_but_for_motor(JointDescription one, const JointDescription& other) {
    one.joint.motor_speed = other.joint.motor_speed;
    one.joint.motor_strength = other.joint.motor_strength;
    return one.joint == other.joint && one.first_pose == other.first_pose && one.second_pose == other.second_pose;
}

}  // namespace

void JoltSimulation::set_joint(const JointDescription& description) {
    if (description.slot >= joints_.size()) joints_.resize(description.slot + 1);
    JointRecord& record = joints_[description.slot];
    if (record.constraint && same_but_for_motor(record.description, description)) {
        record.description = description;
        set_motor(*record.constraint, description.joint);
    } else {
        remove_joint(description.slot);
        record.description = description;
        for (const Slot body : {description.first, description.second}) {
            if (body == no_slot) continue;
            bodies_[body].joints.push_back(description.slot);
            bodies().InvalidateContactCache(bodies_[body].body->GetID());
        }
        attach(record);
    }
    disturb(record);
}

void JoltSimulation::remove_joint(Slot slot) {
    JointRecord& record = joints_[slot];
    if (record.description.slot == no_slot) return;
    disturb(record);
    detach(record);
    for (const Slot body : {record.description.first, record.description.second}) {
        if (body == no_slot) continue;
        std::erase(bodies_[body].joints, slot);
        bodies().InvalidateContactCache(bodies_[body].body->GetID());
    }
    record = {};
}

void JoltSimulation::attach(JointRecord& joint) {
    const JointDescription& description = joint.description;
    JPH::Body& moving = *bodies_[description.first].body;
    JPH::Body& base = description.second == no_slot ? JPH::Body::sFixedToWorld : *bodies_[description.second].body;
    if (joint.constraint) return;
    joint.constraint = create_constraint(description, base, moving);
    set_motor(*joint.constraint, description.joint);
    system_.AddConstraint(joint.constraint);
}

void JoltSimulation::detach(JointRecord& joint) {
    if (joint.constraint) system_.RemoveConstraint(joint.constraint);
    joint.constraint = nullptr;
}

void JoltSimulation::disturb(const JointRecord& joint) {
    if (joint.constraint) bodies().ActivateConstraint(joint.constraint);
}

}  // namespace tactus::physics::jolt
