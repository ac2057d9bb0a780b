import {add, dot, into, out_of, subtract, times, unturned, up, zero} from './geometry.js';
import {all, briefly, from_vector, implement, jolt, pose_of, slot_of_body, to_point, to_rotation, to_vector, write_vector} from './jolt.js';
import {kinematic, layers_meet, no_slot} from './world.js';

/** @import Jolt from 'jolt-physics' */
/** @import {BodyRecord} from './bodies.js' */
/** @import {Vector} from './geometry.js' */
/** @import {World} from './world.js' */

/** @typedef {ReturnType<import('./messages.js').Reader['character']>} CharacterMove */

/**
 * @typedef {object} Walker
 * @property {Jolt.CharacterVirtual} controller It holds one reference.
 * @property {number} radius
 * @property {number[]} touching The bodies that it touched in the last step.
 * @property {Vector} carried The velocity of the ground that it last stood on.
 * @property {Vector} [foothold] Where it stands as the step begins, in the ground's space.
 */

/** In metres a second: a skydiver's. */
const fastest_fall = 55;

/**
 * Everything solid but the character's own body and its family.
 * @type {(world: World, self: BodyRecord) => Jolt.BodyFilter}
 */
const obstacles = (world, self) => implement(new jolt.BodyFilterJS(), {
    ShouldCollide: () => true,
    ShouldCollideLocked: address => {
        const other = world.at(slot_of_body(address)), {family, sensor} = other.description;
        return other !== self && !sensor && layers_meet(self.layer, other.layer) &&
            (family === 0 || family !== self.description.family);
    },
});

/** @type {(world: World, controller: Jolt.CharacterVirtual, standing: boolean) => Jolt.CharacterContactListener} */
function footing(world, controller, standing) {
    /** @type {Partial<Jolt.CharacterContactListenerJS>} */
    const functions = {
        OnContactValidate: () => true,
        OnCharacterContactValidate: () => true,
        // Characters move after the step, when platforms have already gone where their velocity takes them.
        OnAdjustBodyVelocity: (_, address, linear, angular) => {
            const {id, description} = world.at(slot_of_body(address));
            const is_ground =
                id.GetIndexAndSequenceNumber() === controller.GetGroundBodyID().GetIndexAndSequenceNumber();
            if (description.motion !== kinematic && !is_ground) return;
            write_vector(linear, zero);
            write_vector(angular, zero);
        },
        // Gravity would drag a character that stands still down a gentle slope.
        OnContactSolve: (_character, _body, _part, _position, normal, contact_velocity, _material, _old, velocity) => {
            if (!standing || !jolt.wrapPointer(contact_velocity, jolt.Vec3).IsNearZero()) return;
            if (!controller.IsSlopeTooSteep(jolt.wrapPointer(normal, jolt.Vec3))) write_vector(velocity, zero);
        },
    };
    return implement(new jolt.CharacterContactListenerJS(), functions, [
        'OnContactAdded', 'OnContactPersisted', 'OnContactRemoved', 'OnCharacterContactAdded',
        'OnCharacterContactPersisted', 'OnCharacterContactRemoved', 'OnCharacterContactSolve'
    ]);
}

/** @type {(world: World, walker: Walker) => BodyRecord | undefined} */
function ground_of(world, {controller}) {
    const on_ground = controller.GetGroundState() === jolt.EGroundState_OnGround;
    return on_ground ? world.bodies[controller.GetGroundBodyID().GetIndex()] : undefined;
}

/** @type {(world: World, body: Jolt.Body, radius: number) => Jolt.CharacterVirtual} */
export const new_controller = (world, body, radius) => briefly(new jolt.CharacterVirtualSettings(), settings => {
    settings.mShape = body.GetShape();
    briefly(new jolt.Plane(to_vector(up), -radius), plane => settings.mSupportingVolume = plane);
    settings.mEnhancedInternalEdgeRemoval = true;
    const controller = new jolt.CharacterVirtual(settings, body.GetPosition(), to_rotation(unturned), world.system);
    controller.AddRef();
    return controller;
});

/** @type {(world: World, move: CharacterMove) => void} */
export function take_stance(world, move) {
    const record = world.at(move.slot), fresh = !record.walker, {radius} = move;
    const walker =
        record.walker ??= {controller: new_controller(world, record.body, radius), radius, touching: [], carried: zero};
    const {controller} = walker;
    controller.SetMaxSlopeAngle(move.max_slope);
    controller.SetMass(move.mass);
    controller.SetMaxStrength(move.strength);
    const position = from_vector(record.body.GetPosition()),
          gap = subtract(position, from_vector(controller.GetPosition()));
    if (fresh || dot(gap, gap) > 1e-6) {
        controller.SetPosition(to_point(position));
        walker.carried = zero;
        briefly(
            obstacles(world, record),
            solid =>
                controller.RefreshContacts(all.trees, all.layers, solid, all.shapes, world.jolt.GetTempAllocator()));
    }

    const ground = ground_of(world, walker), launched = move.vertical_speed > walker.carried[1] + 0.1;
    const supported = ground && move.grounded && !launched;
    walker.foothold = supported ? into(pose_of(ground.body), from_vector(controller.GetPosition())) : undefined;
}

/** @type {(world: World, slot: number, walker: Walker, velocity: Vector) => void} */
function note_touches(world, slot, walker, velocity) {
    const contacts = walker.controller.GetActiveContacts(), touching = /** @type {number[]} */ ([]);
    for (let i = 0; i < contacts.size(); ++i) {
        const contact = contacts.at(i), other = contact.mBodyB.GetIndex();
        if (!contact.mHadCollision || touching.includes(other)) continue;
        touching.push(other);
        if (walker.touching.includes(other)) continue;
        const normal = times(from_vector(contact.mContactNormal), -1);
        const speed = dot(subtract(velocity, from_vector(contact.mLinearVelocity)), normal);
        world.note_contact(slot, other, {point: from_vector(contact.mPosition), normal, speed});
    }
    for (const other of walker.touching) {
        if (!touching.includes(other)) world.note_contact(slot, other);
    }
    walker.touching = touching;
}

/**
 * @param {World} world
 * @param {CharacterMove} move
 * @param {number} seconds
 * @param {Vector} world_gravity
 */
export function walk(world, move, seconds, world_gravity) {
    const record = world.at(move.slot), walker = /** @type {Walker} */ (record.walker);
    const {controller, foothold, carried} = walker, before = from_vector(controller.GetPosition());
    const level = [move.walk[0], 0, move.walk[2]], gravity = [0, world_gravity[1] * move.gravity_scale, 0];

    // In the air it keeps the level velocity of the platform that it left.
    const wanted = [...foothold ? level : add(level, [carried[0], move.vertical_speed, carried[2]])];
    const platform = ground_of(world, walker)?.body;
    if (foothold && platform?.IsActive()) controller.SetPosition(to_point(out_of(pose_of(platform), foothold)));
    if (move.jump > 0) wanted[1] = (foothold ? Math.max(carried[1], 0) : 0) + move.jump;
    const airborne = !foothold || move.jump > 0;
    wanted[1] += gravity[1] * seconds;

    const stairs = new jolt.ExtendedUpdateSettings(), solid = obstacles(world, record);
    stairs.mWalkStairsStepUp = to_vector([0, move.step_height, 0]);
    stairs.mStickToFloorStepDown = to_vector([0, airborne ? 0 : -move.step_height, 0]);
    const listener = footing(world, controller, !airborne && dot(level, level) <= 1e-12);
    controller.SetListener(listener);
    controller.SetLinearVelocity(to_vector(wanted));
    controller.ExtendedUpdate(
        seconds, to_vector(gravity), stairs, all.trees, all.layers, solid, all.shapes, world.jolt.GetTempAllocator());
    controller.SetListener(jolt.wrapPointer(0, jolt.CharacterContactListener));
    [stairs, solid, listener].forEach(jolt.destroy);
    const position = from_vector(controller.GetPosition());
    world.access.SetPosition(record.id, to_point(position), jolt.EActivation_Activate);
    note_touches(world, move.slot, walker, wanted);

    const velocity = [...times(subtract(position, before), 1 / seconds)];
    const ground = ground_of(world, walker)?.description.slot ?? no_slot;
    const ground_velocity = ground === no_slot ? zero : world.velocity_at(ground, position);
    if (ground !== no_slot && !(airborne && wanted[1] > ground_velocity[1] + 0.1)) {
        walker.carried = ground_velocity;
        velocity[1] = ground_velocity[1];
        return {slot: move.slot, ground, position, velocity, ground_normal: from_vector(controller.GetGroundNormal())};
    }
    // A ceiling ends a jump. A steep slope does not end a fall, or sliding would never gather speed.
    velocity[1] = wanted[1] > 0 ? Math.min(Math.max(velocity[1], 0), wanted[1]) : Math.max(wanted[1], -fastest_fall);
    return {slot: move.slot, ground: no_slot, position, velocity, ground_normal: up};
}
