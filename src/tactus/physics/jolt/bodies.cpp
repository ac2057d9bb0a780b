#include <tactus/physics/jolt/simulation.hpp>
//
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>

namespace tactus::physics::jolt {
namespace {

/// Jolt searches its free list for each id that is asked for. For a whole level in place of another that takes
/// quadratic time: 0.2 s for 10,000 bodies.
constexpr std::size_t fewest_ids_worth_ordering = 64;

JPH::BodyCreationSettings creation_settings(const BodyDescription& description, const JPH::Shape& shape,
                                            JPH::ObjectLayer layer) {
    const Body& body = description.body;
    constexpr JPH::EMotionType motions[] = {JPH::EMotionType::Static, JPH::EMotionType::Kinematic,
                                            JPH::EMotionType::Dynamic};
    JPH::BodyCreationSettings settings(&shape, to_jolt(description.pose.position), to_jolt(description.pose.rotation),
                                       motions[static_cast<int>(body.motion)], layer);
    settings.mUserData = description.family;
    settings.mFriction = description.friction;
    settings.mRestitution = description.restitution;
    settings.mIsSensor = description.sensor;
    settings.mGravityFactor = body.gravity_scale;
    settings.mLinearDamping = body.damping;
    settings.mAngularDamping = body.angular_damping;
    settings.mAllowSleeping = body.can_sleep;
    if (body.motion != Motion::dynamic) {
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
        return settings;
    }

    if (body.continuous && !description.sensor) settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    using enum JPH::EAllowedDOFs;
    if (body.locked_rotation) settings.mAllowedDOFs = TranslationX | TranslationY | TranslationZ;
    JPH::MassProperties mass = shape.GetMassProperties();
    if (!(mass.mMass > 1e-6F)) {  // a flat hull
        mass.SetMassAndInertiaOfSolidBox(shape.GetLocalBounds().GetSize() + JPH::Vec3::sReplicate(0.01F), 1000);
    }
    mass.ScaleToMass(body.mass);
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = mass;
    return settings;
}

}  // namespace

void JoltSimulation::set_velocity(BodyRecord& record, Vec3 linear, Vec3 angular) {
    JPH::Body& body = *record.body;
    if (body.IsStatic()) return;
    body.SetLinearVelocityClamped(to_jolt(linear));
    body.SetAngularVelocityClamped(to_jolt(angular));
    // Jolt would take a slow platform for one at rest, and stop it.
    if (body.IsKinematic()) body.SetAllowSleeping(record.can_sleep && linear == Vec3{0} && angular == Vec3{0});
}

void JoltSimulation::wake_around(const JPH::Body& body) {
    struct Sleepers final : JPH::CollideShapeBodyCollector {
        JoltSimulation& simulation;
        JPH::AABox box;

        Sleepers(JoltSimulation& simulation, const JPH::AABox& box) : simulation(simulation), box(box) {}
        void AddHit(const JPH::BodyID& id) override {
            // The broad phase's own boxes are loose by an amount that depends on threads.
            const JPH::Body& found = *simulation.bodies_[id.GetIndex()].body;
            if (!found.IsActive() && found.GetWorldSpaceBounds().Overlaps(box)) simulation.bodies().ActivateBody(id);
        }
    } sleepers(*this, body.GetWorldSpaceBounds());
    sleepers.box.ExpandBy(JPH::Vec3::sReplicate(0.05F));
    const JPH::ObjectLayer layer = body.GetObjectLayer();
    system_.GetBroadPhaseQuery().CollideAABox(sleepers.box, sleepers, system_.GetDefaultBroadPhaseLayerFilter(layer),
                                              system_.GetDefaultLayerFilter(layer));
}

void JoltSimulation::remove_bodies(const Batch& batch) {
    slots_ = batch.removed_bodies;
    for (const BodyDescription& replacement : batch.bodies) {
        if (replacement.slot < bodies_.size() && bodies_[replacement.slot].body) slots_.push_back(replacement.slot);
    }
    if (slots_.empty()) return;

    ids_.clear();
    for (const Slot slot : slots_) {
        wake_around(*bodies_[slot].body);
        for (const Slot joint : bodies_[slot].joints) {
            disturb(joints_[joint]);
            detach(joints_[joint]);
        }
        ids_.push_back(bodies_[slot].body->GetID());
    }
    sorted_ids_ = ids_;
    bodies().RemoveBodies(sorted_ids_.data(), static_cast<int>(ids_.size()));
    // Jolt searches its free list for a wanted id from the newest, and replacements are wanted in this order.
    std::reverse(ids_.begin() + std::ssize(batch.removed_bodies), ids_.end());
    bodies().DestroyBodies(ids_.data(), static_cast<int>(ids_.size()));
    for (const Slot slot : slots_) {
        BodyRecord& record = bodies_[slot];
        record.body = nullptr;
        descriptions_[slot].shape.reset();
        if (record.walker) {
            for (const Slot other : record.walker->touching)
                this->record({std::min(slot, other), std::max(slot, other), false});
        }
        record.walker.reset();
    }
    if (!moves_.empty()) std::erase_if(moves_, [&](const Move& move) { return !bodies_[move.slot].body; });
}

void JoltSimulation::order_free_ids(const Batch& batch) {
    slots_.clear();
    for (const BodyDescription& description : batch.bodies) {
        if (description.slot < id_end_) slots_.push_back(description.slot);
    }
    if (slots_.size() < fewest_ids_worth_ordering) return;
    // Jolt gives a new body the head of the list, and puts a destroyed one's id back there.
    const JPH::BodyCreationSettings placeholder(new JPH::EmptyShape, JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                                JPH::EMotionType::Static, 0);
    taken_ids_.resize(id_end_);
    sorted_ids_.clear();
    ids_.clear();
    for (const Slot slot : slots_) {
        while (taken_ids_[slot].IsInvalid()) {
            const JPH::BodyID id = sorted_ids_.emplace_back(bodies().CreateBody(placeholder)->GetID());
            taken_ids_[id.GetIndex()] = id;
        }
        ids_.push_back(std::exchange(taken_ids_[slot], {}));
    }
    for (const JPH::BodyID id : sorted_ids_) {
        if (!taken_ids_[id.GetIndex()].IsInvalid()) ids_.push_back(std::exchange(taken_ids_[id.GetIndex()], {}));
    }
    std::ranges::reverse(ids_);
    bodies().DestroyBodies(ids_.data(), static_cast<int>(ids_.size()));
}

void JoltSimulation::add_bodies(const Batch& batch, FunctionRef<void(Slot, std::string_view)> report) {
    if (batch.bodies.empty()) return;
    order_free_ids(batch);
    ids_.clear();
    for (const BodyDescription& description : batch.bodies) {
        if (description.slot >= bodies_.size()) bodies_.resize(description.slot + 1);
        id_end_ = std::max(id_end_, description.slot + 1);
        descriptions_.resize(bodies_.size());
        descriptions_[description.slot] = description;
        const bool dynamic = description.body.motion == Motion::dynamic;
        const ShapeTable::Built built = shapes_.get(description.shape, description.scale, dynamic);
        if (!built.problem.empty()) report(description.slot, built.problem);
        BodyRecord& record = bodies_[description.slot];
        // The last sequence number is left out, since with the last index it spells Jolt's invalid id.
        record.sequence = static_cast<std::uint8_t>((record.sequence + 1) % 255);
        record.can_sleep = description.body.can_sleep;
        ids_.emplace_back(description.slot, record.sequence);
        record.body = bodies().CreateBodyWithID(ids_.back(),
                                                creation_settings(description, *built.shape, layers_.of(description)));
    }
    awake_.resize(bodies_.size() / 64 + 1);
    for (const BodyDescription& description : batch.bodies) {
        BodyRecord& record = bodies_[description.slot];
        for (const Slot joint : record.joints) attach(joints_[joint]);
    }
    // A dynamic body wakes what it touches by itself.
    for (const BodyDescription& description : batch.bodies) {
        const JPH::Body& body = *bodies_[description.slot].body;
        if (!body.IsDynamic() && stepped_) wake_around(body);
    }

    const int count = static_cast<int>(ids_.size());
    bodies().AddBodiesFinalize(ids_.data(), count, bodies().AddBodiesPrepare(ids_.data(), count),
                               JPH::EActivation::DontActivate);
    ids_.clear();
    for (const BodyDescription& description : batch.bodies) {
        JPH::Body& body = *bodies_[description.slot].body;
        if (body.IsStatic() || (description.body.asleep && description.body.can_sleep)) continue;
        set_velocity(bodies_[description.slot], description.body.velocity, description.body.angular_velocity);
        ids_.push_back(body.GetID());
    }
    bodies().ActivateBodies(ids_.data(), static_cast<int>(ids_.size()));
}

void JoltSimulation::run(const BodyCommand& command) {
    JPH::Body& body = *bodies_[command.slot].body;
    const JPH::BodyID id = body.GetID();
    const JPH::Vec3 first = to_jolt(command.first), second = to_jolt(command.second);
    switch (command.kind) {
        using enum BodyCommand::Kind;
        case place:
            std::erase_if(moves_, [&](const Move& move) { return move.slot == command.slot; });
            wake_around(body);
            bodies().SetPositionAndRotation(id, first, to_jolt(command.rotation), JPH::EActivation::Activate);
            if (!body.IsDynamic()) wake_around(body);
            for (const Slot joint : bodies_[command.slot].joints) disturb(joints_[joint]);
            return;
        case move: moves_.push_back({command.slot, {command.first, command.rotation}}); return;
        case set_velocity: this->set_velocity(bodies_[command.slot], command.first, command.second); [[fallthrough]];
        case wake:
            if (!body.IsStatic()) bodies().ActivateBody(id);
            return;
        case sleep: return bodies().DeactivateBody(id);
        case force: return bodies().AddForceAndTorque(id, first, second);
        case force_at: return bodies().AddForce(id, first, second);
        case impulse: bodies().AddImpulse(id, first); return bodies().AddAngularImpulse(id, second);
        case impulse_at: return bodies().AddImpulse(id, first, second);
    }
}

}  // namespace tactus::physics::jolt
