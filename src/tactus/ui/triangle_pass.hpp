#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tactus/gpu/device.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/ui/geometry.hpp>

namespace tactus::ui {

/// Draws textured, coloured, clipped triangles over a target that has the screen's format, for tools such as Dear
/// ImGui. It belongs to one device: use `device.resident<TrianglePass>()`, or make it a member of another resident.
class TrianglePass {
public:
    /// In pixels, and laid out as ImDrawVert is.
    struct Vertex {
        Vec2 position, uv;
        Colour colour;
    };

    explicit TrianglePass(gpu::Device& device);

    /// Returns the number of the first, for `draw`.
    std::uint32_t add_vertices(std::span<const Vertex> vertices);
    /// `indices` count from `first_vertex`. The texture holds 8-bit sRGB codes with straight alpha, and lasts until the
    /// end of the frame; null is plain white. Calls in a row with one texture and one clip share a draw.
    void draw(std::span<const std::uint16_t> indices, std::uint32_t first_vertex, const gpu::Texture* texture,
              Rect clip);
    /// At most once a frame: adds a pass with all that was drawn since the last call. With `clear` it starts afresh.
    void add_to(FrameGraph& graph, const char* name, gpu::Target target, Extent size,
                std::optional<WGPUColor> clear = {});

private:
    struct Batch {
        WGPUTextureView texture;
        Rect clip;
        std::uint32_t first_index, indices;
    };

    gpu::Device& device_;
    const gpu::Pipeline& pipeline_;
    gpu::Texture white_;
    gpu::Buffer vertex_buffer_, index_buffer_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
    std::vector<Batch> batches_, recorded_;
};

}  // namespace tactus::ui
