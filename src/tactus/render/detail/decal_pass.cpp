#include <algorithm>
#include <cstring>

#include <tactus/render/detail/decal_pass.hpp>
#include <tactus/render/detail/named_images.hpp>

namespace tactus::render {
namespace {

/// `Decal` in decals.wgsl.
struct DecalBlock {
    Affine world_from_box, box_from_world;
    Vec4 colour;
    float roughness, glow;
    std::uint32_t has_image;
};

constexpr WGPUTextureFormat decal_format = WGPUTextureFormat_RGBA16Float;
constexpr std::uint32_t corners_of_box = 36;

}  // namespace

DecalPass::DecalPass(gpu::Device& device)
    : device_(device), blocks_(device.buffer("decals", WGPUBufferUsage_Storage, 4096)) {}

void DecalPass::upload(std::span<const PlacedDecal> decals) {
    decals_ = decals.last(std::min<std::size_t>(decals.size(), gpu::max_storage_binding_bytes / sizeof(DecalBlock)));
    if (decals_.empty()) return;
    using enum gpu::Slot;
    if (!pipeline_) {
        pipeline_ =
            &device_.request_pipeline({.shaders = {"tactus/decals.wgsl"},
                                       .groups = {{uniform, storage, depth, integer_texture, sampler}, {texture}},
                                       .cull = WGPUCullMode_Front,
                                       .colour = decal_format,
                                       .more_colours = {decal_format},
                                       .blend = gpu::Blend::over});
    }
    device_.grow(blocks_, decals_.size() * sizeof(DecalBlock));
    std::byte* out = device_.stage(blocks_, 0, decals_.size() * sizeof(DecalBlock)).data();
    for (const PlacedDecal& decal : decals_) {
        const DecalBlock block{decal.box,
                               decal.box.inverse(),
                               glm::max(decal.colour, 0.0F),
                               decal.roughness,
                               std::clamp(decal.glow, 0.0F, 16384.0F),
                               decal.image != nullptr};
        std::memcpy(out, &block, sizeof block);
        out += sizeof block;
    }
}

bool DecalPass::shows_in(const RenderView& frame, const Frustum& frustum) const {
    if (decals_.empty() || (pipeline_->pending() && !frame.settings.wait_for_models)) return false;
    return std::ranges::any_of(decals_, [&](const PlacedDecal& decal) { return frustum.touches(decal.sphere); });
}

std::array<gpu::Target, 2> DecalPass::add(FrameGraph& graph, const SceneTargets& targets, gpu::Target surfaces,
                                          Extent size) const {
    const std::array outputs{graph.texture("decal colours", {size, decal_format}),
                             graph.texture("decal finishes", {size, decal_format})};
    // Alpha is what shows of the surface.
    constexpr WGPUColor bare{0, 0, 0, 1};
    auto builder = graph.render("decals", targets.owner).at(targets.at(gpu::Stage::opaque));
    builder.reads(targets.depth).reads(surfaces).colour(outputs[0], bare).colour(outputs[1], bare);
    builder.record([=, this, sampler = device_.sampler({.anisotropy = 8})](gpu::RenderEncoder& pass) {
        pass.set_viewport(targets.size);
        pass.set_pipeline(*pipeline_);
        pass.bind(0, {targets.view, blocks_, targets.depth, surfaces, sampler});
        for (std::uint32_t first = 0, end = 0; first < decals_.size(); first = end) {
            const gpu::Texture* image = decals_[first].image;
            while (end < decals_.size() && decals_[end].image == image) ++end;
            pass.bind(1, {image ? *image : device_.resident<NamedImages>().blank()});
            pass.draw(corners_of_box, end - first, first);
        }
    });
    return outputs;
}

}  // namespace tactus::render
