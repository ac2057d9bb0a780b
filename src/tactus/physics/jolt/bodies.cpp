#include <tactus/physics/detail/slot_pool.hpp>
#include <tactus/physics/jolt/system.hpp>
//
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>

namespace tactus::physics::jolt {

static_assert(JPH::BodyID::cSequenceNumberShift == slot_bits && JPH::BodyID::cInvalidBodyID == no_body);

void NativeSystem::create_body(const BodySettings& settings) {
    constexpr JPH::EMotionType motions[] = {JPH::EMotionType::Static, JPH::EMotionType::Kinematic,
                                            JPH::EMotionType::Dynamic};
    JPH::BodyCreationSettings made(settings.shape->shape, to_jolt(settings.pose.position),
                                   to_jolt(settings.pose.rotation), motions[static_cast<int>(settings.motion)],
                                   settings.layer);
    made.mFriction = settings.friction;
    made.mRestitution = settings.restitution;
    made.mGravityFactor = settings.gravity_scale;
    made.mLinearDamping = settings.damping;
    made.mAngularDamping = settings.angular_damping;
    made.mMaxLinearVelocity = settings.max_speed;
    made.mMaxAngularVelocity = settings.max_spin;
    made.mIsSensor = settings.sensor;
    made.mAllowSleeping = settings.can_sleep;
    if (settings.swept) made.mMotionQuality = JPH::EMotionQuality::LinearCast;
    using enum JPH::EAllowedDOFs;
    if (settings.locked_rotation) made.mAllowedDOFs = TranslationX | TranslationY | TranslationZ;
    made.mEnhancedInternalEdgeRemoval = settings.remove_internal_edges;

    made.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    if (settings.inertia_box == Vec3{0}) {
        made.mMassPropertiesOverride = settings.shape->shape->GetMassProperties();
    } else {
        made.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(to_jolt(settings.inertia_box), 1);
    }
    made.mMassPropertiesOverride.ScaleToMass(settings.initial_mass);
    JPH::Body* body = access().CreateBodyWithID(JPH::BodyID(settings.id), made);
    if (settings.motion == Motion::dynamic) body->GetMotionProperties()->ScaleToMass(settings.mass);
    grown_to(bodies_, slot_in(settings.id)) = body;
}

BodyId NativeSystem::create_placeholder() {
    const JPH::BodyCreationSettings empty(new JPH::EmptyShape, JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                          JPH::EMotionType::Static, 0);
    return access().CreateBody(empty)->GetID().GetIndexAndSequenceNumber();
}

JPH::BodyID* NativeSystem::copy_of(std::span<const BodyId> ids) {
    ids_.clear();
    for (const BodyId id : ids) ids_.emplace_back(id);
    return ids_.data();
}

void NativeSystem::add_bodies(std::span<const BodyId> ids) {
    JPH::BodyID* copy = copy_of(ids);
    const int count = static_cast<int>(ids.size());
    access().AddBodiesFinalize(copy, count, access().AddBodiesPrepare(copy, count), JPH::EActivation::DontActivate);
}

void NativeSystem::remove_bodies(std::span<const BodyId> ids) {
    access().RemoveBodies(copy_of(ids), static_cast<int>(ids.size()));
}

void NativeSystem::destroy_bodies(std::span<const BodyId> ids) {
    access().DestroyBodies(copy_of(ids), static_cast<int>(ids.size()));
}

void NativeSystem::activate(std::span<const BodyId> ids) {
    access().ActivateBodies(copy_of(ids), static_cast<int>(ids.size()));
}

void NativeSystem::deactivate(Slot slot) { access().DeactivateBody(id_of(slot)); }
void NativeSystem::allow_sleeping(Slot slot, bool allowed) { bodies_[slot]->SetAllowSleeping(allowed); }
void NativeSystem::reset_sleep_timer(Slot slot) { bodies_[slot]->ResetSleepTimer(); }
void NativeSystem::invalidate_contacts(Slot slot) { access().InvalidateContactCache(id_of(slot)); }

void NativeSystem::place(Slot slot, const Placement& pose, bool activate) {
    access().SetPositionAndRotation(id_of(slot), to_jolt(pose.position), to_jolt(pose.rotation),
                                    activate ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
}

void NativeSystem::move_kinematic(Slot slot, const Placement& target, float seconds) {
    access().MoveKinematic(id_of(slot), to_jolt(target.position), to_jolt(target.rotation), seconds);
}

void NativeSystem::set_velocity(Slot slot, Vec3 linear, Vec3 angular) {
    bodies_[slot]->SetLinearVelocityClamped(to_jolt(linear));
    bodies_[slot]->SetAngularVelocityClamped(to_jolt(angular));
}

void NativeSystem::add_force(Slot slot, Vec3 force, Vec3 torque) {
    access().AddForceAndTorque(id_of(slot), to_jolt(force), to_jolt(torque));
}

void NativeSystem::add_force_at(Slot slot, Vec3 force, Vec3 point) {
    access().AddForce(id_of(slot), to_jolt(force), to_jolt(point));
}

void NativeSystem::add_impulse(Slot slot, Vec3 linear, Vec3 angular) {
    access().AddImpulse(id_of(slot), to_jolt(linear));
    access().AddAngularImpulse(id_of(slot), to_jolt(angular));
}

void NativeSystem::add_impulse_at(Slot slot, Vec3 impulse, Vec3 point) {
    access().AddImpulse(id_of(slot), to_jolt(impulse), to_jolt(point));
}

void NativeSystem::read(std::span<BodyState> states) const {
    for (BodyState& state : states) {
        const JPH::Body& body = *bodies_[state.slot];
        state.pose = {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())};
        state.velocity = from_jolt(body.GetLinearVelocity());
        state.angular_velocity = from_jolt(body.GetAngularVelocity());
        state.asleep = !body.IsActive();
    }
}

bool NativeSystem::is_active(Slot slot) const { return bodies_[slot]->IsActive(); }
Bounds NativeSystem::bounds(Slot slot) const { return from_jolt(bodies_[slot]->GetWorldSpaceBounds()); }

Vec3 NativeSystem::point_velocity(Slot slot, Vec3 point) const {
    return from_jolt(bodies_[slot]->GetPointVelocity(to_jolt(point)));
}

Vec3 NativeSystem::surface_normal(Slot slot, std::uint32_t part, Vec3 point) const {
    JPH::SubShapeID id;
    id.SetValue(part);
    return from_jolt(bodies_[slot]->GetWorldSpaceSurfaceNormal(id, to_jolt(point)));
}

void NativeSystem::list_active(std::vector<BodyId>& ids) const {
    const JPH::BodyID* active = system_.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody);
    ids.resize(system_.GetNumActiveBodies(JPH::EBodyType::RigidBody));
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = active[i].GetIndexAndSequenceNumber();
}

}  // namespace tactus::physics::jolt
