// Passing values to and from Jolt's own WebAssembly module.

/** @import Jolt from 'jolt-physics' */
/** @import {Placement, Vector} from './geometry.js' */

/** @type {typeof Jolt} */
export let jolt;

/** Arguments that are good until eight more of their kind have been made. */
export let /** @type {(v: Vector) => Jolt.Vec3} */ to_vector, /** @type {(v: Vector) => Jolt.RVec3} */ to_point,
    /** @type {(v: Vector) => Jolt.Quat} */ to_rotation;

/** @type {{trees: Jolt.BroadPhaseLayerFilter, layers: Jolt.ObjectLayerFilter, shapes: Jolt.ShapeFilter}} */
export let all;

/** @type {<T>(make: () => T) => (v: Vector) => T} */
function arguments_of(make) {
    const ring = Array.from({length: 8}, make);
    let next = 0;
    return v => {
        const argument = ring[next++ & 7];
        write_vector(jolt.getPointer(argument), v);
        return argument;
    };
}

/** @param {typeof Jolt} library */
export function use_jolt(library) {
    jolt = library;
    to_vector = arguments_of(() => new jolt.Vec3());
    to_point = arguments_of(() => new jolt.RVec3());
    to_rotation = arguments_of(() => new jolt.Quat());
    all = {
        trees: new jolt.BroadPhaseLayerFilter(),
        layers: new jolt.ObjectLayerFilter(),
        shapes: new jolt.ShapeFilter()
    };
}

/**
 * A Vec3 repeats its z in a fourth place.
 * @type {(address: number, v: Vector) => void}
 */
export function write_vector(address, v) {
    for (let i = 0; i < 4; ++i) jolt.HEAPF32[address / 4 + i] = v[Math.min(i, v.length - 1)];
}

/**
 * What a getter returns is overwritten by its next call, so it is copied at once.
 * @type {(source: Jolt.Vec3 | Jolt.RVec3 | number) => Vector}
 */
export function from_vector(source) {
    const at = (typeof source === 'number' ? source : jolt.getPointer(source)) / 4, floats = jolt.HEAPF32;
    return [floats[at], floats[at + 1], floats[at + 2]];
}

/** @type {(body: Jolt.Body) => Placement} */
export function pose_of(body) {
    const at = jolt.getPointer(body.GetRotation()) / 4, floats = jolt.HEAPF32;
    const rotation = [floats[at], floats[at + 1], floats[at + 2], floats[at + 3]];
    return {position: from_vector(body.GetPosition()), rotation};
}

/** @type {(address: number) => number} */
export const slot_of_id = address => jolt.wrapPointer(address, jolt.BodyID).GetIndex();
/** @type {(address: number) => number} */
export const slot_of_body = address => jolt.wrapPointer(address, jolt.Body).GetID().GetIndex();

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
