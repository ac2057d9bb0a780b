import {briefly, copy_floats, implement, jolt, program, slot_of_id} from './jolt.js';

/** @import Jolt from 'jolt-physics' */
/** @import {Callback, Message} from './message.js' */
/** @import {SystemCalls} from './system.js' */

/** Those of the query that is running. No callback starts another. */
let /** @type {Callback} */ tell, hit_at = 0;

/** @param {Message} message */
function begin(message) {
    tell = message.callback();
    hit_at = message.number() / 4;
}

/**
 * Writes a QueryHit, and returns what the game makes of it.
 * @type {(id: Jolt.BodyID, part: Jolt.SubShapeID, fraction: number) => number}
 */
function report(id, part, fraction) {
    program.HEAPU32[hit_at] = id.GetIndex();
    program.HEAPU32[hit_at + 1] = part.GetValue();
    program.HEAPF32[hit_at + 3] = fraction;
    return tell(1);
}

/** @type {(hit: Jolt.CollideShapeResult, fraction: number) => number} */
function report_contact(hit, fraction) {
    program.HEAPU32[hit_at + 2] = hit.mSubShapeID1.GetValue();
    program.HEAPF32[hit_at + 4] = hit.mPenetrationDepth;
    copy_floats(hit.mContactPointOn2, hit_at + 5);
    copy_floats(hit.mPenetrationAxis, hit_at + 8);
    return report(hit.mBodyID2, hit.mSubShapeID2, fraction);
}

/** @type {(collector: Jolt.CastRayCollector | Jolt.CastShapeCollector, fraction: number) => void} */
function stop_beyond(collector, fraction) {
    if (fraction < collector.GetEarlyOutFraction()) collector.UpdateEarlyOutFraction(fraction);
}

/** @type {(back_faces: boolean) => Jolt.EBackFaceMode} */
const back_face_mode = back_faces =>
    back_faces ? jolt.EBackFaceMode_CollideWithBackFaces : jolt.EBackFaceMode_IgnoreBackFaces;

/** @param {Message} message */
function probe_in(message) {
    const shape = message.shape(), position = message.point(), rotation = message.rotation();
    const transform = jolt.RMat44.prototype.sRotationTranslation(rotation, position);
    const back_faces = back_face_mode(message.flag()), exact = message.flag();
    const edges = exact ? jolt.EActiveEdgeMode_CollideWithAll : jolt.EActiveEdgeMode_CollideOnlyWithActive;
    return {shape, position, transform, back_faces, exact, edges};
}

/**
 * Jolt's filters, collectors and settings are made once, and serve every query.
 * @returns {SystemCalls}
 */
export function query_calls() {
    const trees = new jolt.BroadPhaseLayerFilter(), layers = new jolt.ObjectLayerFilter();
    const shapes = new jolt.ShapeFilter(), unscaled = new jolt.Vec3(1, 1, 1);
    const bodies = implement(
        new jolt.BodyFilterJS(), {ShouldCollide: id => tell(0, slot_of_id(id)) !== 0, ShouldCollideLocked: () => true});
    const ray = new jolt.RRayCast(), box = new jolt.AABox();

    const ray_settings = new jolt.RayCastSettings(), cast_settings = new jolt.ShapeCastSettings();
    const collide_settings = new jolt.CollideShapeSettings();
    ray_settings.mTreatConvexAsSolid = false;
    cast_settings.mReturnDeepestPoint = true;

    const near = implement(new jolt.CollideShapeBodyCollectorJS(), {AddHit: id => tell(slot_of_id(id))}, ['Reset']);
    const ray_hits = new jolt.CastRayCollectorJS(), cast_hits = new jolt.CastShapeCollectorJS();
    const contacts = new jolt.CollideShapeCollectorJS();
    for (const collector of [ray_hits, cast_hits, contacts]) implement(collector, {}, ['Reset', 'OnBody']);
    ray_hits.AddHit = address => {
        const hit = jolt.wrapPointer(address, jolt.RayCastResult);
        stop_beyond(ray_hits, report(hit.mBodyID, hit.mSubShapeID2, hit.mFraction));
    };
    cast_hits.AddHit = address => {
        const hit = jolt.wrapPointer(address, jolt.ShapeCastResult);
        stop_beyond(cast_hits, report_contact(hit, hit.mFraction));
    };
    contacts.AddHit = address => report_contact(jolt.wrapPointer(address, jolt.CollideShapeResult), 0);
    const whole_ray = ray_hits.GetEarlyOutFraction(), whole_cast = cast_hits.GetEarlyOutFraction();

    return {
        find_near({physics}, message) {
            tell = message.callback();
            box.mMin = message.vector();
            box.mMax = message.vector();
            physics.GetBroadPhaseQuery().CollideAABox(box, near, trees, layers);
        },

        cast_ray({queries}, message) {
            begin(message);
            ray.mOrigin = message.point();
            ray.mDirection = message.vector();
            ray_settings.mBackFaceModeTriangles = back_face_mode(message.flag());
            ray_hits.ResetEarlyOutFraction(whole_ray);
            queries.CastRay(ray, ray_settings, ray_hits, trees, layers, bodies, shapes);
        },

        cast_shape({queries}, message) {
            begin(message);
            const probe = probe_in(message);
            cast_settings.mBackFaceModeTriangles = probe.back_faces;
            cast_settings.mActiveEdgeMode = probe.edges;
            cast_settings.mUseShrunkenShapeAndConvexRadius = probe.exact;
            cast_hits.ResetEarlyOutFraction(whole_cast);
            briefly(
                new jolt.RShapeCast(probe.shape, unscaled, probe.transform, message.vector()),
                cast =>
                    queries.CastShape(cast, cast_settings, probe.position, cast_hits, trees, layers, bodies, shapes));
        },

        collide({queries}, message) {
            begin(message);
            const {shape, position, transform, back_faces, edges} = probe_in(message);
            collide_settings.mBackFaceMode = back_faces;
            collide_settings.mActiveEdgeMode = edges;
            collide_settings.mMaxSeparationDistance = message.number();
            queries.CollideShape(
                shape, unscaled, transform, collide_settings, position, contacts, trees, layers, bodies, shapes);
        },
    };
}
