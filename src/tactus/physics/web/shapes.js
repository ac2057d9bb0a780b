// Jolt's shapes, one for each Shape and scale.
import {add, equal, length, multiply, normalised, one, out_of, subtract, times, turned, unturned, zero} from './geometry.js';
import {briefly, from_vector, jolt, to_rotation, to_vector} from './jolt.js';
import {box_lines, capsule_lines, triangle_lines} from './outline.js';

/** @import Jolt from 'jolt-physics' */
/** @import {Placement, Vector} from './geometry.js' */

/**
 * The engine's Shape, and what has been built from it.
 * @typedef {object} Recipe
 * @property {string} kind
 * @property {Vector} size
 * @property {Placement} pose
 * @property {Vector[]} points
 * @property {number[]} indices
 * @property {Recipe[]} parts
 * @property {Map<string, Built>} built
 */

/**
 * @typedef {object} Built
 * @property {Jolt.Shape} shape It holds one reference.
 * @property {string} problem Why a box stands in for some of it.
 * @property {() => Vector[]} lines The ends of its outline's lines.
 */

/** Half the thickness of something that is flat, or scaled to nothing. */
const thinnest = 0.0005;
const convex_radius = 0.05, most_scales_kept = 64;

/** @type {(shape: Jolt.Shape, lines: () => Vector[], problem?: string) => Built} */
function held(shape, lines, problem = '') {
    shape.AddRef();
    return {shape, problem, lines};
}

/**
 * Destroys the settings. A string is the reason for failing.
 * @type {(settings: Jolt.ShapeSettings, lines: (shape: Jolt.Shape) => Vector[]) => Built | string}
 */
function create(settings, lines) {
    const result = briefly(settings, () => settings.Create()), shape = result.IsValid() ? result.Get() : undefined;
    const built = shape ? held(shape, () => lines(shape)) : result.GetError().c_str();
    result.Clear();
    return built;
}

/** @type {(size: Vector) => Built} */
function make_box(size) {
    const half = size.map(side => Math.max(Math.abs(side) / 2, thinnest));
    const rounding = Math.min(convex_radius, Math.min(...half) / 5);
    return held(new jolt.BoxShape(to_vector(half), rounding), () => box_lines(half));
}

/** @type {(diameter: number, height: number) => Built} */
function make_capsule(diameter, height) {
    const radius = Math.max(diameter / 2, thinnest), shaft = height / 2 - radius;
    if (shaft < thinnest) return held(new jolt.SphereShape(radius), () => capsule_lines(radius, 0));
    return held(new jolt.CapsuleShape(shaft, radius), () => capsule_lines(radius, shaft));
}

/**
 * Jolt makes a compound of one part into that part, moved and turned.
 * @type {(parts: Built[], pose: Placement) => Built | string}
 */
function combine(parts, pose) {
    const settings = new jolt.StaticCompoundShapeSettings();
    for (const {shape} of parts) settings.AddShapeShape(to_vector(pose.position), to_rotation(pose.rotation), shape, 0);
    const built = create(settings, () => parts.flatMap(part => part.lines()).map(point => out_of(pose, point)));
    return typeof built === 'string' ? built : {...built, problem: parts.find(part => part.problem)?.problem ?? ''};
}

/**
 * Takes over the reference of `built`.
 * @type {(built: Built, position: Vector, rotation: Vector) => Built}
 */
function placed(built, position, rotation) {
    if (equal(position, zero) && equal(rotation, unturned)) return built;
    const moved = /** @type {Built} */ (combine([built], {position, rotation: normalised(rotation)}));
    built.shape.Release();
    return moved;
}

/** @type {(recipe: Recipe, solid: boolean) => Jolt.ShapeSettings} */
function settings_from_points({kind, points, indices}, solid) {
    if (kind === 'convex' || solid) {
        const hull = new jolt.ConvexHullShapeSettings();
        for (const point of points) hull.mPoints.push_back(to_vector(point));
        hull.mMaxConvexRadius = convex_radius;
        return hull;
    }
    // A list of whole triangles has Jolt weld the seams, which a body would otherwise catch on.
    return briefly(new jolt.TriangleList(), triangles => {
        const corner = (/** @type {number} */ i) => to_vector(points[indices[i]]);
        for (let i = 0; i < indices.length; i += 3) {
            briefly(new jolt.Triangle(corner(i), corner(i + 1), corner(i + 2)), made => triangles.push_back(made));
        }
        return new jolt.MeshShapeSettings(triangles);
    });
}

/** @type {(recipe: Recipe, solid: boolean) => Built} */
function make_from_points(recipe, solid) {
    const built = create(settings_from_points(recipe, solid), triangle_lines);
    if (typeof built !== 'string') return built;
    const [low, high] =
        [Math.min, Math.max].map(pick => recipe.points.reduce((a, b) => a.map((part, i) => pick(part, b[i]))));
    return {...placed(make_box(subtract(high, low)), times(add(low, high), 0.5), unturned), problem: built};
}

/** @type {(recipe: Recipe, key: string, make: () => Built) => Built} */
function cached(recipe, key, make) {
    const built = recipe.built.get(key) ?? make();
    recipe.built.set(key, built);
    return built;
}

/** @type {(recipe: Recipe, scale: Vector, solid: boolean) => Built} */
function make_in_place(recipe, scale, solid) {
    const size = multiply(recipe.size, scale).map(Math.abs);
    if (recipe.kind === 'box') return make_box(size);
    if (recipe.kind === 'sphere') return make_capsule(Math.max(...size), 0);
    if (recipe.kind === 'capsule') return make_capsule(Math.max(size[0], size[2]), size[1]);
    if (recipe.kind === 'compound') {
        const whole =
            combine(recipe.parts.map(part => shape_of(part, scale, solid)), {position: zero, rotation: unturned});
        return typeof whole === 'string' ? {...make_box(size), problem: whole} : whole;
    }
    // A hull or a mesh is costly, so all scales share one.
    const {shape, lines, problem} = cached(recipe, `unscaled ${solid}`, () => make_from_points(recipe, solid));
    if (equal(scale, one)) return held(shape, lines, problem);
    const valid = from_vector(shape.MakeScaleValid(to_vector(scale)));
    return held(new jolt.ScaledShape(shape, to_vector(valid)), () => lines().map(end => multiply(end, valid)), problem);
}

/**
 * A `solid` one has hulls in place of meshes. It lasts until the next call, or for as long as a body has it.
 * @type {(recipe: Recipe, scale: Vector, solid: boolean) => Built}
 */
export function shape_of(recipe, scale, solid) {
    solid &&= recipe.kind === 'mesh' || recipe.kind === 'compound';
    if (recipe.built.size > most_scales_kept) release(recipe, key => !key.startsWith('unscaled'));
    return cached(recipe, `${scale} ${solid}`, () => {
        const {position, rotation} = recipe.pose;
        // The outer scale along the axes of a turned shape. Shear is dropped.
        const along = (/** @type {Vector} */ axis) => length(multiply(scale, turned(normalised(rotation), axis)));
        const inner = equal(rotation, unturned) ? scale : [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(along);
        return placed(make_in_place(recipe, inner, solid), multiply(position, scale), rotation);
    });
}

/** @type {(recipe: Recipe, which?: (key: string) => boolean) => void} */
export function release(recipe, which = () => true) {
    for (const [key, built] of recipe.built) {
        if (!which(key)) continue;
        built.shape.Release();
        recipe.built.delete(key);
    }
    for (const part of recipe.parts) release(part, which);
}
