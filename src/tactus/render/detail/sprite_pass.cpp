#include <algorithm>
#include <cstddef>

#include <tactus/render/detail/sprite_pass.hpp>

namespace tactus::render {

SpritePass::SpritePass(gpu::Device& device)
    : device_(device),
      pipeline_(device.request_pipeline({.shaders = {"tactus/sprites.wgsl"},
                                         .groups = {{gpu::Slot::uniform, gpu::Slot::uniform}, {gpu::Slot::depth}},
                                         .streams = {{sizeof(Sprite),
                                                      {{WGPUVertexFormat_Float32x4, offsetof(Sprite, position)},
                                                       {WGPUVertexFormat_Float32x4, offsetof(Sprite, colour)},
                                                       {WGPUVertexFormat_Float32, offsetof(Sprite, glow)}},
                                                      0,
                                                      true}},
                                         .colour = SceneTargets::colour_format,
                                         .blend = gpu::Blend::over,
                                         .depth = SceneTargets::depth_format})),
      instances_(device.buffer("sprites", WGPUBufferUsage_Vertex, 4096 * sizeof(Sprite))) {}

void SpritePass::add(FrameGraph& graph, const Sprites& sprites, const SceneTargets& targets, const ViewGroup& group) {
    constexpr std::size_t most = gpu::max_storage_binding_bytes / sizeof(Sprite);
    const std::span nearest = std::span(sprites.list).last(std::min(sprites.list.size(), most));
    if (nearest.empty()) return;
    device_.grow(instances_, nearest.size_bytes());
    device_.write(instances_, nearest);
    graph.render("particles", sprites.owner)
        .colour(targets.colour)
        .depth_test(targets.depth)
        .record([this, targets, group, count = static_cast<std::uint32_t>(nearest.size())](gpu::RenderEncoder& pass) {
            pass.set_viewport(targets.size);
            pass.set_pipeline(pipeline_);
            group.bind(pass);
            pass.bind(1, {targets.depth});
            pass.set_vertices(0, instances_);
            pass.draw(6, count);
        });
}

}  // namespace tactus::render
