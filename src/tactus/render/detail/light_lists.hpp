#pragma once

#include <tactus/render/detail/depth_pyramid.hpp>
#include <tactus/render/detail/shadow_atlas.hpp>
#include <tactus/render/render_view.hpp>

namespace tactus::render {

/// `Light` in lights.wgsl.
struct LightBlock {
    /// With no strength it reaches nothing.
    LightBlock(const LocalLight& light, int lamp_index, float strength);

    Vec3 position;
    float inverse_range_squared = 1e30F;
    Vec3 colour;
    float lamp;
    Vec3 axis{0};
    float offset = 1;
};

/// The point and spot lights on the GPU and, for Forward+, those of each cluster. Views use the clusters in turn.
class LightLists {
public:
    /// `Seen` in place_lights.wgsl.
    struct Seen {
        std::array<std::uint32_t, LampBlock::count / 32> lamps{};
        std::uint32_t hidden_lights = 0;
    };

    explicit LightLists(gpu::Device& device);

    /// `atlas` may be null.
    void upload(const RenderView& view, const ShadowAtlas* atlas);
    /// Culls the lights for a view whose depth is finished, and returns its `Slicing` of clusters.wgsl.
    gpu::BufferRange add_pass(FrameGraph& graph, const RenderView& view, const Viewpoint& camera,
                              const SceneTargets& targets, const Occluders& occluders, bool clustered);

    gpu::Buffer lights, clusters, seen;

private:
    gpu::Device& device_;
    const gpu::Pipeline &place_, &mark_rows_, &list_lights_;
    gpu::Buffer reaches_, spheres_, row_bits_;
};

}  // namespace tactus::render
