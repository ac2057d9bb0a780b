#pragma once

#include <tactus/core/math.hpp>
#include <tactus/ecs/reflection.hpp>

namespace tactus {

class World;
struct Pose;
struct Interpolated;
namespace detail {
struct HierarchyLink;
class Interpolator;
}  // namespace detail

/// Where an entity is: in its parent's space if it has a Parent, and otherwise in the world.
struct Transform {
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
    Vec3 scale{1};

    using Needs = Components<Pose, detail::HierarchyLink>;
    using NeedsWhenSimulated = Components<Interpolated>;
    TACTUS_FIELDS(Transform, position, rotation, scale)

    static Transform at(Vec3 position) { return {position}; }
    static Transform looking_at(Vec3 eye, Vec3 target, Vec3 up = {0, 1, 0});
    /// Upright, with its `front` along the level part of `direction`.
    static Transform facing(Vec3 position, Vec3 direction);
    /// The nearest one: shear is lost. If an axis has no length, so is the rotation.
    static Transform from_affine(const Affine& affine);

    /// Points its -Z at `target`. Nothing happens if that is its own position.
    void look_at(Vec3 target, Vec3 up = {0, 1, 0});
    /// Turns it upright, with its `front` along the level part of `direction`: at once, or as `damp` does. Nothing
    /// happens if that part has no length.
    void face(Vec3 direction, float half_life = 0, float seconds = 0);
    /// Turns it about an axis of its parent's space, in radians, anticlockwise as seen from the axis's tip.
    void rotate(Vec3 axis, float angle);
    void rotate_x(float angle) { rotate({1, 0, 0}, angle); }
    void rotate_y(float angle) { rotate({0, 1, 0}, angle); }
    void rotate_z(float angle) { rotate({0, 0, 1}, angle); }

    /// Where a camera or a light looks.
    Vec3 forward() const { return rotation * Vec3{0, 0, -1}; }
    /// Where a glTF model faces, which is the opposite way.
    Vec3 front() const { return rotation * Vec3{0, 0, 1}; }
    Vec3 right() const { return rotation * Vec3{1, 0, 0}; }
    Vec3 up() const { return rotation * Vec3{0, 1, 0}; }
    Affine affine() const { return Affine::from_parts(position, rotation, scale); }

    friend bool operator==(const Transform&, const Transform&) = default;
};

/// Where the entity is drawn in this frame, in the world. The engine writes it in the Mutate phase. It depends on
/// the frame rate, so the simulation uses `world_transform` instead. A transform that is not finite gives zeros.
struct Pose : Affine {
    static constexpr bool transient = true, in_rollbacks = false;
    static constexpr std::string_view instead_in_ticks = "use world_transform";
    using Needs = Components<Transform>;
};

/// Makes an entity that moves in ticks glide from its last tick's Transform to its latest. Every simulated entity
/// has it. A change that is made outside a tick shows at once.
struct Interpolated {
    static constexpr bool unhashed = true, transient = true;
    using Needs = Components<Transform>;
    TACTUS_FIELDS(Interpolated)

    /// The next change shows at once too.
    void snap() {
        ticks_ = unseen;
        ++snaps_;
    }
    /// Rises with each `snap` or `teleport`.
    std::uint32_t snaps() const { return snaps_; }
    /// Whether the entity was there when a tick began or ended.
    bool has_lived() const { return lived_; }
    /// The transform to draw, `fraction` of a tick after `ticks` have run.
    Transform shown(std::uint64_t ticks, float fraction) const;
    bool moving(std::uint64_t ticks) const { return ticks_ == ticks; }

private:
    friend detail::Interpolator;
    static constexpr std::uint64_t unseen = ~std::uint64_t{0}, at_rest = unseen - 1;

    Transform previous_, current_;
    /// How many ticks had run when `previous_` gave way to `current_`.
    std::uint64_t ticks_ = unseen;
    std::uint32_t snaps_ = 0;
    bool lived_ = false;
};

namespace detail {
/// The entity's node in the Hierarchy, or 0. All have one, so that gaining a child never moves an entity's row.
struct HierarchyLink {
    std::uint32_t node = 0;
    static constexpr bool transient = true, in_rollbacks = false;
};
}  // namespace detail

/// Parent × local, from the Transforms as they are now, so it is never out of date. It costs the entity's depth.
Affine world_transform(const World& world, Entity entity);
/// The same for the transforms that this frame draws: what a camera should follow, once the frame's ticks have run.
Affine drawn_transform(const World& world, Entity entity);
/// Sets the Transform so that no frame shows the entity, or its children, on the way there.
void teleport(World& world, Entity entity, const Transform& to);

}  // namespace tactus
