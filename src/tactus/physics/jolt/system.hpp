#pragma once

#include <tactus/physics/jolt/callbacks.hpp>
#include <tactus/physics/jolt/jobs.hpp>
//
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace tactus::physics::jolt {

class NativeSystem final : public System {
public:
    // system.cpp
    NativeSystem(const SystemSettings& settings, Listener& listener, Workers& workers);
    void set_gravity(Vec3 gravity) override;
    Overflow step(float seconds) override;
    std::string save_bodies(std::span<const BodyId> ids) const override;
    void restore_bodies(std::uint32_t count, std::string_view saved) override;
    std::string save() const override;
    bool restore(std::string_view saved) override;

    // bodies.cpp
    void create_body(const BodySettings& settings) override;
    BodyId create_placeholder() override;
    void add_bodies(std::span<const BodyId> ids) override;
    void remove_bodies(std::span<const BodyId> ids) override;
    void destroy_bodies(std::span<const BodyId> ids) override;
    void activate(std::span<const BodyId> ids) override;
    void deactivate(Slot slot) override;
    void allow_sleeping(Slot slot, bool allowed) override;
    void reset_sleep_timer(Slot slot) override;
    void invalidate_contacts(Slot slot) override;
    void place(Slot slot, const Placement& pose, bool activate) override;
    void move_kinematic(Slot slot, const Placement& target, float seconds) override;
    void set_velocity(Slot slot, Vec3 linear, Vec3 angular) override;
    void add_force(Slot slot, Vec3 force, Vec3 torque) override;
    void add_force_at(Slot slot, Vec3 force, Vec3 point) override;
    void add_impulse(Slot slot, Vec3 linear, Vec3 angular) override;
    void add_impulse_at(Slot slot, Vec3 impulse, Vec3 point) override;
    void read(std::span<BodyState> states) const override;
    bool is_active(Slot slot) const override;
    Bounds bounds(Slot slot) const override;
    Vec3 point_velocity(Slot slot, Vec3 point) const override;
    Vec3 surface_normal(Slot slot, std::uint32_t part, Vec3 point) const override;
    void list_active(std::vector<BodyId>& ids) const override;

    // constraints.cpp
    void add_constraint(const ConstraintSettings& settings) override;
    void remove_constraint(Slot slot) override;
    void activate_constraint(Slot slot) override;
    void set_motor(Slot slot, bool hinge, bool on, float speed, float strength) override;

    // queries.cpp
    void find_near(const Bounds& box, FunctionRef<void(Slot)> visit) const override;
    void cast_ray(Vec3 origin, Vec3 path, bool back_faces, BodyFilter filter, CastVisitor visit) const override;
    void cast_shape(const Probe& probe, Vec3 path, BodyFilter filter, CastVisitor visit) const override;
    void collide(const Probe& probe, float reach, BodyFilter filter,
                 FunctionRef<void(const QueryHit&)> visit) const override;

private:
    JPH::BodyInterface& access() { return system_.GetBodyInterfaceNoLock(); }
    JPH::BodyID id_of(Slot slot) const { return bodies_[slot]->GetID(); }
    /// A copy that Jolt may reorder.
    JPH::BodyID* copy_of(std::span<const BodyId> ids);

    Callbacks callbacks_;
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    Jobs jobs_;
    JPH::JobSystemSingleThreaded own_thread_{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system_;
    /// By slot.
    std::vector<JPH::Body*> bodies_;
    std::vector<JPH::Ref<JPH::TwoBodyConstraint>> constraints_;
    std::vector<JPH::BodyID> ids_;
};

}  // namespace tactus::physics::jolt
