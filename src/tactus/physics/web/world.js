// One simulation: its tables, what collides with what, and its contacts.
import {add, dot, subtract, times, zero} from './geometry.js';
import {briefly, from_vector, implement, jolt, slot_of_body, to_point} from './jolt.js';

/** @import {Vector} from './geometry.js' */
/** @import {BodyRecord, Move} from './bodies.js' */
/** @import {JointRecord} from './joints.js' */

/** @typedef {{is: number, hits: number, tree: number}} Layer */
/** @typedef {{first: number, second: number, gained: boolean, point: Vector, normal: Vector, speed: number}} Change */

export const no_slot = 0xffffffff;
/** The trees of the broad phase. The first three are the engine's Motion. */
export const fixed = 0, kinematic = 1, dynamic = 2, sensor = 3;

/** The package fixes a step's scratch memory at 10 MiB, of which each possible contact takes 496 bytes. */
const most_contacts = 16384;
/** And the whole of its memory at 128 MiB, which three simulations share. */
const most_body_pairs = 65536;

export class World {
    /** By slot. */
    /** @type {(BodyRecord | undefined)[]} */ bodies = [];
    /** @type {(JointRecord | undefined)[]} */ joints = [];
    /** Tell a body from earlier ones in its slot, whose contacts Jolt may still have cached. */
    /** @type {number[]} */ sequences = [];
    /** In the order of Jolt's constraints, by which a saved state names them. */
    /** @type {JointRecord[]} */ attached = [];
    /** The slots whose cached contacts the next step must not use. */
    /** @type {Set<number>} */ stale = new Set();
    /** @type {Move[]} */ moves = [];
    /** @type {Change[]} */ changes = [];
    /** @type {Layer[]} */ layers = [];
    /** @type {Map<string, number>} */ layer_numbers = new Map();
    /** Jolt's objects that end with this one. */
    /** @type {object[]} */ owned = [];
    contacts_in_step = 0;
    stepped = false;

    /**
     * @param {{max_bodies: number, max_body_pairs: number, max_contacts: number}} sizes
     * @param {boolean} debris
     */
    constructor(sizes, debris) {
        this.debris = debris;
        this.max_contacts = Math.min(sizes.max_contacts, most_contacts);
        const settings = new jolt.JoltSettings();
        settings.mMaxBodies = sizes.max_bodies;
        settings.mMaxBodyPairs = Math.min(sizes.max_body_pairs, most_body_pairs);
        settings.mMaxContactConstraints = this.max_contacts;
        // The interface takes these three over.
        settings.mBroadPhaseLayerInterface = implement(
            new jolt.BroadPhaseLayerInterfaceJS(),
            {GetNumBroadPhaseLayers: () => sensor + 1, GetBPLayer: layer => this.layers[layer].tree});
        settings.mObjectVsBroadPhaseLayerFilter = implement(
            new jolt.ObjectVsBroadPhaseLayerFilterJS(),
            {ShouldCollide: (layer, tree) => this.trees_meet(this.layers[layer].tree, jolt.HEAPU8[tree])});
        settings.mObjectLayerPairFilter = implement(
            new jolt.ObjectLayerPairFilterJS(), {ShouldCollide: (a, b) => layers_meet(this.layers[a], this.layers[b])});
        this.jolt = briefly(settings, () => new jolt.JoltInterface(settings));
        this.system = this.jolt.GetPhysicsSystem();
        this.access = this.system.GetBodyInterfaceNoLock();
        this.ids = this.own(new jolt.ArrayBodyID());
        this.active = this.own(new jolt.BodyIDVector());

        const tuning = this.system.GetPhysicsSettings();
        tuning.mPenetrationSlop = 0.005;
        this.system.SetPhysicsSettings(tuning);
        if (!debris) this.system.SetContactListener(this.own(this.contact_listener()));
    }

    destroy() {
        for (const record of this.bodies) record?.walker?.controller.Release();
        for (const object of [this.jolt, ...this.owned]) jolt.destroy(object);
    }

    /**
     * @template {object} T
     * @param {T} object
     */
    own(object) {
        this.owned.push(object);
        return object;
    }

    /** @param {number} slot */
    at(slot) {
        return /** @type {BodyRecord} */ (this.bodies[slot]);
    }

    /**
     * Jolt gives a body 16 bits to filter by. They number the combinations of layers and motion that are in use.
     * @param {Layer} layer
     */
    number_of(layer) {
        const key = `${layer.is} ${layer.hits} ${layer.tree}`;
        const number = this.layer_numbers.get(key) ?? this.layers.push(layer) - 1;
        if (number >= 0xffff) throw new Error('physics has run out of combinations of Layers');
        this.layer_numbers.set(key, number);
        return number;
    }

    /**
     * @param {number} one
     * @param {number} other
     */
    trees_meet(one, other) {
        if (one === dynamic && other === dynamic) return !this.debris;
        return one === dynamic || other === dynamic ||
            (Math.min(one, other) === kinematic && Math.max(one, other) === sensor);
    }

    /**
     * @param {number} slot
     * @param {Vector} point
     */
    velocity_at(slot, point) {
        return from_vector(this.access.GetPointVelocity(this.at(slot).id, to_point(point)));
    }

    /**
     * @param {number} one
     * @param {number} other
     * @param {{point: Vector, normal: Vector, speed: number}} [gain] Its normal points from `one` to `other`.
     */
    note_contact(one, other, gain) {
        this.changes.push({
            first: Math.min(one, other),
            second: Math.max(one, other),
            gained: gain !== undefined,
            point: gain?.point ?? zero,
            normal: gain ? times(gain.normal, one < other ? 1 : -1) : zero,
            speed: Math.max(0, gain?.speed ?? 0),
        });
    }

    /**
     * @param {BodyRecord} one
     * @param {BodyRecord} other
     */
    may_touch(one, other) {
        const [a, b] = [one.description, other.description];
        if (a.family !== 0 && a.family === b.family && !(a.motion === dynamic && b.motion === dynamic)) return false;
        return !one.joints.some(
            ({description: joint}) => !joint.collide && (joint.first === b.slot || joint.second === b.slot));
    }

    contact_listener() {
        return implement(new jolt.ContactListenerJS(), {
            OnContactValidate: (first, second) =>
                this.may_touch(this.at(slot_of_body(first)), this.at(slot_of_body(second))) ?
                jolt.ValidateResult_AcceptAllContactsForThisBodyPair :
                jolt.ValidateResult_RejectAllContactsForThisBodyPair,
            OnContactAdded: (first, second, address) => {
                ++this.contacts_in_step;
                const manifold = jolt.wrapPointer(address, jolt.ContactManifold);
                const points = manifold.mRelativeContactPointsOn1;
                const sum = Array.from({length: points.size()}, (_, i) => from_vector(points.at(i))).reduce(add);
                const point = add(from_vector(manifold.mBaseOffset), times(sum, 1 / points.size()));
                const normal = from_vector(manifold.mWorldSpaceNormal);
                const one = slot_of_body(first), other = slot_of_body(second);
                const speed = dot(subtract(this.velocity_at(one, point), this.velocity_at(other, point)), normal);
                this.note_contact(one, other, {point, normal, speed});
            },
            OnContactPersisted: () => void ++this.contacts_in_step,
            OnContactRemoved: address => {
                const pair = jolt.wrapPointer(address, jolt.SubShapeIDPair);
                this.note_contact(pair.GetBody1ID().GetIndex(), pair.GetBody2ID().GetIndex());
            },
        });
    }
}

/** @type {(one: Layer, other: Layer) => boolean} */
export const layers_meet = (one, other) => (one.hits & other.is) !== 0 && (other.hits & one.is) !== 0;
