#pragma once

#include <span>
#include <vector>

#include <tactus/animation/particles.hpp>
#include <tactus/ecs/restorer.hpp>
#include <tactus/scene/particle_batches.hpp>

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
    std::size_t limit = 0, alive = 0;
    /// How many would be alive at the best quality.
    double demand = 0;
};

/// The service that holds the living particles, in batches. Each one's place is a function of its age, so it flies the
/// same path at any frame rate, and the CPU never looks at it alone.
class ParticleField {
public:
    static constexpr bool open_to_lanes = true;

    /// `density` is the share of the particles asked for that are born. The result lasts until the next call.
    ParticleBatches advance(const ParticleView& view, float density);
    Restorer save();

    std::size_t size() const { return state_.live.empty() ? 0 : state_.live.back().end; }
    /// How many the living ones stand for.
    double demand() const { return state_.demand; }

private:
    /// What a frame needs to know of a batch.
    struct Life {
        float last_death, deaths_per_second, count, stands_for;

        std::uint32_t alive_at(float age) const;
    };
    struct State {
        std::vector<std::vector<ParticleBatch>> pages;
        std::vector<std::uint32_t> free_slots;
        /// Side by side.
        std::vector<ParticleBatches::Live> live;
        std::vector<Life> lives;
        std::vector<std::string> images;
        /// For each image, the batches that have it.
        std::vector<std::uint32_t> image_users;
        std::uint32_t batches_that_trail = 0, batches_that_hide = 0;
        std::uint64_t random = 1;
        double demand = 0;
    };

    void age(float seconds);
    void emit(const ParticleView::Source& source, const ParticleView& view, float density);
    ParticleBatch& take_slot();
    void free_slot(std::uint32_t slot);
    std::uint32_t take_image(const std::string& path);
    /// Gameplay never shares this generator.
    std::uint32_t random_bits();
    /// From 0 up to 1.
    float random() { return static_cast<float>(random_bits() >> 8) * 0x1p-24F; }

    State state_;
    std::uint64_t revision_ = 0;
};

}  // namespace tactus::animation
