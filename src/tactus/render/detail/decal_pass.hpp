#pragma once

#include <tactus/gpu/device.hpp>
#include <tactus/render/detail/frustum.hpp>
#include <tactus/render/detail/uniforms.hpp>
#include <tactus/render/scene_targets.hpp>

namespace tactus::render {

/// Blends the decals over a view's surfaces into two targets, which the lighting pass applies.
class DecalPass {
public:
    explicit DecalPass(gpu::Device& device);

    /// Once a frame. They must last until it ends.
    void upload(std::span<const PlacedDecal> decals);
    bool shows_in(const RenderView& frame, const Frustum& frustum) const;
    /// `size` is that of the view's targets.
    std::array<gpu::Target, 2> add(FrameGraph& graph, const SceneTargets& targets, gpu::Target surfaces,
                                   Extent size) const;

private:
    gpu::Device& device_;
    /// Null until there has been a decal.
    const gpu::Pipeline* pipeline_ = nullptr;
    gpu::Buffer blocks_;
    std::span<const PlacedDecal> decals_;
};

}  // namespace tactus::render
