#pragma once

#include <tactus/gpu/device.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/gpu/upload_budget.hpp>
#include <tactus/render/image_upload.hpp>
#include <tactus/render/render_view.hpp>
#include <tactus/render/scene_targets.hpp>
#include <tactus/ui/detail/placed_labels.hpp>

namespace tactus::ui::detail {

/// Keeps the painted layers on the GPU, uploads those that have changed, and draws them in one pass.
class UiPass {
public:
    explicit UiPass(gpu::Device& device);

    /// `drawn` has the views that this frame draws.
    void add(FrameGraph& graph, const UiView& view, std::span<const PlacedLabel> labels, const RenderView& scene,
             std::span<const SceneTargets> drawn, int owner);
    /// In the pass that was last added.
    std::uint32_t quads() const { return static_cast<std::uint32_t>(world_.quads.size() + screen_.quads.size()); }
    std::uint32_t draws() const { return static_cast<std::uint32_t>(world_.draws.size() + screen_.draws.size()); }

private:
    static constexpr std::uint32_t images_per_draw = 4;

    struct Draw {
        std::uint32_t first = 0, count = 0, image_count = 0;
        std::array<WGPUTextureView, images_per_draw> images{};
        /// Of the view, if its walls hide any of these.
        gpu::Target depth = gpu::Target::none;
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
        ImageUpload upload;
    };

    void upload_atlas(const Atlas& atlas);
    /// Null while a large one is still on its way.
    WGPUTextureView picture(const ImageSource& source);
    void release_pictures();
    void append(Stream& stream, const Layer& layer);
    void upload(Stream& stream, std::size_t first);
    void compose_screen(const UiView& view);
    void compose_world(std::span<const PlacedLabel> labels, std::span<const CameraView> cameras,
                       std::span<const SceneTargets> drawn);
    /// Nothing hides them if `scene` is null.
    void append_labels(std::span<const PlacedLabel> labels, const CameraView& camera, const SceneTargets* scene);

    gpu::Device& device_;
    const gpu::Pipeline& pipeline_;
    gpu::Texture atlas_, no_depth_;
    std::uint64_t atlas_revision_ = 0, cameras_revision_ = 0, frame_ = 0;
    std::vector<Picture> pictures_;
    gpu::UploadBudget budget_;
    bool lacks_picture_ = false;
    Stream world_, screen_;
    std::vector<Mark> marks_;
};

}  // namespace tactus::ui::detail
