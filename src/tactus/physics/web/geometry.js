// Vectors and quaternions as arrays, with a quaternion's w last. Only exactly rounded operations are used, so that
// every browser gets the same bits.

/** @typedef {readonly number[]} Vector */
/** @typedef {{position: Vector, rotation: Vector}} Placement */

export const zero = [0, 0, 0], one = [1, 1, 1], up = [0, 1, 0], unturned = [0, 0, 0, 1];

/** @type {(a: Vector, b: Vector) => Vector} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
/** @type {(a: Vector, b: Vector) => Vector} */
export const multiply = (a, b) => [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
/** @type {(a: Vector, factor: number) => Vector} */
export const times = (a, factor) => a.map(part => part * factor);
/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a.reduce((sum, part, i) => sum + part * b[i], 0);
/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vector) => number} */
export const length = a => Math.sqrt(dot(a, a));
/** @type {(a: Vector) => Vector} */
export const normalised = a => times(a, 1 / length(a));
/** @type {(a: Vector, b: Vector) => boolean} */
export const equal = (a, b) => a.every((part, i) => part === b[i]);
/** @type {(turn: Vector) => Vector} */
export const inverse = turn => [-turn[0], -turn[1], -turn[2], turn[3]];

/** @type {(turn: Vector, a: Vector) => Vector} */
export function turned(turn, a) {
    const twice = times(cross(turn, a), 2);
    return add(add(a, times(twice, turn[3])), cross(turn, twice));
}

/** @type {(pose: Placement, point: Vector) => Vector} */
export const out_of = (pose, point) => add(pose.position, turned(pose.rotation, point));
/** @type {(pose: Placement, point: Vector) => Vector} */
export const into = (pose, point) => turned(inverse(pose.rotation), subtract(point, pose.position));
