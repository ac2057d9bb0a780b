import {cross, into, inverse, normalised, out_of, subtract, turned} from './geometry.js';
import {briefly, from_vector, jolt, to_point, to_vector} from './jolt.js';
import {no_slot} from './world.js';

/** @import Jolt from 'jolt-physics' */
/** @import {Vector} from './geometry.js' */
/** @import {World} from './world.js' */

/** @typedef {ReturnType<import('./messages.js').Reader['joint']>} JointDescription */
/** @typedef {{description: JointDescription, constraint?: Jolt.TwoBodyConstraint}} JointRecord */

/**
 * Jolt measures its second body against its first, so the joint's `first` goes second.
 * @param {JointDescription} joint
 */
function settings_for({kind, axis: given_axis, first_pose, second_pose, min, max}) {
    const axis = normalised(given_axis);
    const normal = normalised(cross(axis, Math.abs(axis[0]) > Math.abs(axis[1]) ? [0, 1, 0] : [1, 0, 0]));
    const in_base = (/** @type {Vector} */ v) => turned(inverse(second_pose.rotation), turned(first_pose.rotation, v));
    const frames = () => [in_base(axis), in_base(normal), axis, normal].map(to_vector);
    if (kind === 'fixed') {
        const fixed = new jolt.FixedConstraintSettings();
        [fixed.mAxisX1, fixed.mAxisY1, fixed.mAxisX2, fixed.mAxisY2] = frames();
        return fixed;
    }
    if (kind === 'hinge') {
        const hinge = new jolt.HingeConstraintSettings();
        [hinge.mHingeAxis1, hinge.mNormalAxis1, hinge.mHingeAxis2, hinge.mNormalAxis2] = frames();
        [hinge.mLimitsMin, hinge.mLimitsMax] = [Math.max(min, -Math.PI), Math.min(max, Math.PI)];
        return hinge;
    }
    if (kind === 'slider') {
        const slider = new jolt.SliderConstraintSettings();
        [slider.mSliderAxis1, slider.mNormalAxis1, slider.mSliderAxis2, slider.mNormalAxis2] = frames();
        [slider.mLimitsMin, slider.mLimitsMax] = [min, max];
        return slider;
    }
    const distance = new jolt.DistanceConstraintSettings();
    [distance.mMinDistance, distance.mMaxDistance] = [Math.max(min, 0), max];
    return distance;
}

/** @type {(joint: JointRecord) => void} */
function set_motor({constraint, description: {kind, motor_speed, motor_strength}}) {
    const state = motor_strength > 0 ? jolt.EMotorState_Velocity : jolt.EMotorState_Off;
    if (kind === 'hinge') {
        const hinge = jolt.castObject(constraint, jolt.HingeConstraint), motor = hinge.GetMotorSettings();
        [motor.mMinTorqueLimit, motor.mMaxTorqueLimit] = [-motor_strength, motor_strength];
        hinge.SetTargetAngularVelocity(motor_speed);
        hinge.SetMotorState(state);
    } else if (kind === 'slider') {
        const slider = jolt.castObject(constraint, jolt.SliderConstraint), motor = slider.GetMotorSettings();
        [motor.mMinForceLimit, motor.mMaxForceLimit] = [-motor_strength, motor_strength];
        slider.SetTargetVelocity(motor_speed);
        slider.SetMotorState(state);
    }
}

/** @type {(world: World, joint: JointRecord) => void} */
export function attach(world, joint) {
    if (joint.constraint) return;
    const {slot, kind, first, second, anchor, second_anchor, first_pose, second_pose} = joint.description;
    const moving = world.at(first).body;
    const base = second === no_slot ? world.jolt.sGetFixedToWorldBody() : world.at(second).body;
    /** @type {(body: Jolt.Body, point: Vector) => Jolt.RVec3} */
    const from_centre = (body, point) => to_point(subtract(point, from_vector(body.GetShape().GetCenterOfMass())));
    const settings = settings_for(joint.description);
    settings.mSpace = jolt.EConstraintSpace_LocalToBodyCOM;
    settings.mPoint1 =
        from_centre(base, kind === 'distance' ? second_anchor : into(second_pose, out_of(first_pose, anchor)));
    settings.mPoint2 = from_centre(moving, anchor);
    joint.constraint = jolt.castObject(briefly(settings, () => settings.Create(base, moving)), jolt.TwoBodyConstraint);
    // It breaks ties in the solver's order, which would otherwise follow from the order of adding and removing.
    joint.constraint.SetConstraintPriority(slot);
    set_motor(joint);
    world.system.AddConstraint(joint.constraint);
    world.attached.push(joint);
}

/** @type {(world: World, joint: JointRecord) => void} */
export function detach({system, attached}, joint) {
    if (!joint.constraint) return;
    system.RemoveConstraint(joint.constraint);
    joint.constraint = undefined;
    // As in Jolt's list, the last takes its place.
    attached[attached.indexOf(joint)] = attached[attached.length - 1];
    attached.pop();
}

/** @type {(world: World, joint: JointRecord) => void} */
export function disturb(world, joint) {
    if (joint.constraint) world.access.ActivateConstraint(joint.constraint);
}

/** @type {(joint: JointDescription) => number[]} */
const ends_of = joint => [joint.first, joint.second].filter(slot => slot !== no_slot);

/** @type {(world: World, slot: number) => void} */
export function drop_cached_contacts(world, slot) {
    world.access.InvalidateContactCache(world.at(slot).id);
    world.stale.add(slot);
}

/** @type {(world: World, description: JointDescription) => JointRecord} */
export function add_joint(world, description) {
    const joint = world.joints[description.slot] = {description};
    for (const slot of ends_of(description)) world.at(slot).joints.push(joint);
    attach(world, joint);
    return joint;
}

/** @type {(world: World, slot: number) => void} */
export function remove_joint(world, slot) {
    const joint = world.joints[slot];
    if (!joint) return;
    disturb(world, joint);
    detach(world, joint);
    for (const end of ends_of(joint.description)) {
        world.at(end).joints = world.at(end).joints.filter(other => other !== joint);
        drop_cached_contacts(world, end);
    }
    world.joints[slot] = undefined;
}

/** @type {(joint: JointDescription) => string} */
const but_for_motor = joint => JSON.stringify({...joint, motor_speed: 0, motor_strength: 0});

/** @type {(world: World, description: JointDescription) => void} */
export function set_joint(world, description) {
    let joint = world.joints[description.slot];
    if (joint?.constraint && but_for_motor(joint.description) === but_for_motor(description)) {
        joint.description = description;
        set_motor(joint);
    } else {
        remove_joint(world, description.slot);
        for (const slot of ends_of(description)) drop_cached_contacts(world, slot);
        joint = add_joint(world, description);
    }
    disturb(world, joint);
}
