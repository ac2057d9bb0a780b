#pragma once

#include <tactus/gpu/device.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/render/detail/uniforms.hpp>
#include <tactus/render/scene_targets.hpp>
#include <tactus/scene/sprites.hpp>

namespace tactus::render {

/// Draws a frame's Sprites over the scene, in one draw.
class SpritePass {
public:
    explicit SpritePass(gpu::Device& device);

    /// Once a frame. `sprites` may be null.
    void upload(const Sprites* sprites);
    void add(FrameGraph& graph, const SceneTargets& targets, const ViewGroup& group) const;

private:
    gpu::Device& device_;
    const gpu::Pipeline& pipeline_;
    gpu::Buffer instances_;
    std::uint32_t count_ = 0;
    int owner_ = gpu::no_owner;
};

}  // namespace tactus::render
