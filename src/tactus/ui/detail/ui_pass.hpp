#pragma once

#include <tactus/gpu/device.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/render/viewpoint.hpp>
#include <tactus/ui/detail/ui_view.hpp>

namespace tactus::ui::detail {

/// Keeps the painted layers on the GPU, uploads those that have changed, and draws them in one pass.
class UiPass {
public:
    explicit UiPass(gpu::Device& device);

    DrawCounts add(FrameGraph& graph, const UiView& view, const Viewpoint& camera, Extent screen, int owner);

private:
    static constexpr std::uint32_t images_per_draw = 4;

    struct Draw {
        std::uint32_t first = 0, count = 0, image_count = 0;
        std::array<WGPUTextureView, images_per_draw> images{};
    };
    /// Quads in a buffer, and the draws that they need.
    struct Stream {
        gpu::Buffer buffer;
        std::vector<Quad> quads;
        std::vector<Draw> draws;
    };
    /// How the screen's stream stood after one layer.
    struct Mark {
        std::uint64_t revision;
        std::size_t draws;
        Draw last;
    };
    struct Picture {
        std::uint64_t version, last_frame;
        gpu::Texture texture;
    };
    struct Placed {
        const Layer* layer;
        Vec2 pixel;
        float depth, opacity;
    };

    void upload_atlas(const Atlas& atlas);
    WGPUTextureView picture(const Asset<ImageData>& image);
    void release_pictures();
    void append(Stream& stream, const Layer& layer);
    void upload(Stream& stream, std::size_t first);
    void compose_screen(const UiView& view);
    void compose_world(const UiView& view, const Viewpoint& camera, Vec2 screen);

    gpu::Device& device_;
    const gpu::Pipeline& pipeline_;
    gpu::Texture atlas_;
    std::uint64_t atlas_revision_ = 0, frame_ = 0;
    std::vector<Picture> pictures_;
    Stream world_, screen_;
    std::vector<Mark> marks_;
    std::vector<Placed> placed_;
};

}  // namespace tactus::ui::detail
