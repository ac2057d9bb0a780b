#pragma once

#include <tactus/gpu/device.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/gpu/upload_budget.hpp>
#include <tactus/render/render_view.hpp>
#include <tactus/ui/detail/ui_view.hpp>

namespace tactus::ui::detail {

/// Keeps the painted layers on the GPU, uploads those that have changed, and draws them in one pass.
class UiPass {
public:
    explicit UiPass(gpu::Device& device);

    DrawCounts add(FrameGraph& graph, const UiView& view, const RenderView& scene, int owner);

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
        /// How far the upload has come.
        std::uint32_t level = 0, row = 0;

        bool complete() const { return level == texture.description.mip_levels; }
    };
    struct Placed {
        const Layer* layer;
        Vec2 pixel;
        float depth, opacity;
    };

    void upload_atlas(const Atlas& atlas);
    /// Null while a large one is still on its way.
    WGPUTextureView picture(const ImageSource& source);
    void upload_picture(Picture& picture, const ImageData& image);
    void release_pictures();
    void append(Stream& stream, const Layer& layer);
    void upload(Stream& stream, std::size_t first);
    void compose_screen(const UiView& view);
    void compose_world(const UiView& view, std::span<const CameraView> cameras);
    void append_labels(const UiView& view, const CameraView& camera, std::span<const CameraView> above);

    gpu::Device& device_;
    const gpu::Pipeline& pipeline_;
    gpu::Texture atlas_;
    std::uint64_t atlas_revision_ = 0, cameras_revision_ = 0, frame_ = 0;
    std::vector<Picture> pictures_;
    gpu::UploadBudget budget_;
    std::vector<std::uint8_t> premultiplied_;
    bool lacks_picture_ = false;
    Stream world_, screen_;
    std::vector<Mark> marks_;
    std::vector<Placed> placed_;
};

}  // namespace tactus::ui::detail
