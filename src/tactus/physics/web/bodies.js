// Adding, removing and commanding bodies, and the step.
import {take_stance, walk} from './characters.js';
import {add, equal, one, zero} from './geometry.js';
import {attach, detach, disturb} from './joints.js';
import {all, briefly, from_vector, implement, jolt, slot_of_id, to_point, to_rotation, to_vector} from './jolt.js';
import {shape_of} from './shapes.js';
import {dynamic, fixed, kinematic, layers_meet, sensor} from './world.js';

/** @import Jolt from 'jolt-physics' */
/** @import {CharacterMove, Walker} from './characters.js' */
/** @import {Placement, Vector} from './geometry.js' */
/** @import {JointRecord} from './joints.js' */
/** @import {Built} from './shapes.js' */
/** @import {Layer, World} from './world.js' */

/** @typedef {ReturnType<import('./messages.js').Reader['body']>} BodyDescription */
/** @typedef {ReturnType<import('./messages.js').Reader['command']>} Command */
/** @typedef {{slot: number, target: Placement}} Move */

/**
 * @typedef {object} BodyRecord
 * @property {BodyDescription} description
 * @property {Jolt.Body} body
 * @property {Jolt.BodyID} id
 * @property {Layer} layer
 * @property {Built['lines']} lines
 * @property {JointRecord[]} joints
 * @property {Walker} [walker]
 */

/** @type {(settings: Jolt.BodyCreationSettings, shape: Jolt.Shape, body: BodyDescription) => void} */
function fill_in(settings, shape, body) {
    settings.mFriction = body.friction;
    settings.mRestitution = body.restitution;
    settings.mIsSensor = body.sensor;
    settings.mGravityFactor = body.gravity_scale;
    settings.mLinearDamping = body.damping;
    settings.mAngularDamping = body.angular_damping;
    settings.mAllowSleeping = body.can_sleep;
    settings.mOverrideMassProperties = jolt.EOverrideMassProperties_MassAndInertiaProvided;
    if (body.motion !== dynamic) return settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(to_vector(one), 1);

    if (body.continuous && !body.sensor) settings.mMotionQuality = jolt.EMotionQuality_LinearCast;
    if (body.locked_rotation) {
        settings.mAllowedDOFs =
            jolt.EAllowedDOFs_TranslationX | jolt.EAllowedDOFs_TranslationY | jolt.EAllowedDOFs_TranslationZ;
    }
    const mass = shape.GetMassProperties();
    if (!(mass.mMass > 1e-6)) {  // a flat hull
        const size = add(from_vector(shape.GetLocalBounds().GetSize()), [0.01, 0.01, 0.01]);
        mass.SetMassAndInertiaOfSolidBox(to_vector(size), 1000);
    }
    mass.ScaleToMass(body.mass);
    settings.mMassPropertiesOverride = mass;
}

/** @type {(record: BodyRecord, linear: Vector, angular: Vector) => void} */
function set_velocity({body, description}, linear, angular) {
    if (description.motion === fixed) return;
    body.SetLinearVelocityClamped(to_vector(linear));
    body.SetAngularVelocityClamped(to_vector(angular));
    // Jolt would take a slow platform for one at rest, and stop it.
    if (description.motion !== kinematic) return;
    body.SetAllowSleeping(description.can_sleep && equal(linear, zero) && equal(angular, zero));
}

/** @type {(world: World, record: BodyRecord) => void} */
function wake_around(world, {body, layer}) {
    const bounds = body.GetWorldSpaceBounds(), box = new jolt.AABox(bounds.mMin, bounds.mMax);
    box.ExpandBy(to_vector([0.05, 0.05, 0.05]));
    const near = /** @type {number[]} */ ([]);
    const collector =
        implement(new jolt.CollideShapeBodyCollectorJS(), {AddHit: id => void near.push(slot_of_id(id))}, ['Reset']);
    briefly(collector, () => world.system.GetBroadPhaseQuery().CollideAABox(box, collector, all.trees, all.layers));
    for (const other of near.map(slot => world.at(slot))) {
        if (!world.trees_meet(layer.tree, other.layer.tree) || !layers_meet(layer, other.layer)) continue;
        // The broad phase's own boxes are loose by an amount that depends on its history.
        if (other.body.IsActive() || !other.body.GetWorldSpaceBounds().OverlapsAABox(box)) continue;
        world.access.ActivateBody(other.id);
    }
    jolt.destroy(box);
}

/** @type {(world: World, slots: number[]) => Jolt.BodyIDMemRef} */
function ids_of(world, slots) {
    world.ids.clear();
    for (const slot of slots) world.ids.push_back(world.at(slot).id);
    return world.ids.data();
}

/** @type {(world: World, removed: number[], replaced: number[]) => void} */
export function remove_bodies(world, removed, replaced) {
    const slots = [...removed, ...replaced];
    if (slots.length === 0) return;
    for (const record of slots.map(slot => world.at(slot))) {
        wake_around(world, record);
        for (const joint of record.joints) {
            disturb(world, joint);
            detach(world, joint);
        }
    }
    world.access.RemoveBodies(ids_of(world, slots), slots.length);
    // Jolt searches its free list for a wanted id from the newest, and replacements are wanted in this order.
    world.access.DestroyBodies(ids_of(world, [...removed, ...replaced.toReversed()]), slots.length);
    for (const slot of slots) {
        const walker = world.at(slot).walker;
        for (const other of walker?.touching ?? []) world.note_contact(slot, other);
        walker?.controller.Release();
        world.bodies[slot] = undefined;
        world.stale.delete(slot);
    }
    world.moves = world.moves.filter(move => world.bodies[move.slot]);
}

/**
 * A body's slot is the index in its Jolt id, so the ids that order Jolt's solver follow from the slots alone.
 * @param {World} world
 * @param {BodyDescription[]} descriptions
 * @param {Map<number, JointRecord[]>} joints_of What the replacements among them keep.
 * @param {(slot: number, why: string) => void} report
 */
export function add_bodies(world, descriptions, joints_of, report) {
    if (descriptions.length === 0) return;
    const motions = [jolt.EMotionType_Static, jolt.EMotionType_Kinematic, jolt.EMotionType_Dynamic];
    const records = descriptions.map(description => {
        const {slot, pose, motion} = description;
        const {shape, problem, lines} = shape_of(description.recipe, description.scale, motion === dynamic);
        if (problem) report(slot, problem);
        const layer = {is: description.is, hits: description.hits, tree: description.sensor ? sensor : motion};
        const settings = new jolt.BodyCreationSettings(
            shape, to_point(pose.position), to_rotation(pose.rotation), motions[motion], world.number_of(layer));
        fill_in(settings, shape, description);
        // The last sequence number is left out, since with the last index it spells Jolt's invalid id.
        const sequence = world.sequences[slot] = ((world.sequences[slot] ?? 0) + 1) % 255;
        const body = briefly(new jolt.BodyID(slot | sequence << 23), id => world.access.CreateBodyWithID(id, settings));
        jolt.destroy(settings);
        return world.bodies[slot] =
                   {description, body, id: body.GetID(), layer, lines, joints: joints_of.get(slot) ?? []};
    });
    for (const joint of records.flatMap(record => record.joints)) attach(world, joint);
    // A dynamic body wakes what it touches by itself.
    for (const record of records) {
        if (world.stepped && record.description.motion !== dynamic) wake_around(world, record);
    }

    const ids = ids_of(world, descriptions.map(({slot}) => slot)), count = descriptions.length;
    world.access.AddBodiesFinalize(
        ids, count, world.access.AddBodiesPrepare(ids, count), jolt.EActivation_DontActivate);
    const awake = descriptions.filter(body => body.motion !== fixed && !(body.asleep && body.can_sleep));
    for (const body of awake) set_velocity(world.at(body.slot), body.velocity, body.angular_velocity);
    if (awake.length > 0) world.access.ActivateBodies(ids_of(world, awake.map(({slot}) => slot)), awake.length);
}

/** @type {(world: World, command: Command) => void} */
export function run_command(world, {kind, slot, first, second, rotation}) {
    const record = world.at(slot), {id, description} = record, {access} = world, wake = jolt.EActivation_Activate;
    switch (kind) {
        case 'place':
            world.moves = world.moves.filter(move => move.slot !== slot);
            wake_around(world, record);
            access.SetPositionAndRotation(id, to_point(first), to_rotation(rotation), wake);
            if (description.motion !== dynamic) wake_around(world, record);
            return record.joints.forEach(joint => disturb(world, joint));
        case 'move': return void world.moves.push({slot, target: {position: first, rotation}});
        case 'set_velocity':
        case 'wake':
            if (kind === 'set_velocity') set_velocity(record, first, second);
            if (description.motion !== fixed) access.ActivateBody(id);
            return;
        case 'sleep': return access.DeactivateBody(id);
        case 'force': return access.AddForceAndTorque(id, to_vector(first), to_vector(second), wake);
        case 'force_at': return access.AddForce(id, to_vector(first), to_point(second), wake);
        case 'impulse_at': return access.AddImpulse(id, to_vector(first), to_point(second));
        case 'impulse': access.AddImpulse(id, to_vector(first)); return access.AddAngularImpulse(id, to_vector(second));
    }
}

/** @type {(world: World, awake: Set<number>) => void} */
function mark_awake({system, active}, awake) {
    system.GetActiveBodies(jolt.EBodyType_RigidBody, active);
    for (let i = 0, count = active.size(); i < count; ++i) awake.add(active.at(i).GetIndex());
}

/**
 * @param {World} world
 * @param {number} seconds
 * @param {Vector} gravity
 * @param {CharacterMove[]} characters
 */
export function step(world, seconds, gravity, characters) {
    const {access, system} = world;
    if (!equal(from_vector(system.GetGravity()), gravity)) {
        system.SetGravity(to_vector(gravity));
        for (const record of world.bodies) {
            if (world.stepped && record?.description.motion === dynamic) access.ActivateBody(record.id);
        }
    }
    world.stepped = true;

    const moves = world.moves.splice(0).map(({slot, target}) => {
        const {id, body} = world.at(slot);
        return {
            id,
            target,
            linear: from_vector(body.GetLinearVelocity()),
            angular: from_vector(body.GetAngularVelocity())
        };
    });
    for (const {id, target} of moves) {
        access.MoveKinematic(id, to_point(target.position), to_rotation(target.rotation), seconds);
    }
    for (const move of characters) take_stance(world, move);

    const awake = /** @type {Set<number>} */ (new Set());
    mark_awake(world, awake);
    world.contacts_in_step = 0;
    world.jolt.Step(seconds, 1);
    world.stale.clear();
    mark_awake(world, awake);
    const walked = characters.map(move => walk(world, move, seconds, gravity));

    for (const {id, target, linear, angular} of moves) {
        // Integration ends near the target, and the error would stay.
        access.SetPositionAndRotation(
            id, to_point(target.position), to_rotation(target.rotation), jolt.EActivation_DontActivate);
        access.SetLinearAndAngularVelocity(id, to_vector(linear), to_vector(angular));
    }
    // The package drops the step's error, so a full buffer is told by counting.
    return {moved: Uint32Array.from(awake).sort(), walked, full: world.contacts_in_step >= world.max_contacts};
}
