#pragma once

#include <span>
#include <string>
#include <vector>

#include <tactus/core/math.hpp>
#include <tactus/scene/flip_book.hpp>

namespace tactus {

/// The particles that one source gave off in one frame, as `Batch` in particle_batch.wgsl. It never changes: the GPU
/// works each particle out from it, from the particle's number and from the batch's age.
///
/// Particle n has the rank (n + `phase`) / `count`. Lifetimes fall with the rank, and head starts rise with it up to
/// `spread_seconds`, so those that are alive are always the first.
struct ParticleBatch {
    static constexpr std::uint32_t no_image = ~0U;

    Affine pose;
    Vec3 velocity{0};
    float scatter = 0;
    Vec3 acceleration{0};
    float drag = 0;
    Vec4 colour{1}, end_colour{1};
    float start_radius = 0, radius = 0, end_radius = 0, glow = 0;
    float variety = 0, lifetime_seconds = 0, spread_seconds = 0, count = 0;
    float phase = 0, softness = 0, trail_seconds = 0, spin = 0;
    float tilt = 0;
    /// In `ParticleBatches::images`.
    std::uint32_t image = no_image;
    std::uint32_t pixel_art = 0, seed = 0;
    FlipBook flip_book;
    /// Where it is kept, on the CPU and on the GPU.
    std::uint32_t slot = 0;
};

/// What the particles' agent shares on the bus, for the renderer to draw in this frame.
struct ParticleBatches {
    /// What one buffer and one dispatch of core WebGPU can take.
    static constexpr std::uint32_t most_particles = 4'000'000, most_batches = 1U << 19;
    static constexpr std::uint32_t slots_per_page = 256;

    struct Live {
        /// How many particles are alive in it and in those before it.
        std::uint32_t end;
        std::uint32_t slot;
        float age_seconds;
    };

    /// By slot. Those that are not `live` mean nothing.
    std::span<const std::vector<ParticleBatch>> pages;
    /// Oldest first. The last `born` are new in this revision.
    std::span<const Live> live;
    std::size_t born = 0;
    /// Whoever has missed one has to read all the pages again.
    std::uint64_t revision = 0;
    /// Paths, which are empty where no batch has that number.
    std::span<const std::string> images;
    /// 0 if none has a trail.
    std::uint32_t trail_segments = 0;
    /// Light that is only added looks the same in any order.
    bool needs_sorting = false;
    /// The agent whose GPU time they count as.
    int owner = -1;

    const ParticleBatch& in_slot(std::uint32_t slot) const {
        return pages[slot / slots_per_page][slot % slots_per_page];
    }
    std::uint32_t particles() const { return live.empty() ? 0 : live.back().end; }
};

}  // namespace tactus
