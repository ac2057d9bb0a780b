#pragma once

#include <array>
#include <optional>

#include <tactus/physics/debris.hpp>
#include <tactus/physics/detail/registry.hpp>

namespace tactus::physics {

/// What the lanes of one tick work from.
struct PhysicsView {
    float seconds = 0;
    std::uint64_t tick = 0;
    Vec3 gravity{0};
    std::span<const CharacterMove> characters;
    std::size_t awake_bodies = 0, awake_debris = 0, debris = 0;
    bool has_simulation = false;
    /// For debris to collide with.
    std::span<const BodyRecord> bodies;
};

/// What a tick did to debris.
struct DebrisPoses {
    struct Moved {
        Entity entity;
        Transform transform;
    };
    std::vector<Moved> moved;
    std::vector<Entity> expired;
    bool crowded = false;

    void clear() {
        moved.clear();
        expired.clear();
        crowded = false;
    }
};

struct DebrisDetail {
    bool half_rate = false, freeze_far = false;
};

/// The service that simulates debris. It has simulations of its own, in which gameplay bodies have kinematic
/// stand-ins, so no piece can reach the gameplay simulation, not even through its ids or the order of its contacts.
///
/// There are two, each with every other piece. At half rate they take turns, so that every tick is cheaper:
/// a frame rate is not held by making only every second one cheap.
class DebrisField {
public:
    static constexpr bool open_to_lanes = true;

    DebrisField(Backend& backend, std::uint32_t max_debris) : backend_(backend), max_debris_(max_debris) {}

    /// Where the camera is, if there is one.
    std::optional<Vec3> viewer;

    /// `description` has no slot yet.
    void add(Entity entity, BodyDescription description, float lifetime_seconds);
    void remove(Entity entity);
    /// The gameplay body in this slot has come, gone, changed or moved.
    void note(Slot body) {
        for (Half& half : halves_) half.note(body);
    }
    /// Whether `note` has anything to keep up to date.
    bool started() const { return halves_[0].simulation || halves_[1].simulation; }
    std::size_t size() const { return halves_[0].pieces.size() + halves_[1].pieces.size(); }
    /// Frozen pieces count, so that the workload does not depend on the level.
    std::size_t awake() const { return halves_[0].awake + halves_[1].awake; }

    void tick(const PhysicsView& view, DebrisDetail detail, DebrisPoses& poses);
    /// The pieces come back with their poses and velocities, in new simulations.
    Restorer save();

private:
    struct Piece {
        Entity entity;
        /// Its pose is where the latest step ended. It has no slot until its half next steps.
        BodyDescription description;
        Placement from;
        float seconds_left = 0;
        std::uint64_t number = 0;
        bool moving = false, frozen = false;
    };
    struct StandIn {
        BodyDescription description;
        bool stale = false;
    };
    struct Half {
        std::unique_ptr<Simulation> simulation;
        std::uint32_t capacity = 0;
        SlotPool slots;
        Batch batch;
        StepResult result;
        std::vector<Piece> pieces;
        /// By slot: the place in `pieces`, or `no_slot` for a stand-in.
        std::vector<Slot> piece_of;
        /// By the gameplay body's slot.
        std::vector<StandIn> stand_ins;
        std::vector<Slot> stale;
        /// Whether the latest step covers the coming tick too.
        bool ahead = false;
        std::size_t awake = 0;

        void note(Slot body);
    };
    struct Place {
        std::uint32_t half = 0, piece = no_slot;
    };

    void make_room(DebrisPoses& poses);
    /// Gives the half a new simulation, with room for its pieces and for stand-ins.
    void restart(Half& half, Slot bodies);
    void step(Half& half, const PhysicsView& view, float seconds, bool freeze_far);
    /// In place of a step, while some stand-ins are missing and the pieces might fall through them.
    static void hold(Half& half);
    static void update_stand_in(Half& half, StandIn& stand_in, const BodyRecord& body);
    static void update_pieces(Half& half, std::optional<Vec3> freeze_around);
    static void show(Half& half, float seconds, DebrisPoses& poses);

    Backend& backend_;
    std::uint32_t max_debris_;
    std::array<Half, 2> halves_;
    /// By the entity's slot.
    std::vector<Place> places_;
    std::vector<std::pair<std::uint64_t, Entity>> by_age_;
    std::uint64_t added_ = 0;
};

}  // namespace tactus::physics
