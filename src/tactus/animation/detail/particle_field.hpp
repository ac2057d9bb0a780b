#pragma once

#include <span>
#include <vector>

#include <tactus/animation/particles.hpp>
#include <tactus/scene/sprites.hpp>

namespace tactus::animation {

struct ParticleView {
    /// What an emitter or a burst gives off in this frame.
    struct Source {
        const ParticleStyle* style;
        Affine pose;
        /// At the best quality. An emitter's are spread over the frame.
        float count;
        bool spread;
    };
    std::span<const Source> sources;
    float seconds = 0;
    Vec3 eye{0};
    std::size_t limit = 0, alive = 0;
    /// How many would be alive at the best quality.
    double demand = 0;
};

/// The service that holds the living particles. Each one's place is a function of its age, so it flies the same path
/// at any frame rate.
class ParticleField {
public:
    /// `density` is the share of the particles asked for that are born.
    void advance(const ParticleView& view, float density);
    void list(Vec3 eye, std::vector<Sprite>& sprites);

    std::size_t size() const { return particles_.size(); }
    /// How many the living ones stand for.
    double demand() const { return demand_; }

private:
    struct Particle {
        Vec3 origin, velocity, acceleration;
        float drag, age, lifetime, radius, end_radius, glow, stands_for;
        Vec4 colour, end_colour;

        Sprite sprite() const;
    };

    void emit(const ParticleView::Source& source, const ParticleView& view, float density);
    /// From 0 up to 1. Gameplay never shares this generator.
    float random();
    Vec3 random_in_ball();

    std::vector<Particle> particles_;
    std::vector<Sprite> unsorted_;
    std::uint64_t random_state_ = 1;
    double demand_ = 0;
};

}  // namespace tactus::animation
