#pragma once

#include <tactus/render/detail/lit_view.hpp>
#include <tactus/render/detail/named_images.hpp>
#include <tactus/render/detail/sprite_list.hpp>

namespace tactus::render {

/// Draws the WorldSprites in two passes. Their solid pixels leave their depth, as a model's do, and the others are
/// blended from back to front. It makes nothing until there are some.
class SpritePass {
public:
    explicit SpritePass(gpu::Device& device) : device_(device) {}

    /// Once a frame.
    void begin_frame(const RenderView& frame, NamedImages& images);
    /// For each view, in this order.
    void add_solid(FrameGraph& graph, const LitView& lit);
    void add_blended(FrameGraph& graph, const LitView& lit);

private:
    /// As many as sprite_images.wgsl has, which leaves the rest of a stage's textures to the lighting.
    static constexpr std::size_t images_per_draw = 4;

    /// `Instance` in sprites.wgsl.
    struct Instance {
        enum Flag : std::uint32_t { lit = 4, pixel_art = 8, turns = 16, has_solid = 32, has_blended = 64 };

        /// From its top left corner.
        Vec3 corner, across, down, moved;
        Vec4 colour;
        Vec2 image_size;
        /// The last has its image's slot in the lowest two bits, and then Flags.
        std::uint32_t columns, rows, frame, flags;
    };
    struct Seen {
        Instance instance;
        const ImageUpload* image;
        float depth;
        Entity entity;
    };
    struct Draw {
        std::uint32_t first = 0, count = 0;
        std::array<WGPUTextureView, images_per_draw> images{};
    };

    void request_pipelines(bool with_motion);
    void list_seen(const CameraView& view);
    /// Adds the draws of `order_`.
    void record(gpu::PassBuilder<gpu::RenderEncoder> builder, const gpu::Pipeline* pipeline, const LitView& lit);

    gpu::Device& device_;
    const gpu::Pipeline *solid_ = nullptr, *solid_with_motion_ = nullptr, *blended_ = nullptr;
    gpu::Buffer buffer_;

    // This frame's, for all views.
    std::span<const SpriteList::Item> items_;
    std::vector<const ImageUpload*> images_;
    WGPUTextureView blank_ = nullptr;
    std::vector<Draw> draws_;
    std::uint32_t instances_ = 0;
    // The latest view's.
    std::vector<Seen> seen_;
    /// Keys to sort by, with places in `seen_`.
    std::vector<std::pair<std::uint64_t, std::uint32_t>> order_;
};

}  // namespace tactus::render
