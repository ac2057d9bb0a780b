#pragma once

#include <optional>

#include <tactus/render/detail/lit_view.hpp>
#include <tactus/render/detail/named_images.hpp>
#include <tactus/scene/particle_batches.hpp>

namespace tactus::render {

/// Mirrors the ParticleBatches on the GPU, and for each view lights, sorts and draws their particles.
class ParticlePass {
public:
    explicit ParticlePass(gpu::Device& device) : device_(device) {}

    /// Starts on the pipelines, which otherwise the first particle does.
    void prepare();
    /// Once a frame. `batches` may be null.
    void upload(FrameGraph& graph, const ParticleBatches* batches, NamedImages& images, bool waits);
    void add(FrameGraph& graph, const LitView& lit) const;

private:
    /// As `images_per_draw` in particles.wgsl.
    static constexpr std::size_t images_per_draw = 8;

    struct Parts {
        explicit Parts(gpu::Device& device);
        bool ready() const;

        const gpu::Pipeline &scatter_births, &light, &count, &scan, &scatter, &draw;
        gpu::Buffer batches, born, live, shown, digit_counts;
        /// The sort goes from the first to the second, and back.
        std::array<gpu::Buffer, 2> order;
        gpu::UniformArena uniforms;
    };
    struct Draw {
        gpu::BufferRange block;
        std::array<WGPUTextureView, images_per_draw> images;
    };

    void upload_batches(FrameGraph& graph, const ParticleBatches& batches);
    void list_draws(const ParticleBatches& batches, NamedImages& images);
    void sort(gpu::ComputeEncoder& pass) const;

    gpu::Device& device_;
    std::optional<Parts> parts_;
    /// Of what the GPU has.
    std::uint64_t revision_ = 0, skipped_frames_ = 0;

    // This frame's.
    std::uint32_t particles_ = 0, vertices_ = 0;
    bool sorts_ = false;
    int owner_ = gpu::no_owner;
    /// For each digit of the sort.
    std::array<gpu::BufferRange, 2> counts_;
    std::vector<Draw> draws_;
};

}  // namespace tactus::render
