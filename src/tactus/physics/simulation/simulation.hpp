#pragma once

#include <tactus/physics/detail/tracked_vector.hpp>
#include <tactus/physics/simulation/character_crowd.hpp>
#include <tactus/physics/simulation/character_mover.hpp>
#include <tactus/physics/simulation/layers.hpp>

namespace tactus::physics::jolt {

/// A simulation over Jolt, the same on every platform. A body's slot is the index in its Jolt id, so the ids that
/// order Jolt's solver follow from the slots alone.
class JoltSimulation final : public Simulation, private Listener {
public:
    JoltSimulation(Workers& workers, ShapeTable& shapes, const PhysicsSettings& settings, Purpose purpose);

    void apply(const Batch& batch, FunctionRef<void(Slot, std::string_view)> report) override;
    void step(float seconds, Vec3 gravity, std::span<const CharacterMove> characters, StepResult& result) override;
    std::shared_ptr<const Saved> save() const override;
    void restore(const Saved& saved) override;
    bool restores_in_place() const override { return true; }
    bool forget_removed() override;
    Result<std::string> encode() const override;
    Result<> decode(std::string_view bytes, const Batch& contents, Slot slots) override;

    std::optional<SlotHit> cast_ray(Vec3 origin, Vec3 path, const SlotFilter& filter) const override;
    std::optional<SlotHit> cast_shape(const std::shared_ptr<const Shape>& shape, const Placement& pose, Vec3 path,
                                      const SlotFilter& filter) const override;
    void overlap(const std::shared_ptr<const Shape>& shape, const Placement& pose, const SlotFilter& filter,
                 std::vector<Slot>& found) const override;
    void outline(Slot slot, FunctionRef<void(Vec3, Vec3)> line) const override;

private:
    struct SimulatedJoint {
        JointDescription description;
        /// Its place among Jolt's constraints, while both its bodies exist.
        Slot attached = no_slot;

        friend bool operator==(const SimulatedJoint&, const SimulatedJoint&) = default;
    };
    /// A kinematic body's target, and the velocity that it goes back to afterwards.
    struct Move {
        Slot slot;
        Placement target;
        Vec3 velocity, angular_velocity;
        TACTUS_FIELDS(Move, slot, target)
    };
    /// How a body's centre of mass has moved in a step.
    struct Travel {
        Slot slot;
        Placement from;
        Vec3 path;
        float length;
    };

    /// One character's step.
    struct Walk {
        CharacterMover mover;
        Walker* walker = nullptr;
        Vec3 start{0}, velocity{0};
        float vertical_speed = 0;
        bool rests = false;
    };

    struct State;
    struct Portable;

    // saving.cpp
    /// Their state in Jolt changes with no other sign.
    void touch_awake_bodies();
    std::shared_ptr<const State> take_state();
    /// It returns false if the contacts do not fit.
    bool restore(const State& state);
    void replace_bodies(std::vector<BodyId>& gone, std::span<const Slot> made);

    // bodies.cpp
    void remove_bodies(const Batch& batch);
    /// Puts the ids of `slots_` that Jolt has had before at the head of its free list, in that order.
    void order_free_ids();
    void add_bodies(const Batch& batch, FunctionRef<void(Slot, std::string_view)> report);
    void rebuild_broad_phase();
    void create_body(const SimulatedBody& body);
    void run(const BodyCommand& command);
    void place(SimulatedBody& body, const Placement& pose);
    void cancel_move(SimulatedBody& body);
    void set_velocity(const SimulatedBody& body, Vec3 linear, Vec3 angular);
    void wake(const SimulatedBody& body);
    void wake_around(const SimulatedBody& body);
    BodyState state_of(Slot slot) const;

    // joints.cpp
    void set_joint(const JointDescription& description);
    void remove_joint(Slot slot);
    void attach(SimulatedJoint& joint);
    void detach(SimulatedJoint& joint);
    void wake_bodies_of(const SimulatedJoint& joint);
    void set_motor(const JointDescription& description);
    void invalidate_contacts(Slot slot);

    // characters.cpp
    void update_stances(std::span<const CharacterMove> characters);
    void walk(std::span<const CharacterMove> characters, std::vector<CharacterState>& states);
    /// Returns how far from its capsule it can feel in this step.
    float begin_walk(const CharacterMove& move, Walk& walk);
    bool can_rest(const CharacterMove& move, std::span<const Slot> neighbours) const;
    CharacterState arrive(const CharacterMove& move, const Walk& walk);
    void note_touches(Slot slot, const Walk& walk);
    bool changes_fixed_bodies(const Batch& batch) const;

    // contacts.cpp
    std::uint8_t tree_of(std::uint16_t layer) const override { return layers_.tree_of(layer); }
    bool meets_tree(std::uint16_t layer, std::uint8_t tree) const override { return layers_.meets_tree(layer, tree); }
    bool meets_layer(std::uint16_t one, std::uint16_t other) const override { return layers_.meets_layer(one, other); }
    bool may_touch(Slot first, Slot second) const override;
    bool is_scenery_for(const SimulatedBody& body, Slot slot) const;
    bool touching(Slot first, Slot second, bool fresh, const Manifold& manifold) override;
    void parted(Slot first, Slot second) override;
    /// The normal points from `first` to `second`.
    void met(Slot first, Slot second, Vec3 point, Vec3 normal, float speed);
    void take_contacts(std::vector<ContactChange>& contacts);

    // seams.cpp
    bool is_ghost_contact(Slot first, Slot second, const Manifold& manifold) const;

    // sweeps.cpp
    void undo_tunnelling(BodyState& state);
    void lift_spinning_ball(BodyState& state);
    void sweep_for_sensors();
    const Travel* travel_of(Slot slot) const;
    bool can_sweep_past(Slot slot, Slot other_slot) const;
    void sweep_past_slower(const Travel& travel);
    /// Past `other`, or without one, past all that has not moved.
    void sweep_past(const Travel& travel, const Travel* other);
    void note_travel(const BodyState& state);

    // simulation.cpp
    void change_gravity(Vec3 gravity);
    void begin_moves();
    void end_moves();
    void mark_awake();
    void collect(std::vector<BodyState>& moved);

    Purpose purpose_;
    LayerTable layers_;
    ShapeTable& shapes_;
    /// Not mutable, or queries on several threads would mark what they read.
    TrackedVector<SimulatedBody> bodies_;
    std::vector<SimulatedJoint> joints_;
    std::unique_ptr<System> system_;
    Workers& workers_;
    CharacterCrowd crowd_;
    std::vector<Walk> walks_;
    std::vector<float> ranges_;
    std::vector<std::uint32_t> moving_;

    Vec3 gravity_{0, -9.81F, 0};
    /// The length of the latest step, and 0 before the first.
    float seconds_ = 0;
    /// The joints in the order of Jolt's constraints, by which its saved state names them.
    std::vector<Slot> attached_;
    /// The characters of the latest step.
    std::vector<Slot> walkers_;
    /// Whether a fixed body has changed since then.
    bool fixed_bodies_changed_ = false;
    std::vector<Move> moves_;
    /// The bodies whose cached contacts the next step must not use. Jolt does not save that.
    std::vector<BodyId> stale_;
    /// The pairs that a sweep found in the last step.
    std::vector<std::pair<Slot, Slot>> passing_;
    std::size_t sensors_ = 0, batches_since_step_ = 0, restores_since_step_ = 0;
    /// The static bodies added since the last step, and how many there were at each rebuild of the broad phase.
    std::vector<BodyId> fresh_statics_;
    std::vector<std::size_t> run_ends_;
    /// Above every index that Jolt has had.
    Slot id_end_ = 0;

    /// A bit for each slot, which puts the awake bodies in order without sorting.
    std::vector<std::uint64_t> awake_;
    std::mutex changes_mutex_;
    std::vector<ContactChange> changes_;
    std::vector<BodyId> ids_;
    std::vector<Slot> slots_;
    std::vector<QueryHit> hits_;
    /// In the order of their slots, and only while there are sensors.
    std::vector<Travel> travels_;
};

}  // namespace tactus::physics::jolt
