#pragma once

#include <tactus/gpu/device.hpp>
#include <tactus/render/detail/uniforms.hpp>
#include <tactus/render/scene_targets.hpp>

namespace tactus::render {

/// Draws a frame's DebugLines over the scene.
class LinePass {
public:
    explicit LinePass(gpu::Device& device);

    /// Once a frame.
    void upload(std::span<const DebugLines::Line> lines);
    void add(FrameGraph& graph, const SceneTargets& targets) const;

private:
    gpu::Device& device_;
    const gpu::Pipeline& pipeline_;
    gpu::Buffer vertices_;
    std::uint32_t vertex_count_ = 0;
};

}  // namespace tactus::render
