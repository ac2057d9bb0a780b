// Jolt saves only what a step changes, and restores it onto bodies and constraints that exist under the same ids.
import {add_bodies} from './bodies.js';
import {new_controller} from './characters.js';
import {add_joint, drop_cached_contacts} from './joints.js';
import {implement, jolt, pose_of} from './jolt.js';

/** @import {World} from './world.js' */

/** @typedef {ReturnType<typeof save>} Saved */

/**
 * Keeps the bytes outside Jolt's memory, which cannot grow.
 * @param {{bytes: Uint8Array}} tape
 */
function recorder_on(tape) {
    let at = 0;
    return implement(new jolt.StateRecorderJS(), {
        WriteBytes: (address, size) => {
            if (at + size > tape.bytes.length) {
                const longer = new Uint8Array(2 * (at + size));
                longer.set(tape.bytes);
                tape.bytes = longer;
            }
            for (let i = 0; i < size; ++i) tape.bytes[at++] = jolt.HEAPU8[address + i];
        },
        ReadBytes: (address, size) => {
            for (let i = 0; i < size; ++i) jolt.HEAPU8[address + i] = tape.bytes[at++];
        },
        IsEOF: () => false,
        IsFailed: () => false,
    });
}

/** @param {World} world */
export function save(world) {
    const tape = {bytes: new Uint8Array()}, recorder = recorder_on(tape);
    const records = world.bodies.filter(record => record !== undefined);
    world.system.SaveState(recorder);
    for (const {walker} of records) walker?.controller.SaveState(recorder);
    jolt.destroy(recorder);
    return {
        tape,
        bodies: records.map(({description, body}) => ({...description, pose: pose_of(body)})),
        walkers:
            records.flatMap(({description, walker}) => walker ? [{slot: description.slot, walker: {...walker}}] : []),
        joints: world.attached.map(joint => joint.description),
        sequences: [...world.sequences],
        stale: [...world.stale],
        moves: [...world.moves],
        changes: [...world.changes],
        stepped: world.stepped,
    };
}

/** @type {(world: World, saved: Saved) => boolean} */
export function restore(world, saved) {
    world.sequences = [...saved.sequences];
    // Adding a body counts its slot's sequence up.
    for (const {slot} of saved.bodies) world.sequences[slot] += 254;
    add_bodies(world, saved.bodies, new Map(), () => {});
    for (const joint of saved.joints) add_joint(world, joint);

    const recorder = recorder_on(saved.tape), fits = world.system.RestoreState(recorder);
    for (const {slot, walker} of fits ? saved.walkers : []) {
        const controller = new_controller(world, world.at(slot).body, walker.radius);
        controller.RestoreState(recorder);
        world.at(slot).walker = {...walker, controller};
    }
    jolt.destroy(recorder);
    for (const slot of saved.stale) drop_cached_contacts(world, slot);
    world.moves = [...saved.moves];
    world.changes = [...saved.changes];
    world.stepped = saved.stepped;
    return fits;
}
