#pragma once

#include <string>
#include <vector>

#include <tactus/scene/flip_book.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus {

namespace animation {
class ParticleFlow;
}

/// How particles are born, fly and fade. They face the camera, and pass through everything.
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

    /// Without one they are soft discs. The colour multiplies it, and the size is its height.
    std::string image;
    /// Each frame fades into the next, unless it is pixel art, whose pixels are also sharp squares.
    FlipBook flip_book;
    bool pixel_art = false;
    /// Each starts turned by up to `tilt`, and turns at up to `spin` a second, either way.
    float tilt = 0, spin = 0;
    /// Over how many of its radii it fades as it nears a surface behind it. With 0, the surface cuts it.
    float softness = 1;
    /// Stretches each along the path that it flew in this time, fading towards the tail.
    float trail_seconds = 0;
    TACTUS_FIELDS(ParticleStyle, lifetime_seconds, velocity, scatter, radius, acceleration, drag, size, end_size,
                  colour | hint::colour, end_colour | hint::colour, glow | hint::range(0, 1),
                  variety | hint::range(0, 1), image | hint::image, flip_book, pixel_art, tilt | hint::angle,
                  spin | hint::angle, softness, trail_seconds)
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
    explicit Particles(const World& world) : world_(&world) {}

    /// Gives off `count` at once, at the best quality.
    void burst(Vec3 position, unsigned count, const ParticleStyle& style);
    /// After the last frame. It depends on the quality, so gameplay must not read it.
    std::size_t alive() const;

    /// While this many are alive, no more are born. Up to four million count.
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

    const World* world_;
    std::vector<Burst> bursts_;
    std::size_t alive_ = 0;
};

}  // namespace tactus
