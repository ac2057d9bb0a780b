#pragma once

#include <tactus/physics/jolt/jobs.hpp>
#include <tactus/physics/jolt/layers.hpp>
#include <tactus/physics/jolt/shapes.hpp>
//
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace tactus::physics::jolt {

/// A body's slot is the index in its Jolt id, so the ids that order Jolt's solver follow from the slots alone.
class JoltSimulation final : public Simulation, private JPH::ContactListener {
public:
    JoltSimulation(Workers& workers, ShapeTable& shapes, const PhysicsSettings& settings, Purpose purpose);

    void apply(const Batch& batch, FunctionRef<void(Slot, std::string_view)> report) override;
    void step(float seconds, Vec3 gravity, std::span<const CharacterMove> characters, StepResult& result) override;
    std::shared_ptr<const Saved> save() const override;
    void restore(const Saved& saved) override;

    std::optional<SlotHit> cast_ray(Vec3 origin, Vec3 path, const SlotFilter& filter) const override;
    std::optional<SlotHit> cast_shape(const std::shared_ptr<const Shape>& shape, const Placement& pose, Vec3 path,
                                      const SlotFilter& filter) const override;
    void overlap(const std::shared_ptr<const Shape>& shape, const Placement& pose, const SlotFilter& filter,
                 std::vector<Slot>& found) const override;
    void outline(Slot slot, FunctionRef<void(Vec3, Vec3)> line) const override;

private:
    struct Walker {
        JPH::Ref<JPH::CharacterVirtual> controller;
        float radius = 0;
        /// The bodies that it touched in the last step.
        std::vector<Slot> touching;
        /// The velocity of the ground that it last stood on.
        JPH::Vec3 carried = JPH::Vec3::sZero();
        /// Whether it stands on something as the step begins, and where, in that body's space.
        bool supported = false;
        JPH::Vec3 foothold = JPH::Vec3::sZero();
    };
    struct BodyRecord {
        JPH::Body* body = nullptr;
        /// Tells this body from earlier ones in the slot, whose contacts Jolt may still have cached.
        std::uint8_t sequence = 0;
        bool can_sleep = true;
        std::vector<Slot> joints;
        std::unique_ptr<Walker> walker;
    };
    struct JointRecord {
        JointDescription description;
        JPH::Ref<JPH::TwoBodyConstraint> constraint;
    };
    /// A kinematic body's target, and the velocity that it goes back to afterwards.
    struct Move {
        Slot slot;
        Placement target;
        Vec3 velocity, angular_velocity;
    };

    struct State;

    JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }

    // bodies.cpp
    void remove_bodies(const Batch& batch);
    /// Puts the ids that the batch will use again at the head of Jolt's free list, in its order.
    void order_free_ids(const Batch& batch);
    void add_bodies(const Batch& batch, FunctionRef<void(Slot, std::string_view)> report);
    void run(const BodyCommand& command);
    static void set_velocity(BodyRecord& record, Vec3 linear, Vec3 angular);
    void wake_around(const JPH::Body& body);

    // joints.cpp
    void set_joint(const JointDescription& description);
    void remove_joint(Slot slot);
    void attach(JointRecord& joint);
    void detach(JointRecord& joint);
    void disturb(const JointRecord& joint);

    // characters.cpp
    JPH::CharacterVirtual* new_controller(Slot slot, float radius);
    const JPH::Body* ground_of(const Walker& walker) const;
    void take_stance(const CharacterMove& move);
    CharacterState walk(const CharacterMove& move, float seconds);
    void note_touches(Slot slot, Walker& walker, Vec3 velocity);

    // simulation.cpp
    void mark_awake();
    void collect(StepResult& result);
    void record(const ContactChange& change);
    JPH::ValidateResult OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg,
                                          const JPH::CollideShapeResult&) override;
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings&) override;
    void OnContactRemoved(const JPH::SubShapeIDPair& pair) override;

    LayerTable layers_;
    ShapeTable& shapes_;
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    Jobs jobs_;
    JPH::JobSystemSingleThreaded own_thread_{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system_;

    std::vector<BodyRecord> bodies_;
    /// What each body was made from. Only saving reads them.
    std::vector<BodyDescription> descriptions_;
    std::vector<JointRecord> joints_;
    std::vector<Move> moves_;
    /// A bit for each slot, which puts the awake bodies in order without sorting.
    std::vector<std::uint64_t> awake_;
    std::mutex changes_mutex_;
    std::vector<ContactChange> changes_;
    std::vector<JPH::BodyID> ids_, sorted_ids_;
    /// By index, while `order_free_ids` runs.
    std::vector<JPH::BodyID> taken_ids_;
    std::vector<Slot> slots_;
    /// Above every index that Jolt has had.
    Slot id_end_ = 0;
    bool stepped_ = false;
};

}  // namespace tactus::physics::jolt
