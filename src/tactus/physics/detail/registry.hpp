#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <unordered_set>

#include <tactus/ecs/state_part.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/physics/contact.hpp>
#include <tactus/physics/detail/contact_tracker.hpp>
#include <tactus/physics/detail/lineage.hpp>
#include <tactus/physics/detail/saved_physics.hpp>
#include <tactus/physics/detail/shape_library.hpp>
#include <tactus/physics/detail/slot_pool.hpp>
#include <tactus/physics/physics_plugin.hpp>

namespace tactus::physics {

/// The service that holds the gameplay simulation. There is none until the first body comes.
struct Gameplay {
    /// A step cannot be taken back, so one that throws stops the game.
    static constexpr bool open_to_lanes = true;

    std::unique_ptr<Simulation> simulation;
};

/// One slot of the simulation, as the backend has it. The entity is null while the slot is free.
struct BodyRecord {
    Entity entity;
    BodyDescription description;
    /// The entity's transform in the world, exactly as last read or written.
    Transform seen;
    /// How often it and its ancestors had been teleported by then.
    std::uint32_t snaps = 0;
    /// Its place among the characters.
    Slot character = no_slot;
    bool has_parent = false;
    /// Whether it is part of the level that navigation meshes are built from.
    bool scenery = false;
    /// The scale that it inherited at the last step.
    Vec3 parent_scale{1};
    /// Whether the Collider has been written to since its shape was taken.
    bool reshaped = false;
    /// The entity's Model when its shape was taken, if that has the model's points.
    std::string own_model;
    /// The entities whose joints act on it.
    std::vector<Entity> joints;
};

/// Keeps the simulation in step with the world's components, and writes the results back. Changes are taken in the
/// order of the entities' ids, so that slots, and with them the solver's order, never depend on pages or threads.
class Registry {
public:
    Registry(World& world, PhysicsPlugin::ModelOf model_of);

    Vec3 gravity{0, -9.81F, 0};
    /// For what is built from the bodies.
    std::function<void()> on_game_loaded;

    /// Hands over what was spawned, despawned or written since the last time.
    void sync();
    /// The same, as a tick begins.
    void begin_tick();
    /// The same, and then the forces.
    void sync_for_step();
    void write_back(const StepResult& result);

    SavedPhysics save_game(FunctionRef<bool(Entity)> is_saved) const;
    /// Once the game's entities are in the world. With `wake_all`, no body stays asleep.
    void load_game(const SavedPhysics& saved, FunctionRef<bool(Entity)> is_saved, bool wake_all);

    StatePart state_part();

    void push(Entity entity, BodyCommand::Kind kind, Vec3 first, Vec3 second);
    /// Null without bodies. It first takes in spawns and despawns, if nothing else can be using the world.
    const Simulation* for_query();

    Slot slot_of(Entity entity) const;
    std::span<const BodyRecord> bodies() const { return bodies_.all(); }
    bool has_simulation() const { return gameplay_.simulation != nullptr; }
    std::span<const JointDescription> joints() const { return joints_; }
    std::span<const CharacterMove> characters() const { return characters_; }
    /// Any thread may ask.
    std::span<const Contact> contacts() const;
    /// The bodies that were added, replaced, removed or placed since the last write-back, some more than once.
    std::span<const Slot> edited() const { return edited_; }
    /// Visits each slot whose scenery may have come, gone, moved or changed since the last call, once.
    void drain_scenery_changes(FunctionRef<void(Slot)> visit);
    /// A guess at how many bodies the next step moves.
    std::size_t awake() const { return awake_; }
    ShapeLibrary& shapes() { return shapes_; }
    std::string_view own_model(Entity entity) const { return model_of_ ? model_of_(world_, entity) : ""; }
    /// Logs it, unless this entity has been named before.
    void log_once(Entity entity, std::string_view what);
    /// Names the setting to raise, once.
    void report_full(std::string_view setting);

    /// Room for one overlap's results, which is lent so that it is allocated once.
    struct OverlapBuffers {
        std::vector<Slot> slots;
        std::vector<Entity> entities;
    };
    OverlapBuffers borrow_overlap_buffers();
    void give_back(OverlapBuffers buffers);

private:
    template <class T>
    void follow(std::vector<Entity>& restructured, std::vector<Entity>& changed);

    // registry.cpp
    Restorer save();
    void start_simulation();
    void hand_over_batch();
    void drain_watchers();
    void note_reshaped(Entity entity);
    void note_scenery(Slot slot);
    void take_in(std::vector<Entity>& bodies, std::vector<Entity>& joints);

    // registry_bodies.cpp
    /// It takes those that have lost their bodies out of the list.
    void refresh_bodies(std::vector<Entity>& entities);
    void refresh_body(Entity entity);
    Result<BodyDescription> describe(Entity entity, const Transform& at, const Inheritance& inherited);
    void classify(BodyRecord& record, const Inheritance& inherited);
    void check_speed(Entity entity, Vec3 velocity, Vec3 angular_velocity);
    void add_body(Entity entity, const BodyDescription& description);
    void change_body(BodyRecord& record, BodyDescription& wanted, bool moved, bool teleported);
    void remove_body(Slot slot);
    void renumber_characters(Slot first);
    void refresh_character(BodyRecord& record, const Character* character);

    // registry_joints.cpp
    void refresh_joint(Entity entity);
    void remove_joint(Entity entity);
    Slot joint_slot_of(Entity entity) const;
    void await_body(Entity joint, Entity body);
    /// Queues the joints that were waiting for this entity's body.
    void wake_joints(Entity body);
    void report_idle_joints();

    // registry_saving.cpp
    /// With the joints and contacts between the entities that are `wanted`.
    SavedPhysics describe_state(FunctionRef<bool(Entity, Entity)> wanted) const;
    /// Returns what it knew of them.
    std::vector<BodyRecord> forget_bodies();
    void resume_contact(const std::pair<Entity, Entity>& pair, bool live);

    // registry_bytes.cpp
    struct Portable;
    Result<Portable> portable();
    Result<> adopt(const Portable& state);
    Result<> adopt_bodies(const Portable& state);
    Result<> adopt_joints(const Portable& state);

    // registry_write_back.cpp
    void write_body(const BodyState& state);
    void write_character(const CharacterState& state);
    bool hold_in_parent(BodyRecord& record);
    void write_transform(BodyRecord& record);
    void note_contact(const ContactChange& change);

    World& world_;
    const Time& time_;
    Gameplay& gameplay_;
    PhysicsSettings settings_;
    PhysicsPlugin::ModelOf model_of_;
    ShapeLibrary shapes_;
    Lineage lineage_;
    std::vector<Watcher> body_watchers_;
    Watcher collider_watcher_, joint_watcher_;

    /// Entities to look at: those that gained or lost a component, and those that may only have been written to.
    std::vector<Entity> restructured_bodies_, restructured_joints_, changed_bodies_, changed_joints_;
    /// Those whose Colliders a snapshot found written to.
    std::vector<Entity> written_colliders_;
    /// Bodies that found no room.
    std::set<Entity> waiting_bodies_;
    /// Each entity that lacks a body, with each joint that waits for it.
    std::set<std::pair<Entity, Entity>> waiting_joints_;
    std::size_t purge_waiting_at_ = 0;
    /// Joints whose bodies have come in this batch, and those that have been made or left waiting since the last step.
    std::vector<Entity> woken_joints_, unchecked_joints_;
    /// While a game is being loaded.
    std::map<Entity, JointStart> joint_starts_;
    std::vector<Push> pushes_;
    Batch batch_;

    SlotPool body_slots_, joint_slots_;
    /// By the entity's slot.
    TrackedVector<Slot> body_of_{no_slot}, joint_of_{no_slot};
    TrackedVector<BodyRecord> bodies_;
    std::vector<JointDescription> joints_;
    std::vector<Entity> joint_entities_;
    /// In the order of their slots, in which they walk.
    std::vector<CharacterMove> characters_;
    std::vector<Slot> edited_, changed_scenery_;
    /// By slot: whether it is in `changed_scenery_`.
    std::vector<bool> scenery_noted_;
    /// Moved bodies that have parents, with their depths.
    std::vector<std::pair<std::uint32_t, Slot>> moved_children_;
    std::size_t awake_ = 0;
    bool slots_resting_ = false, slots_freed_ = false;

    ContactTracker tracker_;
    std::vector<Contact> contacts_, coming_contacts_;
    /// From a game that was loaded in a tick, for the next.
    std::vector<Contact> loaded_contacts_;
    bool loaded_in_tick_ = false;
    /// In this tick.
    mutable std::atomic<bool> contacts_read_ = false;

    std::mutex overlap_buffers_mutex_;
    std::vector<OverlapBuffers> spare_overlap_buffers_;
    std::unordered_set<Entity> named_;
    std::vector<std::string_view> full_reported_;
};

}  // namespace tactus::physics
