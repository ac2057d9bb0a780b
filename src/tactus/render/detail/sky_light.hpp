#pragma once

#include <optional>

#include <tactus/gpu/device.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/render/detail/uniforms.hpp>

namespace tactus::render {

/// The sky as a source of light, worked out again only when it has changed enough to see.
class SkyLight {
public:
    explicit SkyLight(gpu::Device& device);

    void add_pass_if_stale(FrameGraph& graph, const RenderView& view, gpu::BufferRange atmosphere);

    gpu::Texture reflections, brdf_table;
    gpu::Buffer irradiance;

private:
    static constexpr std::uint32_t side = 128, roughness_levels = 6, table_side = 32;

    struct Baked {
        Sky sky;
        Vec3 sun_direction, sun_colour;
        std::uint64_t skipped_frames;
    };

    gpu::Device& device_;
    const gpu::Pipeline &filter_, &project_, &integrate_;
    std::array<gpu::TextureViewHandle, roughness_levels> levels_;
    std::array<gpu::BufferRange, roughness_levels> roughness_;
    /// The first becomes the second only if the pass really runs.
    Baked wanted_{};
    std::optional<Baked> baked_;
};

}  // namespace tactus::render
