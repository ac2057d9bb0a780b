// The other end of backend.cpp: physics over the jolt-physics package.
import {add_bodies, remove_bodies, run_command, step} from './bodies.js';
import {out_of} from './geometry.js';
import {remove_joint, set_joint} from './joints.js';
import {from_vector, pose_of, use_jolt} from './jolt.js';
import {Reader} from './messages.js';
import {cast_ray, cast_shape, overlap} from './queries.js';
import {restore, save} from './saving.js';
import {release} from './shapes.js';
import {World} from './world.js';

/** @import {Program} from '../../core/web/program.d.ts' */
/** @import {Hit} from './queries.js' */

/** @type {(hit: Hit | undefined) => number[]} */
const hit_reply = hit => hit ? [1, hit.slot, hit.fraction, ...hit.point, ...hit.normal] : [0];

/** @type {(world: World, message: Reader) => number[]} */
function apply(world, message) {
    for (const slot of message.list(message.number)) remove_joint(world, slot);
    const removed = message.list(message.number), bodies = message.list(message.body);
    const replaced = bodies.map(({slot}) => slot).filter(slot => world.bodies[slot]);
    const kept_joints = new Map(replaced.map(slot => [slot, world.at(slot).joints]));
    remove_bodies(world, removed, replaced);
    const problems = /** @type {number[][]} */ ([]);
    add_bodies(
        world, bodies, kept_joints, (slot, why) => problems.push([slot, why.length, ...new TextEncoder().encode(why)]));
    for (const joint of message.list(message.joint)) set_joint(world, joint);
    for (const command of message.list(message.command)) run_command(world, command);
    return [problems.length, ...problems.flat()];
}

/** @type {(world: World, message: Reader) => number[]} */
function step_and_report(world, message) {
    const {moved, walked, full} = step(world, message.number(), message.vector(), message.list(message.character));
    const reply = [Number(full), moved.length];
    for (const slot of moved) {
        const {body} = world.at(slot), {position, rotation} = pose_of(body);
        reply.push(slot, ...position, ...rotation, ...from_vector(body.GetLinearVelocity()));
        reply.push(...from_vector(body.GetAngularVelocity()), Number(!body.IsActive()));
    }
    reply.push(walked.length);
    for (const {slot, ground, position, velocity, ground_normal} of walked) {
        reply.push(slot, ground, ...position, ...velocity, ...ground_normal);
    }
    reply.push(world.changes.length);
    for (const {first, second, gained, point, normal, speed} of world.changes.splice(0)) {
        reply.push(first, second, Number(gained), ...point, ...normal, speed);
    }
    return reply;
}

/** @type {(world: World, slot: number) => number[]} */
function outline(world, slot) {
    const {lines, body} = world.at(slot), ends = lines(), pose = pose_of(body);
    return [ends.length / 2, ...ends.flatMap(end => out_of(pose, end))];
}

/**
 * @param {Program} program
 * @param {typeof import('jolt-physics').default} library
 */
export function physics_part(program, library) {
    use_jolt(library);
    /** @type {Map<number, import('./shapes.js').Recipe>} */ const recipes = new Map();
    /** @type {Map<number, World>} */ const worlds = new Map();
    /** @type {Map<number, import('./saving.js').Saved>} */ const states = new Map();
    const world = (/** @type {number} */ id) => /** @type {World} */ (worlds.get(id));

    /**
     * In the order of Request. Each is about the shape, simulation or saved state `id`.
     * @type {((id: number, message: Reader) => number[] | void)[]}
     */
    const requests = [
        (id, message) => void recipes.set(id, message.recipe()),
        (id, message) => void worlds.set(id, new World(message.sizes(), message.flag())),
        id => {
            const recipe = recipes.get(id);
            if (recipe) release(recipe);
            worlds.get(id)?.destroy();
            for (const table of [recipes, worlds, states]) table.delete(id);
        },
        (id, message) => apply(world(id), message),
        (id, message) => step_and_report(world(id), message),
        (id, message) => void states.set(message.number(), save(world(id))),
        (id, message) => {
            const saved = states.get(message.number());
            return [Number(saved && restore(world(id), saved))];
        },
        (id, message) => hit_reply(cast_ray(world(id), message.vector(), message.vector(), message.filter())),
        (id, message) => hit_reply(
            cast_shape(world(id), message.known_recipe(), message.pose(), message.vector(), message.filter())),
        (id, message) => {
            const found = overlap(world(id), message.known_recipe(), message.pose(), message.filter());
            return [found.size, ...found];
        },
        (id, message) => outline(world(id), message.number()),
    ];

    let reply = /** @type {number[]} */ ([]);
    return {
        /** @type {(request: number, id: number, address: number) => number} */
        ask(request, id, address) {
            reply = requests[request](id, new Reader(program.HEAPF64, address / 8, recipes)) || [];
            return reply.length;
        },
        /** @type {(address: number) => void} */
        copy_reply: address => program.HEAPF64.set(reply, address / 8),
    };
}
