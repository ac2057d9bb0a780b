#pragma once

#include <tactus/render/detail/shadow_atlas.hpp>

namespace tactus::render {

/// The view's point and spot lights on the GPU and, for Forward+, those of each cluster.
class LightLists {
public:
    explicit LightLists(gpu::Device& device);

    /// `atlas` may be null. The last two tell the pipelines that are not specialised for it how the frame is shaded.
    void upload(const RenderView& view, Extent size, const ShadowAtlas* atlas, bool clustered, bool simple);
    void add_cluster_pass(FrameGraph& graph, int owner, const RenderView& view, gpu::BufferRange camera);

    gpu::Buffer lights, clusters;
    /// `Slicing` in clusters.wgsl.
    gpu::BufferRange slicing;

private:
    gpu::Device& device_;
    const gpu::Pipeline &mark_rows_, &list_lights_;
    gpu::Buffer spheres_, row_bits_;
    glm::uvec3 grid_{1};
};

}  // namespace tactus::render
