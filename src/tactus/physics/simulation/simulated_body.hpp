#pragma once

#include <tactus/physics/simulation/jolt_state.hpp>
#include <tactus/physics/simulation/shapes.hpp>

namespace tactus::physics::jolt {

/// What a character stands on.
struct Ground {
    Slot slot = no_slot;
    Vec3 point{0}, normal{0, 1, 0};
    /// How far above the feet it last stood on something walkable. Steps are measured from there.
    float level = 0;

    TACTUS_FIELDS(Ground, slot, point, normal, level)
    explicit operator bool() const { return slot != no_slot; }
};

/// What a character remembers from one step to the next.
struct Walker {
    /// The lower or upper end of its capsule.
    ShapeHandle ball;
    Vec3 feet{0};
    Ground ground;
    /// Whether it was put where it is, and has yet to look for the ground there.
    bool placed = true;
    /// The velocity of the ground that it last stood on.
    Vec3 carried{0};
    /// Where its feet are as the step begins, in the ground's space.
    Vec3 foothold{0};
    /// The bodies that it touched in the last step.
    std::vector<Slot> touching;
    /// Whether the last step left it where it was, on fixed ground, and no fixed body has changed since.
    bool still = false;

    TACTUS_FIELDS(Walker, feet, ground, placed, carried, foothold, touching, still)
};

/// The heights of the middles of a capsule's two ends.
struct CapsuleSegment {
    float low, high, radius;
};

/// One slot of a simulation.
struct SimulatedBody {
    /// Null while the slot is free.
    BuiltPointer shape;
    std::uint16_t layer = 0;
    /// Tells this body from those that it has replaced, whose contacts Jolt may still have cached. It starts anew in a
    /// free slot, since the order of the solver depends on it.
    std::uint8_t sequence = 0;
    /// Its place among the moves of the next step.
    Slot move = no_slot;
    std::vector<Slot> joints;
    /// The pose, and a dynamic body's velocities, are kept up to date between steps.
    BodyDescription description;
    std::optional<Walker> walker;
    /// Jolt's own state of it, as of the last save.
    BodyBytes saved{};

    BodyId id() const { return description.slot | BodyId{sequence} << slot_bits; }
    bool is(Motion motion) const { return description.body.motion == motion; }
    /// Solid, and unmoved by what hits it.
    bool is_scenery() const { return !is(Motion::dynamic) && !description.sensor && !walker; }
    bool is_relative_of(const SimulatedBody& other) const {
        return description.family != 0 && description.family == other.description.family;
    }

    // For a character.

    bool is_stopped_by(const SimulatedBody& other) const {
        return !other.description.sensor && other.description.layers.meet(description.layers) &&
               !other.is_relative_of(*this);
    }
    CapsuleSegment segment_at(Vec3 feet) const {
        const Vec3 size = description.shape->size;
        const float middle = feet.y + size.y / 2, half = std::max(size.y - size.x, 0.0F) / 2;
        return {middle - half, middle + half, size.x / 2};
    }
};

}  // namespace tactus::physics::jolt
