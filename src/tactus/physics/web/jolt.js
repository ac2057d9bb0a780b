// Jolt's own WebAssembly module, and the game's.

/** @import Jolt from 'jolt-physics' */
/** @import {Program} from '../../core/web/program.d.ts' */

export let /** @type {typeof Jolt} */ jolt, /** @type {Program} */ program;

/** Arguments that are good until eight more of their kind have been taken. */
export let /** @type {() => Jolt.Vec3} */ spare_vector, /** @type {() => Jolt.RVec3} */ spare_point,
    /** @type {() => Jolt.Quat} */ spare_rotation;

/** @type {<T>(make: () => T) => () => T} */
function ring_of(make) {
    const ring = Array.from({length: 8}, make);
    let next = 0;
    return () => ring[next++ & 7];
}

/** @type {(game: Program, library: typeof Jolt) => void} */
export function use_modules(game, library) {
    program = game;
    jolt = library;
    spare_vector = ring_of(() => new jolt.Vec3());
    spare_point = ring_of(() => new jolt.RVec3());
    spare_rotation = ring_of(() => new jolt.Quat());
}

/**
 * Copies a vector or a rotation to the game's memory, at an index in words.
 * @type {(source: Jolt.Vec3 | Jolt.RVec3 | Jolt.Quat, to: number, count?: number) => void}
 */
export function copy_floats(source, to, count = 3) {
    const from = jolt.getPointer(source) / 4;
    for (let i = 0; i < count; ++i) program.HEAPF32[to + i] = jolt.HEAPF32[from + i];
}

/** @type {(id: number) => number} */
export const slot_in = id => id & 0x7fffff;
/** @type {(address: number) => number} */
export const slot_of_id = address => slot_in(jolt.HEAPU32[address / 4]);

/**
 * Fills in one of Jolt's interfaces. It insists on every function, so those in `ignored` do nothing.
 * @type {<T extends object>(object: T, functions: Partial<T>, ignored?: (keyof T)[]) => T}
 */
export function implement(object, functions, ignored = []) {
    return Object.assign(object, Object.fromEntries(ignored.map(name => [name, () => {}])), functions);
}

/**
 * Destroys `object` after `use`.
 * @type {<T, Result>(object: T, use: (object: T) => Result) => Result}
 */
export function briefly(object, use) {
    const result = use(object);
    jolt.destroy(object);
    return result;
}
