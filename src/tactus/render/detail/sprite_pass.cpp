#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>

#include <tactus/render/detail/mesh_pipelines.hpp>
#include <tactus/render/detail/sprite_pass.hpp>

namespace tactus::render {
namespace {

/// The sprite's right and up, as long as the entity's scale.
std::pair<Vec3, Vec3> sprite_axes(WorldSprite::Facing facing, const Affine& pose, const Viewpoint& camera) {
    const Vec3 x = pose.axis(0), y = pose.axis(1);
    if (facing == WorldSprite::Facing::fixed) return {x, y};
    if (facing == WorldSprite::Facing::camera) return {camera.right * glm::length(x), camera.up * glm::length(y)};
    const Vec3 level = glm::cross(camera.forward, y);
    const bool from_above = glm::dot(level, level) <= 1e-6F * glm::dot(y, y);
    return {(from_above ? camera.right : glm::normalize(level)) * glm::length(x), y};
}

}  // namespace

void SpritePass::request_pipelines(bool with_motion) {
    if (solid_ && (solid_with_motion_ || !with_motion)) return;
    using enum gpu::Slot;
    gpu::PipelineDescription description{.shaders = {"tactus/sprites.wgsl"},
                                         .groups = {VeiledGroup::layout(),
                                                    {sampler},
                                                    gpu::GroupLayout(images_per_draw, texture),
                                                    lighting_layout(fragment_storage)},
                                         .constants = {{"general_pipeline", true}},
                                         .fragment = "blended",
                                         .streams = {{sizeof(Instance),
                                                      {{WGPUVertexFormat_Float32x3, offsetof(Instance, corner)},
                                                       {WGPUVertexFormat_Float32x3, offsetof(Instance, across)},
                                                       {WGPUVertexFormat_Float32x3, offsetof(Instance, down)},
                                                       {WGPUVertexFormat_Float32x3, offsetof(Instance, moved)},
                                                       {WGPUVertexFormat_Float32x4, offsetof(Instance, colour)},
                                                       {WGPUVertexFormat_Float32x2, offsetof(Instance, image_size)},
                                                       {WGPUVertexFormat_Uint32x4, offsetof(Instance, columns)}},
                                                      0,
                                                      true}},
                                         .topology = WGPUPrimitiveTopology_TriangleStrip,
                                         .colour = SceneTargets::colour_format,
                                         .blend = gpu::Blend::over,
                                         .depth = SceneTargets::depth_format};
    blended_ = &device_.request_pipeline(description);
    description.fragment = "solid";
    description.blend = gpu::Blend::none;
    description.depth_write = true;
    solid_ = &device_.request_pipeline(description);
    description.fragment = "solid_with_motion";
    description.more_colours = {motion_format};
    if (with_motion) solid_with_motion_ = &device_.request_pipeline(description);
    if (!buffer_.handle)
        buffer_ = device_.buffer("sprites", WGPUBufferUsage_Vertex | WGPUBufferUsage_CopySrc, 256 * sizeof(Instance));
}

void SpritePass::begin_frame(const RenderView& frame, NamedImages& images) {
    items_ = {};
    images_.clear();
    draws_.clear();
    instances_ = 0;
    if (!frame.sprites || frame.sprites->items.empty()) return;
    request_pipelines(frame.temporal);
    const auto ready = [&] {
        return solid_->valid() && blended_->valid() && (!frame.temporal || solid_with_motion_->valid());
    };
    if (frame.settings.wait_for_models && !ready()) device_.wait_for_pipelines();
    blank_ = images.blank().view;
    const NamedImages::Entry* named = nullptr;
    for (const std::string* last = nullptr; const SpriteList::Item& item : frame.sprites->items) {
        const std::string& path = item.sprite->image;
        if (!last || *last != path) named = images.picture(path);
        images_.push_back(named ? named->image.shown() : nullptr);
        last = &path;
    }
    if (ready()) items_ = frame.sprites->items;
}

void SpritePass::list_seen(const CameraView& view) {
    seen_.clear();
    if (items_.empty()) return;
    const std::array<Vec4, 6> planes = view.camera.planes();
    for (std::size_t index = 0; index < items_.size(); ++index) {
        const auto& [sprite, pose, moved, layers, frame, entity] = items_[index];
        const ImageUpload* image = images_[index];
        if (!image || (layers & view.layers) == 0) continue;
        const FlipBook book = sprite->flip_book.within_grid();
        const Vec2 image_size = to_vec(image->texture().description.size),
                   cell = image_size / Vec2(book.columns, book.rows);
        const auto [right, up] = sprite_axes(sprite->facing, pose, view.camera);
        const Vec3 across = right * (sprite->height * cell.x / cell.y * (sprite->flip ? -1.0F : 1.0F)),
                   down = up * -sprite->height;
        const Vec3 corner = pose.position() - across * sprite->pivot.x - down * (1 - sprite->pivot.y);
        const float reach = (glm::length(across) + glm::length(down)) / 2;
        if (!std::isfinite(reach) || !reaches_inside(planes, {corner + (across + down) / 2.0F, reach})) continue;

        const bool fades = sprite->colour.a < 1;
        const auto flag = [](bool set, Instance::Flag bit) { return set ? std::uint32_t{bit} : 0U; };
        const std::uint32_t flags = flag(sprite->lit, Instance::lit) | flag(sprite->pixel_art, Instance::pixel_art) |
                                    flag(sprite->facing != WorldSprite::Facing::fixed, Instance::turns) |
                                    flag(!fades, Instance::has_solid) |
                                    flag(fades || !sprite->pixel_art || image->translucent(), Instance::has_blended);
        seen_.push_back(
            {{corner, across, down, moved, sprite->colour, image_size, book.columns, book.rows, frame, flags},
             image,
             std::max(view.camera.to_view(pose.position()).z - view.camera.near_plane, 0.0F),
             entity});
    }
}

void SpritePass::record(gpu::PassBuilder<gpu::RenderEncoder> builder, const gpu::Pipeline* pipeline,
                        const LitView& lit) {
    std::ranges::sort(order_);
    // No buffer holds more.
    order_.resize(std::min<std::size_t>(order_.size(), gpu::max_storage_binding_bytes / sizeof(Instance) - instances_));
    device_.grow(buffer_, (instances_ + order_.size()) * sizeof(Instance), instances_ > 0);
    std::byte* staged = device_.stage(buffer_, instances_ * sizeof(Instance), order_.size() * sizeof(Instance)).data();
    const std::size_t first_draw = draws_.size();
    Draw* draw = &draws_.emplace_back(instances_);
    for (const auto& [key, index] : order_) {
        WGPUTextureView texture = seen_[index].image->texture().view;
        const auto takes = [&](WGPUTextureView held) { return held == texture || !held; };
        if (std::ranges::none_of(draw->images, takes)) draw = &draws_.emplace_back(instances_);
        const auto slot = static_cast<std::uint32_t>(std::ranges::find_if(draw->images, takes) - draw->images.begin());
        draw->images[slot] = texture;
        Instance instance = seen_[index].instance;
        instance.flags |= slot;
        std::memcpy(staged, &instance, sizeof(Instance));
        staged += sizeof(Instance);
        ++draw->count;
        ++instances_;
    }
    lit.reading_light(builder).record([this, pipeline, first_draw, count = draws_.size() - first_draw,
                                       group = lit.veiled, lighting = lit.lighting,
                                       size = lit.targets.size](gpu::RenderEncoder& pass) {
        pass.set_viewport(size);
        pass.set_pipeline(*pipeline);
        group.bind(pass);
        pass.bind(1, {device_.sampler()});
        pass.bind(3, *lighting);
        for (const Draw& each : std::span(draws_).subspan(first_draw, count)) {
            const auto image = [&](std::size_t slot) { return each.images[slot] ? each.images[slot] : blank_; };
            pass.bind(2, {image(0), image(1), image(2), image(3)});
            pass.set_vertices(0, buffer_, each.first * sizeof(Instance));
            pass.draw(4, each.count);
        }
    });
}

void SpritePass::add_solid(FrameGraph& graph, const LitView& lit) {
    list_seen(lit.view);
    order_.clear();
    for (std::uint32_t index = 0; index < seen_.size(); ++index) {
        if ((seen_[index].instance.flags & Instance::has_solid) != 0)
            order_.emplace_back(reinterpret_cast<std::uintptr_t>(seen_[index].image), index);
    }
    if (order_.empty()) return;
    const SceneTargets& targets = lit.targets;
    record(graph.render("sprites", targets.owner)
               .at(targets.at(gpu::Stage::opaque))
               .colour(targets.colour)
               .colour(targets.motion)
               .depth(targets.depth),
           targets.motion == gpu::Target::none ? solid_ : solid_with_motion_, lit);
}

void SpritePass::add_blended(FrameGraph& graph, const LitView& lit) {
    order_.clear();
    for (std::uint32_t index = 0; index < seen_.size(); ++index) {
        const Seen& seen = seen_[index];
        if ((seen.instance.flags & Instance::has_blended) != 0)
            order_.emplace_back(std::uint64_t{~std::bit_cast<std::uint32_t>(seen.depth)} << 32 | seen.entity.slot(),
                                index);
    }
    if (order_.empty()) return;
    record(graph.render("blended sprites", lit.targets.owner).colour(lit.targets.colour).depth_test(lit.targets.depth),
           blended_, lit);
}

}  // namespace tactus::render
