#pragma once

#include <string>

#include <tactus/core/workers.hpp>
#include <tactus/physics/backend.hpp>

/// The calls into Jolt, which this folder makes on the desktop and web/ makes in the browser. They decide nothing and
/// compute nothing, so that simulation/ gives the same bits over either.
namespace tactus::physics::jolt {

/// Before anything else here. Any thread may call it, any number of times.
void start_library();

struct ShapeObject;
using ShapeHandle = std::shared_ptr<const ShapeObject>;

struct ShapeMeasures {
    Vec3 centre_of_mass{0};
    /// About the centre of mass.
    Bounds bounds;
    float volume = 0;
};

ShapeHandle make_box(Vec3 half_size, float rounding);
ShapeHandle make_sphere(float radius);
ShapeHandle make_capsule(float half_shaft, float radius);
/// Points may lie outside it by `tolerance`.
Result<ShapeHandle> make_hull(std::span<const Vec3> points, float rounding, float tolerance);
/// Three corners to a triangle. Jolt welds them.
Result<ShapeHandle> make_mesh(std::span<const Vec3> corners);
ShapeHandle make_scaled(const ShapeObject& shape, Vec3 scale);
/// Every part is placed at `pose`. A compound of one part is that part, moved and turned.
Result<ShapeHandle> make_compound(std::span<const ShapeObject* const> parts, const Placement& pose);
ShapeMeasures measure(const ShapeObject& shape);
/// The corners of a hull's or a mesh's triangles.
std::vector<Vec3> triangles_of(const ShapeObject& shape);

/// A slot in the low bits, and above them a count that tells a body from earlier ones in that slot.
using BodyId = std::uint32_t;
inline constexpr int slot_bits = 23;
inline constexpr BodyId no_body = ~BodyId{0};
constexpr Slot slot_in(BodyId id) { return id & ((1U << slot_bits) - 1); }

struct BodySettings {
    BodyId id = no_body;
    const ShapeObject* shape = nullptr;
    Placement pose;
    std::uint16_t layer = 0;
    Motion motion = Motion::fixed;
    float friction = 0, restitution = 0, gravity_scale = 0, damping = 0, angular_damping = 0;
    float max_speed = 0, max_spin = 0;
    bool sensor = false, can_sleep = true, swept = false, locked_rotation = false, remove_internal_edges = false;
    /// Unless it is zero, the inertia is that of a box of this size, and not the shape's.
    Vec3 inertia_box{1};
    /// The body is made with `initial_mass`, and then scaled to `mass`.
    float initial_mass = 1, mass = 1;
};

/// A joint's point and axes, relative to one body's centre of mass.
struct JointFrame {
    Vec3 point, axis, normal;
};

struct ConstraintSettings {
    /// It is also the priority, which breaks ties in the solver's order.
    Slot slot;
    Joint::Kind kind;
    /// `base` may be `no_body`, for the world.
    BodyId base, moving;
    JointFrame on_base, on_moving;
    float min, max;
};

/// The members of Jolt's PhysicsSettings that differ from its defaults.
struct Tuning {
    float penetration_slop, min_velocity_for_restitution;
};

/// A contact that a step has found. It lasts for the call that it is passed to.
class Manifold {
public:
    static constexpr std::size_t most_points = 64;

    /// From the first body to the second.
    virtual Vec3 normal() const = 0;
    /// Negative while there is a gap.
    virtual float depth() const = 0;
    virtual Vec3 origin() const = 0;
    /// Writes those on one of the bodies, relative to the origin, and returns their number.
    virtual std::size_t points(bool on_first, std::span<Vec3, most_points> points) const = 0;

protected:
    ~Manifold() = default;
};

/// What Jolt asks and tells, from any of a step's threads.
class Listener {
public:
    virtual std::uint8_t tree_of(std::uint16_t layer) const = 0;
    virtual bool meets_tree(std::uint16_t layer, std::uint8_t tree) const = 0;
    virtual bool meets_layer(std::uint16_t layer, std::uint16_t other) const = 0;

    virtual bool may_touch(Slot first, Slot second) const = 0;
    /// Returns whether the solver is to keep the two apart there.
    virtual bool touching(Slot first, Slot second, bool fresh, const Manifold& manifold) = 0;
    virtual void parted(Slot first, Slot second) = 0;

protected:
    ~Listener() = default;
};

struct SystemSettings {
    PhysicsSettings sizes;
    Tuning tuning;
    std::uint8_t trees;
    /// Without it, the listener is asked only about layers.
    bool reports_contacts;
};

/// A shape to test against the bodies.
struct Probe {
    const ShapeObject* shape;
    /// Of its centre of mass, to which the points of hits are relative.
    Placement pose;
    bool back_faces = false;
    /// A hit on an edge inside a mesh gets its true normal, not its triangle's.
    bool exact_normals = false;
};

struct QueryHit {
    Slot slot;
    /// Jolt's sub-shape ids, in the body and in the probe.
    std::uint32_t part, probe_part;
    float fraction;
    /// The rest is not set for a ray. The point is on the body, and the axis points into it, at any length.
    float depth;
    Vec3 point, axis;
};

using BodyFilter = FunctionRef<bool(Slot)>;
/// Returns the fraction of the path beyond which no more hits are wanted.
using CastVisitor = FunctionRef<float(const QueryHit&)>;

/// One of Jolt's PhysicsSystems.
class System {
public:
    enum class Overflow : std::uint8_t { none, body_pairs, contacts };

    virtual ~System() = default;

    virtual void create_body(const BodySettings& settings) = 0;
    /// An empty body, under whichever id is at the head of the free list.
    virtual BodyId create_placeholder() = 0;
    virtual void add_bodies(std::span<const BodyId> ids) = 0;
    virtual void remove_bodies(std::span<const BodyId> ids) = 0;
    virtual void destroy_bodies(std::span<const BodyId> ids) = 0;
    virtual void activate(std::span<const BodyId> ids) = 0;
    virtual void deactivate(Slot slot) = 0;
    virtual void allow_sleeping(Slot slot, bool allowed) = 0;
    virtual void reset_sleep_timer(Slot slot) = 0;
    virtual void invalidate_contacts(Slot slot) = 0;
    virtual void place(Slot slot, const Placement& pose, bool activate) = 0;
    virtual void move_kinematic(Slot slot, const Placement& target, float seconds) = 0;
    /// It wakes nothing.
    virtual void set_velocity(Slot slot, Vec3 linear, Vec3 angular) = 0;
    virtual void add_force(Slot slot, Vec3 force, Vec3 torque) = 0;
    virtual void add_force_at(Slot slot, Vec3 force, Vec3 point) = 0;
    virtual void add_impulse(Slot slot, Vec3 linear, Vec3 angular) = 0;
    virtual void add_impulse_at(Slot slot, Vec3 impulse, Vec3 point) = 0;

    /// Fills in each state from its slot.
    virtual void read(std::span<BodyState> states) const = 0;
    virtual bool is_active(Slot slot) const = 0;
    virtual Bounds bounds(Slot slot) const = 0;
    virtual Vec3 point_velocity(Slot slot, Vec3 point) const = 0;
    virtual Vec3 surface_normal(Slot slot, std::uint32_t part, Vec3 point) const = 0;
    virtual void list_active(std::vector<BodyId>& ids) const = 0;

    virtual void add_constraint(const ConstraintSettings& settings) = 0;
    virtual void remove_constraint(Slot slot) = 0;
    virtual void activate_constraint(Slot slot) = 0;
    /// Of a hinge or a slider.
    virtual void set_motor(Slot slot, bool hinge, bool on, float speed, float strength) = 0;

    virtual void set_gravity(Vec3 gravity) = 0;
    /// A step of no time only rebuilds what has changed in one tree of the broad phase.
    virtual Overflow step(float seconds) = 0;

    // Queries may run on several threads at once, and from the listener. The order of their hits depends on threads.

    /// Those whose loose bounds in the broad phase overlap the box.
    virtual void find_near(const Bounds& box, FunctionRef<void(Slot)> visit) const = 0;
    /// It does not hit a convex shape that it starts in.
    virtual void cast_ray(Vec3 origin, Vec3 path, bool back_faces, BodyFilter filter, CastVisitor visit) const = 0;
    virtual void cast_shape(const Probe& probe, Vec3 path, BodyFilter filter, CastVisitor visit) const = 0;
    /// Finds what overlaps the probe, or lies within `reach` of it.
    virtual void collide(const Probe& probe, float reach, BodyFilter filter,
                         FunctionRef<void(const QueryHit&)> visit) const = 0;

    // Only what a step changes, in Jolt's own format. It is restored onto bodies and constraints that exist.

    /// For each in turn: its id, whether it is awake, and its state.
    virtual std::string save_bodies(std::span<const BodyId> ids) const = 0;
    virtual void restore_bodies(std::uint32_t count, std::string_view saved) = 0;
    /// All but the bodies: the last step's length, gravity, the cached contacts and the constraints.
    virtual std::string save() const = 0;
    virtual bool restore(std::string_view saved) = 0;
};

std::unique_ptr<System> make_system(const SystemSettings& settings, Listener& listener, Workers& workers);

}  // namespace tactus::physics::jolt
