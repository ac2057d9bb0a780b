#pragma once

#include <tactus/physics/shape.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus {

/// A cosmetic body: it bounces off colliders, and nothing in the game ever feels it or finds it. Pieces pass through
/// each other. Physics owns the Transform, which has no Parent, from the next tick on; add the component again to
/// throw the piece anew.
struct Debris {
    Shape shape;
    /// At the start.
    Vec3 velocity{0}, angular_velocity{0};
    /// It shrinks away at the end of this time, and is despawned.
    float lifetime_seconds = 10;
    float friction = 0.6F, restitution = 0.2F;
    Layers layers;
    TACTUS_FIELDS(Debris, shape, velocity, angular_velocity, lifetime_seconds, friction,
                  restitution | hint::range(0, 1), layers)

    static constexpr bool read_only = true;
    using Needs = Components<Transform, Interpolated>;
};

}  // namespace tactus
