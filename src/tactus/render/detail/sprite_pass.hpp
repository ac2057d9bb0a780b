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

    void add(FrameGraph& graph, const Sprites& sprites, const SceneTargets& targets, const ViewGroup& group);

private:
    gpu::Device& device_;
    const gpu::Pipeline& pipeline_;
    gpu::Buffer instances_;
};

}  // namespace tactus::render
