#include <algorithm>
#include <cstring>

#include <tactus/render/detail/line_pass.hpp>

namespace tactus::render {

LinePass::LinePass(gpu::Device& device)
    : device_(device),
      pipeline_(device.request_pipeline(
          {.shaders = {"tactus/lines.wgsl"},
           .groups = {{gpu::Slot::uniform}},
           .streams = {{2 * sizeof(Vec3),
                        {{WGPUVertexFormat_Float32x3, 0}, {WGPUVertexFormat_Float32x3, sizeof(Vec3)}}}},
           .topology = WGPUPrimitiveTopology_LineList,
           .colour = SceneTargets::colour_format,
           .depth = SceneTargets::depth_format})),
      vertices_(device.buffer("lines", WGPUBufferUsage_Vertex, 4096)) {}

void LinePass::upload(std::span<const DebugLines::Line> lines) {
    constexpr std::size_t each = 4 * sizeof(Vec3);
    lines = lines.first(std::min<std::size_t>(lines.size(), gpu::max_storage_binding_bytes / each));
    device_.grow(vertices_, lines.size() * each);
    std::byte* out = device_.stage(vertices_, 0, lines.size() * each).data();
    for (const auto& [from, to, colour] : lines) {
        std::memcpy(std::exchange(out, out + each), std::array{from, colour, to, colour}.data(), each);
    }
    vertex_count_ = static_cast<std::uint32_t>(lines.size() * 2);
}

void LinePass::add(FrameGraph& graph, const SceneTargets& targets) const {
    if (vertex_count_ == 0) return;
    graph.render("lines", targets.owner)
        .colour(targets.colour)
        .depth_test(targets.depth)
        .record([this, targets](gpu::RenderEncoder& pass) {
            pass.set_viewport(targets.size);
            pass.set_pipeline(pipeline_);
            pass.bind(0, {targets.view});
            pass.set_vertices(0, vertices_);
            pass.draw(vertex_count_);
        });
}

}  // namespace tactus::render
