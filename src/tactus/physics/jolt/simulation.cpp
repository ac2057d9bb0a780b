#include <algorithm>
#include <bit>

#include <tactus/physics/detail/contact_order.hpp>
#include <tactus/physics/jolt/simulation.hpp>
#include <tactus/physics/jolt_backend.hpp>
//
#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

namespace tactus::physics {

jolt::ShapeTable& JoltBackend::shapes() {
    // Jolt's tables of types belong to the process. They are filled once and kept, whichever engine ends first.
    static std::once_flag registered;
    std::call_once(registered, [] {
        if (JPH::Factory::sInstance) return;
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    });
    std::call_once(started_, [this] { shapes_ = std::make_shared<jolt::ShapeTable>(); });
    return *shapes_;
}

std::unique_ptr<Simulation> JoltBackend::create(const PhysicsSettings& settings, Purpose purpose) {
    return std::make_unique<jolt::JoltSimulation>(workers_, shapes(), settings, purpose);
}

std::shared_ptr<const void> JoltBackend::prepare(const std::shared_ptr<const Shape>& shape, bool dynamic) {
    const auto built = std::make_shared<std::vector<JPH::RefConst<JPH::Shape>>>();
    shapes().prepare(shape, dynamic, *built);
    return built;
}

namespace jolt {
namespace {

#ifdef JPH_TSAN_ENABLED
// The library is not instrumented, so the sanitizer would take its own synchronisation for races.
constexpr JPH::uint fewest_bodies_for_threads = ~0U;
#else
/// Fewer awake bodies than this are stepped before another thread has woken.
constexpr JPH::uint fewest_bodies_for_threads = 48;
#endif

/// Each step lays out room for every possible contact, but touches only the pages that it fills.
JPH::uint scratch_bytes(const PhysicsSettings& settings) {
    return static_cast<JPH::uint>(std::min(settings.max_contacts * 1024.0 + settings.max_bodies * 128.0 + 2e6, 1e9));
}

}  // namespace

JoltSimulation::JoltSimulation(Workers& workers, ShapeTable& shapes, const PhysicsSettings& settings, Purpose purpose)
    : layers_(purpose), shapes_(shapes), scratch_(scratch_bytes(settings)), jobs_(workers) {
    system_.Init(settings.max_bodies, 0, settings.max_body_pairs, settings.max_contacts, layers_, layers_, layers_);
    if (purpose == Purpose::gameplay) system_.SetContactListener(this);
    JPH::PhysicsSettings tuning;
    tuning.mPenetrationSlop = 0.005F;  // at Jolt's 2 cm, small things visibly sink into the floor
    system_.SetPhysicsSettings(tuning);
}

void JoltSimulation::apply(const Batch& batch, FunctionRef<void(Slot, std::string_view)> report) {
    for (const Slot slot : batch.removed_joints) remove_joint(slot);
    remove_bodies(batch);
    add_bodies(batch, report);
    for (const JointDescription& joint : batch.joints) set_joint(joint);
    for (const BodyCommand& command : batch.commands) run(command);
}

void JoltSimulation::step(float seconds, Vec3 gravity, std::span<const CharacterMove> characters, StepResult& result) {
    if (from_jolt(system_.GetGravity()) != gravity) {
        system_.SetGravity(to_jolt(gravity));
        for (const BodyRecord& record : bodies_) {
            if (record.body && record.body->IsDynamic() && stepped_) bodies().ActivateBody(record.body->GetID());
        }
    }
    stepped_ = true;

    for (Move& move : moves_) {
        move.velocity = from_jolt(bodies_[move.slot].body->GetLinearVelocity());
        move.angular_velocity = from_jolt(bodies_[move.slot].body->GetAngularVelocity());
    }
    for (const Move& move : moves_) {
        const JPH::BodyID id = bodies_[move.slot].body->GetID();
        bodies().MoveKinematic(id, to_jolt(move.target.position), to_jolt(move.target.rotation), seconds);
    }
    for (const CharacterMove& move : characters) take_stance(move);

    mark_awake();
    const bool crowded = system_.GetNumActiveBodies(JPH::EBodyType::RigidBody) >= fewest_bodies_for_threads;
    JPH::JobSystem* jobs =
        crowded && jobs_.GetMaxConcurrency() > 1 ? static_cast<JPH::JobSystem*>(&jobs_) : &own_thread_;
    const JPH::EPhysicsUpdateError error = system_.Update(seconds, 1, &scratch_, jobs);
    mark_awake();
    result.characters.clear();
    for (const CharacterMove& move : characters) result.characters.push_back(walk(move, seconds));

    for (const Move& move : moves_) {
        JPH::Body& body = *bodies_[move.slot].body;
        // Integration ends near the target, and the error would stay.
        bodies().SetPositionAndRotation(body.GetID(), to_jolt(move.target.position), to_jolt(move.target.rotation),
                                        JPH::EActivation::DontActivate);
        bodies().SetLinearAndAngularVelocity(body.GetID(), to_jolt(move.velocity), to_jolt(move.angular_velocity));
    }
    moves_.clear();

    using enum JPH::EPhysicsUpdateError;
    result.full = (error & BodyPairCacheFull) != None ? "max_body_pairs" : error != None ? "max_contacts" : "";
    collect(result);
}

void JoltSimulation::mark_awake() {
    const JPH::BodyID* active = system_.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody);
    for (const JPH::BodyID id : std::span(active, system_.GetNumActiveBodies(JPH::EBodyType::RigidBody))) {
        awake_[id.GetIndex() / 64] |= std::uint64_t{1} << id.GetIndex() % 64;
    }
}

void JoltSimulation::collect(StepResult& result) {
    result.moved.clear();
    for (Slot word = 0; word < awake_.size(); ++word) {
        for (std::uint64_t& bits = awake_[word]; bits != 0; bits &= bits - 1) {
            const Slot slot = word * 64 + static_cast<Slot>(std::countr_zero(bits));
            const JPH::Body& body = *bodies_[slot].body;
            result.moved.push_back({slot,
                                    {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())},
                                    from_jolt(body.GetLinearVelocity()),
                                    from_jolt(body.GetAngularVelocity()),
                                    !body.IsActive()});
        }
    }

    put_in_order(changes_);
    result.contacts.swap(changes_);
    changes_.clear();
}

void JoltSimulation::record(const ContactChange& change) {
    const std::scoped_lock lock(changes_mutex_);
    changes_.push_back(change);
}

JPH::ValidateResult JoltSimulation::OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg,
                                                      const JPH::CollideShapeResult&) {
    const bool related = first.GetUserData() != 0 && first.GetUserData() == second.GetUserData();
    if (related && !(first.IsDynamic() && second.IsDynamic()))
        return JPH::ValidateResult::RejectAllContactsForThisBodyPair;
    const Slot other = second.GetID().GetIndex();
    for (const Slot slot : bodies_[first.GetID().GetIndex()].joints) {
        const JointDescription& joint = joints_[slot].description;
        if (!joint.joint.collide && (joint.first == other || joint.second == other)) {
            return JPH::ValidateResult::RejectAllContactsForThisBodyPair;
        }
    }
    return JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
}

void JoltSimulation::OnContactAdded(const JPH::Body& first, const JPH::Body& second,
                                    const JPH::ContactManifold& manifold, JPH::ContactSettings&) {
    JPH::Vec3 sum = JPH::Vec3::sZero();
    for (const JPH::Vec3& point : manifold.mRelativeContactPointsOn1) sum += point;
    const JPH::Vec3 point = manifold.mBaseOffset + sum / static_cast<float>(manifold.mRelativeContactPointsOn1.size());
    const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
    const float speed = (first.GetPointVelocity(point) - second.GetPointVelocity(point)).Dot(normal);
    const Slot one = first.GetID().GetIndex(), other = second.GetID().GetIndex();
    record({std::min(one, other), std::max(one, other), true, from_jolt(point),
            from_jolt(one < other ? normal : -normal), std::max(0.0F, speed)});
}

void JoltSimulation::OnContactRemoved(const JPH::SubShapeIDPair& pair) {
    const Slot one = pair.GetBody1ID().GetIndex(), other = pair.GetBody2ID().GetIndex();
    record({std::min(one, other), std::max(one, other), false});
}

}  // namespace jolt
}  // namespace tactus::physics
