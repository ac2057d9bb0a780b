import {briefly, jolt} from './jolt.js';

/** @import {Message} from './message.js' */
/** @import {SystemCalls} from './system.js' */

/** @param {Message} message */
function settings_in(message) {
    const kind = ['fixed', 'hinge', 'slider', 'distance'][message.number()];
    const axes = [message.vector(), message.vector(), message.vector(), message.vector()];
    const limits = [message.number(), message.number()];
    if (kind === 'fixed') {
        const fixed = new jolt.FixedConstraintSettings();
        [fixed.mAxisX1, fixed.mAxisY1, fixed.mAxisX2, fixed.mAxisY2] = axes;
        return fixed;
    }
    if (kind === 'hinge') {
        const hinge = new jolt.HingeConstraintSettings();
        [hinge.mHingeAxis1, hinge.mNormalAxis1, hinge.mHingeAxis2, hinge.mNormalAxis2] = axes;
        [hinge.mLimitsMin, hinge.mLimitsMax] = limits;
        return hinge;
    }
    if (kind === 'slider') {
        const slider = new jolt.SliderConstraintSettings();
        [slider.mSliderAxis1, slider.mNormalAxis1, slider.mSliderAxis2, slider.mNormalAxis2] = axes;
        [slider.mLimitsMin, slider.mLimitsMax] = limits;
        return slider;
    }
    const distance = new jolt.DistanceConstraintSettings();
    [distance.mMinDistance, distance.mMaxDistance] = limits;
    return distance;
}

/** @type {SystemCalls} */
export const constraint_calls = {
    add_constraint({access, physics, constraints}, message) {
        const slot = message.number(), settings = settings_in(message);
        settings.mSpace = jolt.EConstraintSpace_LocalToBodyCOM;
        settings.mPoint1 = message.point();
        settings.mPoint2 = message.point();
        const base = new jolt.BodyID(message.number()), moving = new jolt.BodyID(message.number());
        constraints[slot] = briefly(settings, () => access.CreateConstraint(settings, base, moving));
        [base, moving].forEach(jolt.destroy);
        constraints[slot].SetConstraintPriority(slot);
        physics.AddConstraint(constraints[slot]);
    },
    remove_constraint: ({physics, constraints}, message) => physics.RemoveConstraint(constraints[message.number()]),
    activate_constraint: ({access, constraints}, message) => access.ActivateConstraint(constraints[message.number()]),

    set_motor({constraints}, message) {
        const constraint = constraints[message.number()], is_hinge = message.flag();
        const state = message.flag() ? jolt.EMotorState_Velocity : jolt.EMotorState_Off;
        const speed = message.number(), strength = message.number();
        if (is_hinge) {
            const hinge = jolt.castObject(constraint, jolt.HingeConstraint), motor = hinge.GetMotorSettings();
            [motor.mMinTorqueLimit, motor.mMaxTorqueLimit] = [-strength, strength];
            hinge.SetTargetAngularVelocity(speed);
            hinge.SetMotorState(state);
        } else {
            const slider = jolt.castObject(constraint, jolt.SliderConstraint), motor = slider.GetMotorSettings();
            [motor.mMinForceLimit, motor.mMaxForceLimit] = [-strength, strength];
            slider.SetTargetVelocity(speed);
            slider.SetMotorState(state);
        }
    },
};
