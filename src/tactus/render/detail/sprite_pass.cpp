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

void SpritePass::upload(const Sprites* sprites) {
    constexpr std::size_t most = gpu::max_storage_binding_bytes / sizeof(Sprite);
    count_ = static_cast<std::uint32_t>(sprites ? std::min(sprites->list.size(), most) : 0);
    if (count_ == 0) return;
    owner_ = sprites->owner;
    device_.grow(instances_, count_ * sizeof(Sprite));
    device_.write(instances_, std::span(sprites->list).last(count_));
}

void SpritePass::add(FrameGraph& graph, const SceneTargets& targets, const ViewGroup& group) const {
    if (count_ == 0) return;
    graph.render("particles", owner_)
        .colour(targets.colour)
        .depth_test(targets.depth)
        .record([this, targets, group](gpu::RenderEncoder& pass) {
            pass.set_viewport(targets.size);
            pass.set_pipeline(pipeline_);
            group.bind(pass);
            pass.bind(1, {targets.depth});
            pass.set_vertices(0, instances_);
            pass.draw(6, count_);
        });
}

}  // namespace tactus::render
