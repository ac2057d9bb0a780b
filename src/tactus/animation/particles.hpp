#pragma once

#include <vector>

#include <tactus/scene/transform.hpp>

namespace tactus {

namespace animation {
class ParticleFlow;
}

/// How particles are born, fly and fade. They are soft discs that pass through everything.
struct ParticleStyle {
    float lifetime_seconds = 1;
    /// In the emitter's space.
    Vec3 velocity{0, 2, 0};
    /// Up to this speed is added in a random direction, and each starts up to `radius` from the emitter.
    float scatter = 1, radius = 0;
    /// In the world.
    Vec3 acceleration{0};
    /// How fast the air slows them, per second.
    float drag = 0;
    /// Diameters, at birth and at death.
    float size = 0.1F, end_size = size;
    /// Linear colour and opacity, at birth and at death.
    Vec4 colour{1}, end_colour{Vec3(colour), 0};
    /// 0 is smoke, which is lit and hides what is behind it. 1 is fire, which adds its colour to the picture.
    float glow = 0;
    /// Lifetimes and sizes differ by up to this share, either way.
    float variety = 0.3F;
    TACTUS_FIELDS(ParticleStyle, lifetime_seconds, velocity, scatter, radius, acceleration, drag, size, end_size,
                  colour | hint::colour, end_colour | hint::colour, glow | hint::range(0, 1),
                  variety | hint::range(0, 1))
};

/// Gives off particles, which stay in the world as it moves on and outlive it. It is cosmetic on any entity.
struct Emitter {
    /// At the best quality. Lower levels give off fewer and larger ones.
    float per_second = 50;
    ParticleStyle style;

    static constexpr bool unhashed = true;
    using Needs = Components<Transform>;
    TACTUS_FIELDS(Emitter, per_second, style)
};

/// The resource for particles that need no entity.
class Particles {
public:
    /// Gives off `count` at once, at the best quality.
    void burst(Vec3 position, unsigned count, const ParticleStyle& style) {
        bursts_.push_back({position, count, style});
    }
    /// After the last frame. It depends on the quality, so gameplay must not read it.
    std::size_t alive() const { return alive_; }

    /// While this many are alive, no more are born.
    std::size_t limit = 100'000;

    /// For the schedule.
    void end_frame(std::size_t now_alive) {
        bursts_.clear();
        alive_ = now_alive;
    }

private:
    friend animation::ParticleFlow;
    struct Burst {
        Vec3 position;
        unsigned count;
        ParticleStyle style;
    };

    std::vector<Burst> bursts_;
    std::size_t alive_ = 0;
};

}  // namespace tactus
