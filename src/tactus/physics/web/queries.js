import {add, length, normalised, one, out_of, times, up} from './geometry.js';
import {all, from_vector, implement, jolt, slot_of_id, to_point, to_rotation, to_vector} from './jolt.js';
import {shape_of} from './shapes.js';

/** @import Jolt from 'jolt-physics' */
/** @import {Placement, Vector} from './geometry.js' */
/** @import {Recipe} from './shapes.js' */
/** @import {World} from './world.js' */

/** @typedef {{layers: number, ignored: number, sensors: boolean}} Filter */
/** @typedef {{slot: number, fraction: number, point: Vector, normal: Vector}} Hit */

/** @type {(world: World, filter: Filter) => Jolt.BodyFilter} */
const wanted_by = (world, filter) => implement(new jolt.BodyFilterJS(), {
    ShouldCollide: id => {
        const {slot, is, sensor} = world.at(slot_of_id(id)).description;
        return slot !== filter.ignored && (is & filter.layers) !== 0 && (filter.sensors || !sensor);
    },
    ShouldCollideLocked: () => true,
});

/** Jolt's own collectors keep the first of equal hits, and the order of bodies depends on the broad phase's history. */
class Nearest {
    /** @type {Hit | undefined} */ hit;
    /** @type {number[]} */ rank = [Infinity];

    /**
     * @param {Jolt.CastRayCollector | Jolt.CastShapeCollector} collector
     * @param {number[]} rank The fraction, the slot, and whatever else tells hits apart.
     * @param {() => {point: Vector, normal: Vector}} place
     */
    offer(collector, rank, place) {
        const differing = rank.findIndex((part, i) => part !== this.rank[i]);
        if (differing < 0 || rank[differing] > this.rank[differing]) return;
        this.rank = rank;
        this.hit = {fraction: rank[0], slot: rank[1], ...place()};
        collector.UpdateEarlyOutFraction(Math.min(collector.GetEarlyOutFraction(), rank[0] * 1.001 + 1e-5));
    }
}

/** @type {(shape: Jolt.Shape, pose: Placement) => Jolt.RMat44} */
const centre_of_mass_at = (shape, pose) => jolt.RMat44.prototype.sRotationTranslation(
    to_rotation(pose.rotation), to_point(out_of(pose, from_vector(shape.GetCenterOfMass()))));

/** @type {(world: World, origin: Vector, path: Vector, filter: Filter) => Hit | undefined} */
export function cast_ray(world, origin, path, filter) {
    const ray = new jolt.RRayCast(to_point(origin), to_vector(path)), settings = new jolt.RayCastSettings();
    settings.mTreatConvexAsSolid = false;  // a shot from inside its owner does not hit the owner
    const nearest = new Nearest(), wanted = wanted_by(world, filter), collector = new jolt.CastRayCollectorJS();
    const AddHit = (/** @type {number} */ address) => {
        const {mFraction, mBodyID, mSubShapeID2} = jolt.wrapPointer(address, jolt.RayCastResult);
        nearest.offer(collector, [mFraction, mBodyID.GetIndex(), mSubShapeID2.GetValue()], () => {
            const point = add(origin, times(path, mFraction)), {body} = world.at(mBodyID.GetIndex());
            return {point, normal: from_vector(body.GetWorldSpaceSurfaceNormal(mSubShapeID2, to_point(point)))};
        });
    };
    implement(collector, {AddHit}, ['Reset', 'OnBody']);
    world.system.GetNarrowPhaseQueryNoLock().CastRay(
        ray, settings, collector, all.trees, all.layers, wanted, all.shapes);
    [ray, settings, wanted, collector].forEach(jolt.destroy);
    return nearest.hit;
}

/** @type {(world: World, recipe: Recipe, pose: Placement, path: Vector, filter: Filter) => Hit | undefined} */
export function cast_shape(world, recipe, pose, path, filter) {
    const {shape} = shape_of(recipe, one, true), settings = new jolt.ShapeCastSettings();
    settings.mReturnDeepestPoint = true;
    const cast = new jolt.RShapeCast(shape, to_vector(one), centre_of_mass_at(shape, pose), to_vector(path));
    const nearest = new Nearest(), wanted = wanted_by(world, filter), collector = new jolt.CastShapeCollectorJS();
    const AddHit = (/** @type {number} */ address) => {
        const hit = jolt.wrapPointer(address, jolt.ShapeCastResult), axis = from_vector(hit.mPenetrationAxis);
        const rank = [hit.mFraction, hit.mBodyID2.GetIndex(), hit.mSubShapeID2.GetValue(), hit.mSubShapeID1.GetValue()];
        const normal = length(axis) > 0 ? times(normalised(axis), -1) : up;
        nearest.offer(collector, rank, () => ({point: add(pose.position, from_vector(hit.mContactPointOn2)), normal}));
    };
    implement(collector, {AddHit}, ['Reset', 'OnBody']);
    world.system.GetNarrowPhaseQueryNoLock().CastShape(
        cast, settings, to_point(pose.position), collector, all.trees, all.layers, wanted, all.shapes);
    [cast, settings, wanted, collector].forEach(jolt.destroy);
    return nearest.hit;
}

/** @type {(world: World, recipe: Recipe, pose: Placement, filter: Filter) => Set<number>} */
export function overlap(world, recipe, pose, filter) {
    const {shape} = shape_of(recipe, one, true), found = /** @type {Set<number>} */ (new Set());
    const AddHit = (/** @type {number} */ address) =>
        void found.add(jolt.wrapPointer(address, jolt.CollideShapeResult).mBodyID2.GetIndex());
    const collector = implement(new jolt.CollideShapeCollectorJS(), {AddHit}, ['Reset', 'OnBody']);
    const settings = new jolt.CollideShapeSettings(), wanted = wanted_by(world, filter);
    settings.mBackFaceMode = jolt.EBackFaceMode_CollideWithBackFaces;
    world.system.GetNarrowPhaseQueryNoLock().CollideShape(
        shape, to_vector(one), centre_of_mass_at(shape, pose), settings, to_point(pose.position), collector, all.trees,
        all.layers, wanted, all.shapes);
    [settings, wanted, collector].forEach(jolt.destroy);
    return found;
}
