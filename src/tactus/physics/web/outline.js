// Shapes as the ends of lines, in their own space. Round ones and boxes get a few telling lines.
import {add, multiply, one, times, unturned} from './geometry.js';
import {briefly, from_vector, jolt, to_rotation, to_vector} from './jolt.js';

/** @import Jolt from 'jolt-physics' */
/** @import {Vector} from './geometry.js' */

/** @type {(half: Vector) => Vector[]} */
export function box_lines(half) {
    const axes = [1, 2, 4];
    const corner = (/** @type {number} */ bits) => multiply(half, axes.map(axis => bits & axis ? 1 : -1));
    return [0, 1, 2, 3, 4, 5, 6].flatMap(
        bits => axes.filter(axis => !(bits & axis)).flatMap(axis => [corner(bits), corner(bits | axis)]));
}

/** @type {(radius: number, half_shaft: number) => Vector[]} */
export function capsule_lines(radius, half_shaft) {
    const pieces = 12, x = [radius, 0, 0], y = [0, radius, 0], z = [0, 0, radius], top = [0, half_shaft, 0];
    const bottom = times(top, -1), ends = /** @type {Vector[]} */ ([]);
    /** @type {(centre: Vector, start: Vector, middle: Vector) => void} */
    const half_circle = (centre, start, middle) => {
        for (let end = 1; end <= 2 * pieces; ++end) {
            const angle = Math.PI * (end >> 1) / pieces;
            ends.push(add(centre, add(times(start, Math.cos(angle)), times(middle, Math.sin(angle)))));
        }
    };
    for (const side of [-1, 1]) {
        for (const across of [x, z]) {
            half_circle(times(top, side), across, times(y, side));
            ends.push(add(top, times(across, side)), add(bottom, times(across, side)));
        }
        half_circle(top, x, times(z, side));
        if (half_shaft > 0) half_circle(bottom, x, times(z, side));
    }
    return ends;
}

/** @type {(shape: Jolt.Shape) => Vector[]} */
export function triangle_lines(shape) {
    const everywhere = jolt.AABox.prototype.sBiggest();
    const triangles =
        new jolt.ShapeGetTriangles(shape, everywhere, shape.GetCenterOfMass(), to_rotation(unturned), to_vector(one));
    return briefly(triangles, () => {
        const first = triangles.GetVerticesData(), corner_bytes = 12;
        const ends =
            Array.from({length: triangles.GetNumTriangles()}, (_, i) => [0, 1, 1, 2, 2, 0].map(j => 3 * i + j));
        return ends.flat().map(corner => from_vector(first + corner * corner_bytes));
    });
}
