#include <tactus/physics/detail/slot_pool.hpp>
#include <tactus/physics/jolt/system.hpp>
//
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

namespace tactus::physics::jolt {

void NativeSystem::add_constraint(const ConstraintSettings& settings) {
    const auto axes = std::tuple(to_jolt(settings.on_base.axis), to_jolt(settings.on_base.normal),
                                 to_jolt(settings.on_moving.axis), to_jolt(settings.on_moving.normal));
    const auto limits = std::tie(settings.min, settings.max);
    const auto add = [&](auto& made) {
        made.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
        made.mPoint1 = to_jolt(settings.on_base.point);
        made.mPoint2 = to_jolt(settings.on_moving.point);
        made.mConstraintPriority = settings.slot;
        grown_to(constraints_, settings.slot) =
            access().CreateConstraint(&made, JPH::BodyID(settings.base), JPH::BodyID(settings.moving));
        system_.AddConstraint(constraints_[settings.slot]);
    };
    switch (settings.kind) {
        case Joint::Kind::fixed: {
            JPH::FixedConstraintSettings fixed;
            std::tie(fixed.mAxisX1, fixed.mAxisY1, fixed.mAxisX2, fixed.mAxisY2) = axes;
            return add(fixed);
        }
        case Joint::Kind::hinge: {
            JPH::HingeConstraintSettings hinge;
            std::tie(hinge.mHingeAxis1, hinge.mNormalAxis1, hinge.mHingeAxis2, hinge.mNormalAxis2) = axes;
            std::tie(hinge.mLimitsMin, hinge.mLimitsMax) = limits;
            return add(hinge);
        }
        case Joint::Kind::slider: {
            JPH::SliderConstraintSettings slider;
            std::tie(slider.mSliderAxis1, slider.mNormalAxis1, slider.mSliderAxis2, slider.mNormalAxis2) = axes;
            std::tie(slider.mLimitsMin, slider.mLimitsMax) = limits;
            return add(slider);
        }
        case Joint::Kind::distance: {
            JPH::DistanceConstraintSettings distance;
            std::tie(distance.mMinDistance, distance.mMaxDistance) = limits;
            return add(distance);
        }
    }
}

void NativeSystem::remove_constraint(Slot slot) {
    system_.RemoveConstraint(constraints_[slot]);
    constraints_[slot] = nullptr;
}

void NativeSystem::activate_constraint(Slot slot) { access().ActivateConstraint(constraints_[slot]); }

void NativeSystem::set_motor(Slot slot, bool hinge, bool on, float speed, float strength) {
    const JPH::EMotorState state = on ? JPH::EMotorState::Velocity : JPH::EMotorState::Off;
    if (hinge) {
        auto& turning = static_cast<JPH::HingeConstraint&>(*constraints_[slot]);
        turning.GetMotorSettings().SetTorqueLimit(strength);
        turning.SetTargetAngularVelocity(speed);
        turning.SetMotorState(state);
    } else {
        auto& sliding = static_cast<JPH::SliderConstraint&>(*constraints_[slot]);
        sliding.GetMotorSettings().SetForceLimit(strength);
        sliding.SetTargetVelocity(speed);
        sliding.SetMotorState(state);
    }
}

}  // namespace tactus::physics::jolt
