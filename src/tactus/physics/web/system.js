// One of Jolt's PhysicsSystems: its callbacks, its step and its saved state.
import {briefly, copy_floats, implement, jolt, program, slot_in} from './jolt.js';

/** @import Jolt from 'jolt-physics' */
/** @import {Callback, Calls, Message} from './message.js' */

/** @typedef {Record<string, (system: System, message: Message) => void>} SystemCalls */

/** As script_system.cpp numbers them. */
const tree_of = 0, meets_tree = 1, meets_layer = 2, may_touch = 3, added = 4, persisted = 5, parted = 6;

/** @type {Map<number, System>} */
const systems = new Map();
/** The address of the one that the game is being told of. */
let current_manifold = 0;
const manifold = () => jolt.wrapPointer(current_manifold, jolt.ContactManifold);

export class System {
    /** By slot. */
    /** @type {Jolt.Body[]} */ bodies = [];
    /** @type {Jolt.BodyID[]} */ ids = [];
    /** @type {Jolt.TwoBodyConstraint[]} */ constraints = [];
    /** By the body's address. */
    /** @type {Map<number, number>} */ slots = new Map();
    contacts_in_step = 0;

    /** @param {Message} message */
    constructor(message) {
        const tell = message.callback(), settings = new jolt.JoltSettings();
        settings.mMaxBodies = message.number();
        settings.mMaxBodyPairs = message.number();
        settings.mMaxContactConstraints = message.number();
        const trees = message.number();
        // The interface takes these three over.
        settings.mBroadPhaseLayerInterface = implement(
            new jolt.BroadPhaseLayerInterfaceJS(),
            {GetNumBroadPhaseLayers: () => trees, GetBPLayer: layer => tell(tree_of, layer)});
        settings.mObjectVsBroadPhaseLayerFilter = implement(
            new jolt.ObjectVsBroadPhaseLayerFilterJS(),
            {ShouldCollide: (layer, tree) => tell(meets_tree, layer, jolt.HEAPU8[tree]) !== 0});
        settings.mObjectLayerPairFilter = implement(
            new jolt.ObjectLayerPairFilterJS(), {ShouldCollide: (one, other) => tell(meets_layer, one, other) !== 0});
        this.jolt = briefly(settings, () => new jolt.JoltInterface(settings));
        this.physics = this.jolt.GetPhysicsSystem();
        this.access = this.physics.GetBodyInterfaceNoLock();
        this.queries = this.physics.GetNarrowPhaseQueryNoLock();
        this.id_list = new jolt.ArrayBodyID();
        this.active = new jolt.BodyIDVector();
        this.part = new jolt.SubShapeID();
        this.listener = this.contact_listener(tell);

        const tuning = this.physics.GetPhysicsSettings();
        tuning.mPenetrationSlop = message.number();
        tuning.mMinVelocityForRestitution = message.number();
        this.physics.SetPhysicsSettings(tuning);
        if (message.flag()) this.physics.SetContactListener(this.listener);
    }

    /** @param {Callback} tell */
    contact_listener(tell) {
        /** @type {(event: number, first: number, second: number) => boolean} */
        const ask = (event, first, second) => tell(event, this.slots.get(first), this.slots.get(second)) !== 0;
        /** @type {(event: number) => Jolt.ContactListenerJS['OnContactAdded']} */
        const touching = event => (first, second, address, settings) => {
            ++this.contacts_in_step;
            current_manifold = address;
            if (!ask(event, first, second)) jolt.wrapPointer(settings, jolt.ContactSettings).mIsSensor = true;
        };
        return implement(new jolt.ContactListenerJS(), {
            OnContactValidate: (first, second) => ask(may_touch, first, second) ?
                jolt.ValidateResult_AcceptAllContactsForThisBodyPair :
                jolt.ValidateResult_RejectAllContactsForThisBodyPair,
            OnContactAdded: touching(added),
            OnContactPersisted: touching(persisted),
            OnContactRemoved: address => {
                const pair = jolt.wrapPointer(address, jolt.SubShapeIDPair);
                tell(parted, pair.GetBody1ID().GetIndex(), pair.GetBody2ID().GetIndex());
            },
        });
    }

    /**
     * @param {number} id
     * @param {Jolt.Body} body
     */
    enter(id, body) {
        this.bodies[slot_in(id)] = body;
        this.ids[slot_in(id)] = body.GetID();
        this.slots.set(jolt.getPointer(body), slot_in(id));
    }
}

/**
 * For calls whose first argument is a system.
 * @type {(calls: SystemCalls) => Calls}
 */
export const with_system = calls => Object.fromEntries(Object.entries(calls).map(
    ([name, call]) => [name, message => call(/** @type {System} */ (systems.get(message.number())), message)]));

/** @type {(functions: Partial<Jolt.StateRecorderJS>) => Jolt.StateRecorderJS} */
const recorder = functions => implement(
    new jolt.StateRecorderJS(), {IsEOF: () => false, IsFailed: () => false, ...functions}, ['ReadBytes', 'WriteBytes']);

/**
 * Offers the game all that `write` writes, to Jolt's recorder or byte by byte.
 * @type {(message: Message, write: (tape: Jolt.StateRecorderJS, put: (byte: number) => void) => void) => void}
 */
function offer_state(message, write) {
    let bytes = new Uint8Array(4096), length = 0;
    const put = (/** @type {number} */ byte) => {
        if (length === bytes.length) {
            const longer = new Uint8Array(2 * length);
            longer.set(bytes);
            bytes = longer;
        }
        bytes[length++] = byte;
    };
    /** @type {(address: number, size: number) => void} */
    const WriteBytes = (address, size) => {
        for (let i = 0; i < size; ++i) put(jolt.HEAPU8[address + i]);
    };
    briefly(recorder({WriteBytes}), tape => write(tape, put));
    message.offer(bytes.subarray(0, length), 1);
}

/** @type {Calls} */
export const system_calls = {
    create_system: message => void systems.set(message.number(), new System(message)),
    destroy_system(message) {
        const id = message.number(), system = /** @type {System} */ (systems.get(id));
        [system.jolt, system.id_list, system.active, system.part, system.listener].forEach(jolt.destroy);
        systems.delete(id);
    },

    manifold_normal: message => message.put_vector(manifold().mWorldSpaceNormal),
    manifold_depth: message => message.put(manifold().mPenetrationDepth),
    manifold_origin: message => message.put_vector(manifold().mBaseOffset),
    manifold_points(message) {
        const points = message.flag() ? manifold().mRelativeContactPointsOn1 : manifold().mRelativeContactPointsOn2;
        const to = message.number() / 4, count = points.size();
        for (let i = 0; i < count; ++i) copy_floats(points.at(i), to + 3 * i);
        message.put(count);
    },

    ...with_system({
        set_gravity: ({physics}, message) => physics.SetGravity(message.vector()),

        step(system, message) {
            system.contacts_in_step = 0;
            system.jolt.Step(message.number(), 1);
            message.put(system.contacts_in_step);
        },

        save_bodies({bodies}, message) {
            const ids = message.words();
            offer_state(message, (tape, put) => {
                for (const id of ids) {
                    const body = bodies[slot_in(id)];
                    for (let shift = 0; shift < 32; shift += 8) put(id >>> shift);
                    put(Number(body.IsActive()));
                    body.SaveState(tape);
                }
            });
        },
        save({physics}, message) {
            const parts = jolt.EStateRecorderState_Global | jolt.EStateRecorderState_Contacts |
                jolt.EStateRecorderState_Constraints;
            offer_state(message, tape => physics.SaveState(tape, parts));
        },
        restore({physics}, message) {
            let from = message.number();
            /** @type {(address: number, size: number) => void} */
            const ReadBytes = (address, size) => {
                for (let i = 0; i < size; ++i) jolt.HEAPU8[address + i] = program.HEAPU8[from++];
            };
            message.put(briefly(recorder({ReadBytes}), tape => physics.RestoreState(tape)));
        },
    }),
};
