#include <cstddef>

#include <tactus/gpu/encoders.hpp>
#include <tactus/ui/triangle_pass.hpp>

#include "embedded_shaders.hpp"

namespace tactus::ui {
namespace {

const gpu::Pipeline& triangle_pipeline(gpu::Device& device) {
    using Vertex = TrianglePass::Vertex;
    constexpr const char* name = "tactus/triangles.wgsl";
    if (!device.shaders().contains(name)) device.shaders().define(name, ui::embedded::triangles_wgsl);
    return device.request_pipeline({.shaders = {name},
                                    .groups = {{gpu::Slot::uniform, gpu::Slot::sampler}, {gpu::Slot::texture}},
                                    .streams = {{sizeof(Vertex),
                                                 {{WGPUVertexFormat_Float32x2, offsetof(Vertex, position)},
                                                  {WGPUVertexFormat_Float32x2, offsetof(Vertex, uv)},
                                                  {WGPUVertexFormat_Unorm8x4, offsetof(Vertex, colour)}}}},
                                    .colour = device.screen_format(),
                                    .blend = gpu::Blend::over});
}

}  // namespace

TrianglePass::TrianglePass(gpu::Device& device)
    : device_(device),
      pipeline_(triangle_pipeline(device)),
      white_(device.texture("white", {.size = {1, 1}, .usage = WGPUTextureUsage_CopyDst})),
      vertex_buffer_(device.buffer("triangle vertices", WGPUBufferUsage_Vertex, 1 << 18)),
      index_buffer_(device.buffer("triangle indices", WGPUBufferUsage_Index, 1 << 17)) {
    device.write_rows(white_, 0, 0, sizeof(white), std::as_bytes(std::span(&white, 1)));
}

std::uint32_t TrianglePass::add_vertices(std::span<const Vertex> vertices) {
    vertices_.insert(vertices_.end(), vertices.begin(), vertices.end());
    return static_cast<std::uint32_t>(vertices_.size() - vertices.size());
}

void TrianglePass::draw(std::span<const std::uint16_t> indices, std::uint32_t first_vertex, const gpu::Texture* texture,
                        Rect clip) {
    if (indices.size() % 3 != 0) misuse("{} indices do not make whole triangles", indices.size());
    if (indices.empty() || clip.empty()) return;
    if (const std::size_t last = std::size_t{first_vertex} + std::ranges::max(indices); last >= vertices_.size())
        misuse("a triangle has vertex {}, and only {} were added", last, vertices_.size());
    WGPUTextureView view = (texture ? *texture : white_).view;
    if (batches_.empty() || batches_.back().texture != view || batches_.back().clip != clip)
        batches_.push_back({view, clip, static_cast<std::uint32_t>(indices_.size()), 0});
    for (const std::uint16_t index : indices) indices_.push_back(first_vertex + index);
    batches_.back().indices += static_cast<std::uint32_t>(indices.size());
}

void TrianglePass::add_to(FrameGraph& graph, const char* name, gpu::Target target, Extent size,
                          std::optional<WGPUColor> clear) {
    if (!size.empty() && (clear || !batches_.empty())) {
        device_.grow(vertex_buffer_, std::span(vertices_).size_bytes());
        device_.grow(index_buffer_, std::span(indices_).size_bytes());
        device_.write(vertex_buffer_, vertices_);
        device_.write(index_buffer_, indices_);
        recorded_.swap(batches_);
        const Rect whole{{0, 0}, Vec2(size.width, size.height)};
        const gpu::BufferRange block = device_.uniform(whole.max);
        graph.render(name).colour(target, clear).record([this, whole, block](gpu::RenderEncoder& pass) {
            pass.set_pipeline(pipeline_);
            pass.bind(0, {block, device_.sampler()});
            pass.set_vertices(0, vertex_buffer_);
            pass.set_indices(index_buffer_);
            for (const Batch& batch : recorded_) {
                const Rect clip = Rect{glm::floor(batch.clip.min), glm::ceil(batch.clip.max)}.within(whole);
                if (clip.empty()) continue;
                const glm::uvec2 corner(clip.min), extent(clip.size());
                pass.set_scissor({extent.x, extent.y}, corner.x, corner.y);
                pass.bind(1, {batch.texture});
                pass.draw_indexed(batch.indices, 1, batch.first_index);
            }
        });
    }
    vertices_.clear();
    indices_.clear();
    batches_.clear();
}

}  // namespace tactus::ui
