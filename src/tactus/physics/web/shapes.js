import {briefly, jolt, program, spare_rotation, spare_vector} from './jolt.js';

/** @import Jolt from 'jolt-physics' */
/** @import {Calls, Message} from './message.js' */

/** @type {(message: Message, shape: Jolt.Shape) => void} */
function hand_over(message, shape) {
    shape.AddRef();
    message.put(jolt.getPointer(shape));
}

/**
 * Destroys the settings. The message ends in room for an error.
 * @type {(message: Message, settings: Jolt.ShapeSettings) => void}
 */
function create(message, settings) {
    const why = new Uint8Array(program.HEAPU8.buffer, message.number(), message.number());
    const result = briefly(settings, () => settings.Create());
    if (result.IsValid()) {
        hand_over(message, result.Get());
    } else {
        why.set(new TextEncoder().encode(result.GetError().c_str()).subarray(0, why.length));
        message.put(0);
    }
    result.Clear();
}

/** @type {(message: Message) => {count: number, at: (index: number) => Jolt.Vec3}} */
function points_in(message) {
    const first = message.number() / 4, floats = program.HEAPF32;
    const at = (/** @type {number} */ index) => {
        const point = spare_vector(), x = first + 3 * index;
        point.Set(floats[x], floats[x + 1], floats[x + 2]);
        return point;
    };
    return {count: message.number(), at};
}

/** @type {Calls} */
export const shape_calls = {
    make_box: message => hand_over(message, new jolt.BoxShape(message.vector(), message.number())),
    make_sphere: message => hand_over(message, new jolt.SphereShape(message.number())),
    make_capsule: message => hand_over(message, new jolt.CapsuleShape(message.number(), message.number())),

    make_hull(message) {
        const {count, at} = points_in(message), hull = new jolt.ConvexHullShapeSettings();
        for (let i = 0; i < count; ++i) hull.mPoints.push_back(at(i));
        hull.mMaxConvexRadius = message.number();
        hull.mHullTolerance = message.number();
        create(message, hull);
    },

    make_mesh(message) {
        const {count, at} = points_in(message), triangles = new jolt.TriangleList();
        for (let i = 0; i < count; i += 3) {
            briefly(new jolt.Triangle(at(i), at(i + 1), at(i + 2)), made => triangles.push_back(made));
        }
        create(message, briefly(triangles, () => new jolt.MeshShapeSettings(triangles)));
    },

    make_scaled(message) {
        const shape = message.shape();
        hand_over(message, new jolt.ScaledShape(shape, shape.MakeScaleValid(message.vector())));
    },

    make_compound(message) {
        const parts = message.words(), position = message.vector(), rotation = message.rotation();
        const compound = new jolt.StaticCompoundShapeSettings();
        for (const part of parts) compound.AddShapeShape(position, rotation, jolt.wrapPointer(part, jolt.Shape), 0);
        create(message, compound);
    },

    release_shape(message) {
        const shape = message.shape();
        if (jolt.getPointer(shape) !== 0) shape.Release();
    },

    measure(message) {
        const shape = message.shape();
        message.put_vector(shape.GetCenterOfMass());
        message.put_bounds(shape.GetLocalBounds());
        message.put(shape.GetVolume());
    },

    triangles_of(message) {
        const shape = message.shape(), unturned = spare_rotation(), unscaled = spare_vector();
        unturned.Set(0, 0, 0, 1);
        unscaled.Set(1, 1, 1);
        const everywhere = jolt.AABox.prototype.sBiggest();
        briefly(new jolt.ShapeGetTriangles(shape, everywhere, shape.GetCenterOfMass(), unturned, unscaled), all => {
            const first = all.GetVerticesData();
            message.offer(jolt.HEAPU8.slice(first, first + all.GetVerticesSize()), 12);
        });
    },
};
