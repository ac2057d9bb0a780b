#pragma once

#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include <tactus/core/error.hpp>
#include <tactus/core/function_ref.hpp>
#include <tactus/physics/body.hpp>
#include <tactus/physics/character.hpp>
#include <tactus/physics/joint.hpp>
#include <tactus/physics/settings.hpp>

/// What a physics library has to provide. It knows nothing of the World, and takes and gives whole batches,
/// so that a tick crosses into it once. Every value that it is given has been checked.
namespace tactus::physics {

/// The caller numbers bodies and joints, densely from 0. A number is free again after the step that follows removal.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = ~Slot{0};

/// No body goes faster, in metres and radians a second.
inline constexpr float max_speed = 2000, max_spin = 10'000;

struct Placement {
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
    TACTUS_FIELDS(Placement, position, rotation)

    friend bool operator==(const Placement&, const Placement&) = default;
};

/// A new body, or a replacement that keeps the joints of the one in its slot.
struct BodyDescription {
    Slot slot = no_slot;
    Placement pose;
    Vec3 scale{1};
    /// With points in place of models. Its address stands for its content.
    std::shared_ptr<const Shape> shape;
    Body body;
    float friction = 0.5F, restitution = 0;
    Layers layers;
    bool sensor = false;
    /// Bodies that share one pass through each other, unless both are dynamic. 0 is none.
    std::uint32_t family = 0;

    /// Whether a body that was made from one can stand for the other, with at most a new place and velocity.
    bool has_build_of(const BodyDescription& other) const {
        const auto build = [](const BodyDescription& d) {
            return std::tie(d.shape, d.scale, d.friction, d.restitution, d.layers, d.sensor, d.family, d.body.motion,
                            d.body.mass, d.body.gravity_scale, d.body.damping, d.body.angular_damping,
                            d.body.continuous, d.body.locked_rotation, d.body.can_sleep);
        };
        return build(*this) == build(other);
    }
};

struct BodyCommand {
    enum class Kind : std::uint8_t {
        /// Puts it at the position `first` with `rotation`.
        place,
        /// Moves a kinematic body there in the course of the next step.
        move,
        /// Linear in `first` and angular in `second`, as are the next two.
        set_velocity,
        force,
        impulse,
        /// `first` acts at the world position `second`.
        force_at,
        impulse_at,
        wake,
        sleep,
    };

    Kind kind;
    Slot slot;
    Vec3 first{0}, second{0};
    Quat rotation{1, 0, 0, 0};
};

/// A new joint, or new values for the one in its slot.
struct JointDescription {
    Slot slot = no_slot, first = no_slot, second = no_slot;
    Joint joint;
    /// Where the two bodies stood when it was made.
    Placement first_pose, second_pose;

    friend bool operator==(const JointDescription&, const JointDescription&) = default;
};

/// Makes the kinematic body in `slot` walk for one step.
struct CharacterMove {
    Slot slot = no_slot;
    Character character;
};

/// What to do before a step, in the order of the members.
struct Batch {
    std::vector<Slot> removed_joints, removed_bodies;
    std::vector<BodyDescription> bodies;
    std::vector<JointDescription> joints;
    std::vector<BodyCommand> commands;

    bool empty() const {
        return removed_joints.empty() && removed_bodies.empty() && bodies.empty() && joints.empty() && commands.empty();
    }
    void clear() {
        removed_joints.clear();
        removed_bodies.clear();
        bodies.clear();
        joints.clear();
        commands.clear();
    }
};

struct BodyState {
    Slot slot;
    Placement pose;
    Vec3 velocity, angular_velocity;
    bool asleep;
};

struct CharacterState {
    Slot slot, ground;
    Vec3 position, velocity, ground_normal, ground_velocity;
};

/// Two bodies gained or lost one of the places where they touch. Falling asleep loses them all.
struct ContactChange {
    /// `first` is the lower.
    Slot first, second;
    bool gained;
    /// The normal points from `first` to `second`, and `speed` is how fast they closed along it.
    Vec3 point{0}, normal{0};
    float speed = 0;
};

/// What a step did. Nothing in it, not even an order, depends on threads.
struct StepResult {
    /// Those that were awake at any time in the step, by slot.
    std::vector<BodyState> moved;
    std::vector<CharacterState> characters;
    /// By pair of bodies, gains first.
    std::vector<ContactChange> contacts;
    /// The member of PhysicsSettings that was too small, if one was.
    std::string_view full;

    void clear() {
        moved.clear();
        characters.clear();
        contacts.clear();
        full = {};
    }
};

struct SlotFilter {
    std::uint32_t layers = ~0U;
    Slot ignored = no_slot;
    bool sensors = false;
};

struct SlotHit {
    Slot slot;
    /// Of the path.
    float fraction;
    Vec3 point, normal;
};

/// One world of bodies. Its queries may run on several threads at once, and of equal hits the lowest slot wins.
class Simulation {
public:
    /// All of a simulation's state, in the backend's own form.
    struct Saved {
        virtual ~Saved() = default;
    };

    virtual ~Simulation() = default;

    /// A body whose shape cannot be built, such as a hull of points on a line, gets a box around it and is reported.
    virtual void apply(const Batch& batch, FunctionRef<void(Slot, std::string_view why)> report) = 0;
    virtual void step(float seconds, Vec3 gravity, std::span<const CharacterMove> characters, StepResult& result) = 0;

    virtual std::shared_ptr<const Saved> save() const = 0;
    /// Makes it go on exactly as the saved one would have. It has just been created, unless it `restores_in_place`.
    virtual void restore(const Saved& saved) = 0;
    virtual bool restores_in_place() const { return false; }
    /// Forgets the contacts of the bodies that have been removed, with no report, so that their slots are free at once.
    /// It returns whether it could.
    virtual bool forget_removed() { return false; }

    /// What `decode` needs beside the bodies and the joints, as bytes for any platform.
    virtual Result<std::string> encode() const { return fail("its physics back end cannot write a state"); }
    /// As `restore`. `contents` has the bodies and the joints, in the order of their slots, which are below `slots`.
    /// The bytes have not been checked.
    virtual Result<> decode(std::string_view /*bytes*/, const Batch& /*contents*/, Slot /*slots*/) {
        return fail("this game's physics back end cannot read a state");
    }

    virtual std::optional<SlotHit> cast_ray(Vec3 origin, Vec3 path, const SlotFilter& filter) const = 0;
    virtual std::optional<SlotHit> cast_shape(const std::shared_ptr<const Shape>& shape, const Placement& pose,
                                              Vec3 path, const SlotFilter& filter) const = 0;
    /// Appends the bodies that it overlaps, in any order and maybe more than once.
    virtual void overlap(const std::shared_ptr<const Shape>& shape, const Placement& pose, const SlotFilter& filter,
                         std::vector<Slot>& found) const = 0;
    /// The body's shape as lines in the world.
    virtual void outline(Slot slot, FunctionRef<void(Vec3, Vec3)> line) const = 0;
};

/// In a simulation for debris, dynamic bodies pass through each other and no contacts are reported.
enum class Purpose { gameplay, debris };

/// The service that makes simulations, and outlives them. Provide another in the bootstrap hook to replace Jolt.
class Backend {
public:
    virtual ~Backend() = default;
    virtual std::unique_ptr<Simulation> create(const PhysicsSettings& settings, Purpose purpose) = 0;
    /// Builds ahead of time what a body of this shape will need, and keeps it while the result is held. It runs on a
    /// background thread, and must make no difference to any simulation.
    virtual std::shared_ptr<const void> prepare(const std::shared_ptr<const Shape>& /*shape*/, bool /*dynamic*/) {
        return nullptr;
    }
    /// The triangles that a convex shape collides as, three corners each. Without any, navigation takes a box around
    /// its points.
    virtual std::vector<Vec3> hull_of(const std::shared_ptr<const Shape>& /*shape*/) { return {}; }
};

}  // namespace tactus::physics
