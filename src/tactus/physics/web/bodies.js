import {briefly, copy_floats, jolt, program} from './jolt.js';

/** @import Jolt from 'jolt-physics' */
/** @import {Message} from './message.js' */
/** @import {System, SystemCalls} from './system.js' */

/** In a BodyState. */
const state_words = 15;

/** @type {(system: System, message: Message) => [Jolt.BodyIDMemRef, number]} */
function ids_in({id_list}, message) {
    const ids = message.words();
    id_list.resize(ids.length);
    const first = id_list.data();
    jolt.HEAPU32.set(ids, jolt.getPointer(first) / 4);
    return [first, ids.length];
}

/** @type {(settings: Jolt.BodyCreationSettings, shape: Jolt.Shape, message: Message) => void} */
function fill_in(settings, shape, message) {
    settings.mFriction = message.number();
    settings.mRestitution = message.number();
    settings.mGravityFactor = message.number();
    settings.mLinearDamping = message.number();
    settings.mAngularDamping = message.number();
    settings.mMaxLinearVelocity = message.number();
    settings.mMaxAngularVelocity = message.number();
    settings.mIsSensor = message.flag();
    settings.mAllowSleeping = message.flag();
    if (message.flag()) settings.mMotionQuality = jolt.EMotionQuality_LinearCast;
    if (message.flag()) {
        settings.mAllowedDOFs =
            jolt.EAllowedDOFs_TranslationX | jolt.EAllowedDOFs_TranslationY | jolt.EAllowedDOFs_TranslationZ;
    }
    settings.mEnhancedInternalEdgeRemoval = message.flag();

    settings.mOverrideMassProperties = jolt.EOverrideMassProperties_MassAndInertiaProvided;
    const inertia_box = message.vector();
    if (inertia_box.GetX() === 0) {
        settings.mMassPropertiesOverride = shape.GetMassProperties();
    } else {
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(inertia_box, 1);
    }
    settings.mMassPropertiesOverride.ScaleToMass(message.number());
}

/** @type {SystemCalls} */
export const body_calls = {
    create_body(system, message) {
        const motions = [jolt.EMotionType_Static, jolt.EMotionType_Kinematic, jolt.EMotionType_Dynamic];
        const id = message.number(), shape = message.shape();
        const settings = new jolt.BodyCreationSettings(
            shape, message.point(), message.rotation(), motions[message.number()], message.number());
        fill_in(settings, shape, message);
        const body = briefly(new jolt.BodyID(id), wanted => system.access.CreateBodyWithID(wanted, settings));
        jolt.destroy(settings);
        if (body.IsDynamic()) body.GetMotionProperties().ScaleToMass(message.number());
        system.enter(id, body);
    },

    create_placeholder({access}, message) {
        briefly(new jolt.BodyCreationSettings(), settings => {
            settings.SetShape(new jolt.EmptyShape());
            settings.mMotionType = jolt.EMotionType_Static;
            message.put(access.CreateBody(settings).GetID().GetIndexAndSequenceNumber());
        });
    },

    add_bodies(system, message) {
        const {access} = system, ids = ids_in(system, message);
        access.AddBodiesFinalize(...ids, access.AddBodiesPrepare(...ids), jolt.EActivation_DontActivate);
    },
    remove_bodies: (system, message) => system.access.RemoveBodies(...ids_in(system, message)),
    destroy_bodies: (system, message) => system.access.DestroyBodies(...ids_in(system, message)),
    activate: (system, message) => system.access.ActivateBodies(...ids_in(system, message)),
    deactivate: ({access, ids}, message) => access.DeactivateBody(ids[message.number()]),
    allow_sleeping: ({bodies}, message) => bodies[message.number()].SetAllowSleeping(message.flag()),
    reset_sleep_timer: ({bodies}, message) => bodies[message.number()].ResetSleepTimer(),
    invalidate_contacts: ({access, ids}, message) => access.InvalidateContactCache(ids[message.number()]),

    place: ({access, ids}, message) => access.SetPositionAndRotation(
        ids[message.number()], message.point(), message.rotation(),
        message.flag() ? jolt.EActivation_Activate : jolt.EActivation_DontActivate),
    move_kinematic: ({access, ids}, message) =>
        access.MoveKinematic(ids[message.number()], message.point(), message.rotation(), message.number()),
    set_velocity({bodies}, message) {
        const body = bodies[message.number()];
        body.SetLinearVelocityClamped(message.vector());
        body.SetAngularVelocityClamped(message.vector());
    },
    add_force: ({access, ids}, message) =>
        access.AddForceAndTorque(ids[message.number()], message.vector(), message.vector(), jolt.EActivation_Activate),
    add_force_at: ({access, ids}, message) =>
        access.AddForce(ids[message.number()], message.vector(), message.point(), jolt.EActivation_Activate),
    add_impulse({access, ids}, message) {
        const id = ids[message.number()];
        access.AddImpulse(id, message.vector());
        access.AddAngularImpulse(id, message.vector());
    },
    add_impulse_at: ({access, ids}, message) =>
        access.AddImpulse(ids[message.number()], message.vector(), message.point()),

    read({bodies}, message) {
        const first = message.number() / 4, end = first + message.number() * state_words;
        for (let at = first; at < end; at += state_words) {
            const body = bodies[program.HEAPU32[at]];
            copy_floats(body.GetPosition(), at + 1);
            copy_floats(body.GetRotation(), at + 4, 4);
            copy_floats(body.GetLinearVelocity(), at + 8);
            copy_floats(body.GetAngularVelocity(), at + 11);
            program.HEAPU32[at + 14] = Number(!body.IsActive());
        }
    },
    is_active: ({bodies}, message) => message.put(bodies[message.number()].IsActive()),
    bounds: ({bodies}, message) => message.put_bounds(bodies[message.number()].GetWorldSpaceBounds()),
    point_velocity: ({access, ids}, message) =>
        message.put_vector(access.GetPointVelocity(ids[message.number()], message.point())),
    surface_normal({bodies, part}, message) {
        const body = bodies[message.number()];
        part.SetValue(message.number());
        message.put_vector(body.GetWorldSpaceSurfaceNormal(part, message.point()));
    },
    list_active({physics, active}, message) {
        physics.GetActiveBodies(jolt.EBodyType_RigidBody, active);
        const first = active.empty() ? 0 : jolt.getPointer(active.at(0));
        message.offer(jolt.HEAPU8.subarray(first, first + 4 * active.size()), 4);
    },
};
