#pragma once

#include <tactus/physics/simulation/simulated_body.hpp>
#include <tactus/physics/simulation/slide.hpp>

namespace tactus::physics::jolt {

/// Moves a character's capsule among the bodies, in strides of at most half its radius. On the ground a stride is
/// level, slides along walls, and is then set down on what lies below: so slopes and stairs change the height and never
/// the speed. It keeps nothing between calls, and sorts what Jolt finds, so the result follows from the bodies alone.
/// It only reads Jolt, and meets other characters without it, so those that are not neighbours can move at once.
class CharacterMover {
public:
    /// A character that rises from the ground faster than this, in metres a second, has left it.
    static constexpr float take_off_speed = 0.1F;

    struct Touch {
        Slot slot;
        /// The normal points at the character.
        Vec3 point, normal;
    };

    /// What it would do to a dynamic body in its way.
    struct Push {
        Slot slot;
        Vec3 point, direction;
        /// Its own speed in that direction, the mass that the body has there, and the greatest impulse.
        float speed, mass, most;
    };

    CharacterMover(const System& system, const std::vector<SimulatedBody>& bodies) : system_(system), bodies_(bodies) {}

    /// Changes the walker's feet and ground. Of other characters it meets only the `neighbours`. Returns what is left
    /// of its vertical speed.
    float move(const CharacterMove& move, Walker& walker, std::span<const Slot> neighbours, Vec3 velocity,
               float seconds);
    std::span<const Push> pushes() const { return pushes_; }
    /// The bodies that the last move touched, each once.
    std::span<const Touch> touches() const { return touches_; }
    /// What a character stands on where it has been put.
    Ground ground_under(const CharacterMove& move, std::span<const Slot> neighbours);

private:
    /// The nearest point of one convex part or triangle.
    struct Obstacle : Touch {
        std::uint32_t part;
        /// Negative where they overlap. A body that can shove it counts as where the next step will take it.
        float distance;
        /// Too small and light to be in the way.
        bool small_and_light;
        /// Whether the last stride was held to it.
        bool blocks = false;
    };
    /// Where the capsule comes to rest when it is lowered.
    struct Landing {
        float height;
        Ground ground;
    };
    /// The first walkable thing that it meets, and the first steep one.
    struct Landings {
        std::optional<Landing> walkable, steep;
    };

    /// How far it keeps from walls, so that sliding along one does not count as touching what lies flush with it.
    static constexpr float skin = 0.01F;
    /// Heights and gaps within this are equal.
    static constexpr float tolerance = 0.002F;
    /// A cast's error in height, which must not make one that stands still tremble.
    static constexpr float cast_noise = 1e-4F;
    /// The least depth of a tread that can be stood on, in metres.
    static constexpr float tread = 0.06F;

    // character_mover.cpp
    void begin(const CharacterMove& move, std::span<const Slot> neighbours);
    void stride(Vec3& velocity, float seconds);
    /// Shorter than a stair's tread, so that a stride meets one riser at a time.
    float longest_stride() const { return std::min(character_->radius / 2, 0.15F); }
    /// Gets out of what it overlaps, and finds the obstacles there.
    void find_room(float reach);
    Vec3 depenetration() const;
    /// False if it would end up inside something, and has not moved.
    bool walk(Vec3 wanted, bool climbing);
    /// Returns the move that it made.
    Vec3 fly(Vec3 wanted);
    /// What holds it between steep faces, after a move from where the obstacles were found.
    Ground wedge(Vec3 moved);
    /// Whether it would come to rest above the height `lowest`, if it were let go at `from`. It does not move.
    bool slips_to_rest(Vec3 from, float lowest);
    void land(Vec3 moved, Vec3 wanted, float vertical_speed);
    void block(Obstacle& obstacle, Vec3 normal, float gap);
    void block_level(Obstacle& obstacle);
    bool is_hidden(const Obstacle& obstacle) const;
    void touch(const Touch& touched);
    void push_bodies(Vec3 velocity, float seconds);

    // character_senses.cpp
    /// Never a character.
    bool is_solid(Slot slot) const;
    void find_neighbours(float reach);
    /// Where a ball of its radius meets each on a vertical path, as Jolt would have it.
    void cast_at_neighbours(Vec3 from, float rise, FunctionRef<void(const QueryHit&)> visit) const;
    bool is_small_and_light(Slot slot) const;
    bool is_firm(Slot slot) const { return is_solid(slot) && !is_small_and_light(slot); }
    bool is_walkable(Vec3 normal) const { return normal.y >= walkable_; }
    Obstacle checked(Obstacle obstacle) const;
    void find_obstacles(float reach);
    Landings lower(Vec3 feet, float from_above, float to_below) const;
    bool has_headroom(Vec3 feet, float rise) const;
    std::optional<SlotHit> ray(Vec3 origin, Vec3 path) const;
    bool is_ramp(const Obstacle& obstacle) const;
    /// Whether a steep contact is the edge of something that can be stood on.
    bool is_edge_of_tread(const Ground& contact) const;
    /// If the obstacle is a step, the height up to which it may be climbed.
    std::optional<float> step_limit(const Obstacle& obstacle) const;

    const System& system_;
    const std::vector<SimulatedBody>& bodies_;

    const SimulatedBody* self_ = nullptr;
    const Character* character_ = nullptr;
    std::span<const Slot> neighbours_;
    float step_seconds_ = 0;
    Vec3 feet_{0};
    Ground ground_;
    /// The cosine and the tangent of the steepest slope.
    float walkable_ = 0, steepest_ = 0;

    std::vector<Obstacle> obstacles_;
    /// Holds a stride's obstacles while slips_to_rest looks elsewhere.
    std::vector<Obstacle> spare_obstacles_;
    std::vector<Barrier> barriers_;
    std::vector<Touch> touches_;
    std::vector<Push> pushes_;
};

/// Without its vertical part.
inline Vec3 level(Vec3 vector) { return {vector.x, 0, vector.z}; }

}  // namespace tactus::physics::jolt
