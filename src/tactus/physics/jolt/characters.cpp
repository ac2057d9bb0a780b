#include <algorithm>

#include <tactus/physics/jolt/simulation.hpp>

namespace tactus::physics::jolt {
namespace {

/// In metres a second: a skydiver's.
constexpr float fastest_fall = 55;

/// Everything solid but the character's own body and its family.
class Obstacles final : public JPH::BodyFilter {
public:
    explicit Obstacles(const JPH::Body& self) : self_(self) {}
    bool ShouldCollideLocked(const JPH::Body& body) const override {
        return &body != &self_ && !body.IsSensor() &&
               (body.GetUserData() == 0 || body.GetUserData() != self_.GetUserData());
    }

private:
    const JPH::Body& self_;
};

struct Footing final : JPH::CharacterContactListener {
    bool standing = false;

    /// Characters move after the step, when platforms have already gone where their velocity takes them.
    void OnAdjustBodyVelocity(const JPH::CharacterVirtual* character, const JPH::Body& body, JPH::Vec3& linear,
                              JPH::Vec3& angular) override {
        if (body.IsKinematic() || body.GetID() == character->GetGroundBodyID()) linear = angular = JPH::Vec3::sZero();
    }

    /// Gravity would drag a character that stands still down a gentle slope.
    void OnContactSolve(const JPH::CharacterVirtual* character, const JPH::BodyID&, const JPH::SubShapeID&,
                        JPH::RVec3Arg, JPH::Vec3Arg normal, JPH::Vec3Arg contact_velocity, const JPH::PhysicsMaterial*,
                        JPH::Vec3Arg, JPH::Vec3& velocity) override {
        if (standing && contact_velocity.IsNearZero() && !character->IsSlopeTooSteep(normal)) {
            velocity = JPH::Vec3::sZero();
        }
    }
};

}  // namespace

JPH::CharacterVirtual* JoltSimulation::new_controller(Slot slot, float radius) {
    const JPH::Body& body = *bodies_[slot].body;
    JPH::CharacterVirtualSettings settings;
    settings.mID = JPH::CharacterID(slot);
    settings.mShape = body.GetShape();
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -radius);
    settings.mEnhancedInternalEdgeRemoval = true;
    return new JPH::CharacterVirtual(&settings, body.GetPosition(), JPH::Quat::sIdentity(), &system_);
}

const JPH::Body* JoltSimulation::ground_of(const Walker& walker) const {
    const JPH::CharacterVirtual& controller = *walker.controller;
    const bool on_ground = controller.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    return on_ground ? bodies_[controller.GetGroundBodyID().GetIndex()].body : nullptr;
}

void JoltSimulation::take_stance(const CharacterMove& move) {
    const Character& character = move.character;
    BodyRecord& record = bodies_[move.slot];
    const JPH::Body& body = *record.body;
    const bool fresh = !record.walker;
    if (fresh) record.walker = std::make_unique<Walker>(new_controller(move.slot, character.radius), character.radius);
    Walker& walker = *record.walker;
    JPH::CharacterVirtual& controller = *walker.controller;
    controller.SetMaxSlopeAngle(character.max_slope);
    controller.SetMass(character.mass);
    controller.SetMaxStrength(character.strength);
    if (fresh || !controller.GetPosition().IsClose(body.GetPosition(), 1e-6F)) {
        controller.SetPosition(body.GetPosition());
        walker.carried = JPH::Vec3::sZero();
        controller.RefreshContacts({}, system_.GetDefaultLayerFilter(body.GetObjectLayer()), Obstacles(body), {},
                                   scratch_);
    }

    const JPH::Body* ground = ground_of(walker);
    const bool launched = character.velocity.y > walker.carried.GetY() + 0.1F;
    walker.supported = ground && character.grounded && !launched;
    if (walker.supported) walker.foothold = ground->GetInverseCenterOfMassTransform() * controller.GetPosition();
}

CharacterState JoltSimulation::walk(const CharacterMove& move, float seconds) {
    const Character& character = move.character;
    const JPH::Body& body = *bodies_[move.slot].body;
    Walker& walker = *bodies_[move.slot].walker;
    JPH::CharacterVirtual& controller = *walker.controller;
    const JPH::Vec3 before = controller.GetPosition();
    const JPH::Vec3 level(character.walk.x, 0, character.walk.z);

    JPH::Vec3 velocity = level;
    if (!walker.supported) {
        // In the air it keeps the level velocity of the platform that it left.
        velocity += JPH::Vec3(walker.carried.GetX(), character.velocity.y, walker.carried.GetZ());
    } else if (const JPH::Body& ground = *ground_of(walker); ground.IsActive()) {
        controller.SetPosition(ground.GetCenterOfMassTransform() * walker.foothold);
    }
    if (character.jump > 0)
        velocity.SetY((walker.supported ? std::max(walker.carried.GetY(), 0.0F) : 0) + character.jump);
    const bool airborne = !walker.supported || character.jump > 0;
    const JPH::Vec3 gravity(0, system_.GetGravity().GetY() * character.gravity_scale, 0);
    velocity += gravity * seconds;

    JPH::CharacterVirtual::ExtendedUpdateSettings stairs;
    stairs.mWalkStairsStepUp = {0, character.step_height, 0};
    stairs.mStickToFloorStepDown = {0, airborne ? 0 : -character.step_height, 0};
    Footing footing;
    footing.standing = !airborne && level.IsNearZero();
    controller.SetListener(&footing);
    controller.SetLinearVelocity(velocity);
    controller.ExtendedUpdate(seconds, gravity, stairs, {}, system_.GetDefaultLayerFilter(body.GetObjectLayer()),
                              Obstacles(body), {}, scratch_);
    controller.SetListener(nullptr);
    bodies().SetPosition(body.GetID(), controller.GetPosition(), JPH::EActivation::Activate);
    note_touches(move.slot, walker, from_jolt(velocity));

    CharacterState state{move.slot,
                         no_slot,
                         from_jolt(controller.GetPosition()),
                         from_jolt((controller.GetPosition() - before) / seconds),
                         {0, 1, 0}};
    const JPH::Body* ground = ground_of(walker);
    const JPH::Vec3 ground_velocity = ground ? ground->GetPointVelocity(controller.GetPosition()) : JPH::Vec3::sZero();
    if (ground && !(airborne && velocity.GetY() > ground_velocity.GetY() + 0.1F)) {
        walker.carried = ground_velocity;
        state.ground = ground->GetID().GetIndex();
        state.ground_normal = from_jolt(controller.GetGroundNormal());
        state.velocity.y = ground_velocity.GetY();
    } else {
        // A ceiling ends a jump. A steep slope does not end a fall, or sliding would never gather speed.
        const float wanted = velocity.GetY();
        state.velocity.y = wanted > 0 ? std::clamp(state.velocity.y, 0.0F, wanted) : std::max(wanted, -fastest_fall);
    }
    return state;
}

void JoltSimulation::note_touches(Slot slot, Walker& walker, Vec3 velocity) {
    slots_.clear();
    for (const JPH::CharacterVirtual::Contact& contact : walker.controller->GetActiveContacts()) {
        const Slot other = contact.mBodyB.GetIndex();
        if (!contact.mHadCollision || std::ranges::contains(slots_, other)) continue;
        slots_.push_back(other);
        if (std::ranges::contains(walker.touching, other)) continue;
        const Vec3 inward = -from_jolt(contact.mContactNormal);
        const float speed = std::max(0.0F, glm::dot(velocity - from_jolt(contact.mLinearVelocity), inward));
        record({std::min(slot, other), std::max(slot, other), true, from_jolt(contact.mPosition),
                slot < other ? inward : -inward, speed});
    }
    for (const Slot other : walker.touching) {
        if (!std::ranges::contains(slots_, other)) record({std::min(slot, other), std::max(slot, other), false});
    }
    walker.touching = slots_;
}

}  // namespace tactus::physics::jolt
