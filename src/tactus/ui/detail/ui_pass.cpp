#include <algorithm>
#include <cstddef>

#include <tactus/gpu/encoders.hpp>
#include <tactus/render/camera_textures.hpp>
#include <tactus/ui/detail/ui_pass.hpp>

namespace tactus::ui::detail {
namespace {

gpu::Texture atlas_texture(gpu::Device& device, std::uint32_t side) {
    return device.texture("glyphs", {{side, side}, WGPUTextureFormat_R8Unorm, WGPUTextureUsage_CopyDst});
}

/// Of a view's height: how far apart the samples are that tell whether a label is hidden.
constexpr float probe_spacing = 1 / 270.0F;
/// A pass can read only so many textures.
constexpr std::size_t most_hiding_views = 16;

/// `Quad::probe`, for a point at this depth and place from -1 to 1, right and down.
Vec4 probe_at(const Viewpoint& camera, Extent size, Vec2 across, float depth) {
    const Vec2 pixels(size.width, size.height);
    const float spacing = std::min(pixels.y * probe_spacing, pixels.x / 8);
    const Vec4 clip = camera.clip_from_world() * Vec4(camera.point_at({0, 0}, std::max(depth, camera.near_plane)), 1);
    const Vec2 margin(2 * spacing + 0.25F);
    return {glm::clamp((across + 1.0F) * pixels * 0.5F, margin, pixels - margin), std::max(clip.z / clip.w, 0.0F),
            spacing};
}

}  // namespace

UiPass::UiPass(gpu::Device& device)
    : device_(device),
      pipeline_(device.request_pipeline({.shaders = {"tactus/quads.wgsl"},
                                         .groups = {{gpu::Slot::uniform, gpu::Slot::sampler, gpu::Slot::texture},
                                                    {gpu::Slot::texture, gpu::Slot::texture, gpu::Slot::texture,
                                                     gpu::Slot::texture, gpu::Slot::depth}},
                                         .streams = {{sizeof(Quad),
                                                      {{WGPUVertexFormat_Float32x4, offsetof(Quad, area)},
                                                       {WGPUVertexFormat_Float32x4, offsetof(Quad, source)},
                                                       {WGPUVertexFormat_Sint16x4, offsetof(Quad, clip)},
                                                       {WGPUVertexFormat_Unorm8x4, offsetof(Quad, colour)},
                                                       {WGPUVertexFormat_Unorm8x4, offsetof(Quad, edge_colour)},
                                                       {WGPUVertexFormat_Float32x2, offsetof(Quad, radius)},
                                                       {WGPUVertexFormat_Uint32, offsetof(Quad, shape)},
                                                       {WGPUVertexFormat_Float32x4, offsetof(Quad, probe)}},
                                                      0,
                                                      true}},
                                         .topology = WGPUPrimitiveTopology_TriangleStrip,
                                         .colour = device.screen_format(),
                                         .blend = gpu::Blend::over})),
      atlas_(atlas_texture(device, Atlas::first_side)),
      no_depth_(device.texture("no depth", {{1, 1}, SceneTargets::depth_format})),
      world_{device.buffer("world labels", WGPUBufferUsage_Vertex, 1024 * sizeof(Quad))},
      screen_{device.buffer("ui", WGPUBufferUsage_Vertex, 4096 * sizeof(Quad))} {}

void UiPass::upload_atlas(const Atlas& atlas) {
    if (atlas.revision == atlas_revision_) return;
    if (atlas.side != atlas_.description.size.width) atlas_ = atlas_texture(device_, atlas.side);
    for (const Atlas::Shelf& shelf : atlas.shelves) {
        if (shelf.revision <= atlas_revision_) continue;
        const std::size_t side = atlas.side;
        device_.write_rows(atlas_, 0, shelf.y, atlas.side,
                           std::as_bytes(std::span(atlas.pixels).subspan(shelf.y * side, shelf.height * side)));
    }
    atlas_revision_ = atlas.revision;
}

WGPUTextureView UiPass::picture(const ImageSource& source) {
    if (!source.camera_texture.empty()) return device_.resident<CameraTextures>().find(source.camera_texture).view;
    const Asset<ImageData>& image = source.asset;
    auto known = std::ranges::find(pictures_, image.version(), &Picture::version);
    if (known == pictures_.end() && budget_.next_piece() > 0) {
        known = pictures_.insert(known,
                                 {image.version(), frame_, {device_, "ui image", *image, ImageUpload::Reads::codes}});
    }
    if (known != pictures_.end()) {
        known->last_frame = frame_;
        known->upload.advance(device_, *image, budget_);
        if (known->upload.complete()) return known->upload.texture().view;
    }
    lacks_picture_ = true;
    return nullptr;
}

void UiPass::release_pictures() {
    constexpr std::uint64_t frames_kept = 256;
    ++frame_;
    if (frame_ % frames_kept != 0) return;
    for (Picture& picture : pictures_) {
        for (const Stream* stream : {&world_, &screen_}) {
            for (const Draw& draw : stream->draws) {
                if (std::ranges::count(draw.images, WGPUTextureView{picture.upload.texture().view}))
                    picture.last_frame = frame_;
            }
        }
    }
    std::erase_if(pictures_, [&](const Picture& picture) { return picture.last_frame + frames_kept <= frame_; });
}

void UiPass::append(Stream& stream, const Layer& layer) {
    if (stream.draws.empty()) stream.draws.emplace_back();
    for (Quad quad : layer.quads) {
        Draw* draw = &stream.draws.back();
        // No buffer holds more.
        if (stream.quads.size() == gpu::max_storage_binding_bytes / sizeof(Quad)) return;
        if (quad.shape >= Quad::first_image) {
            WGPUTextureView view = picture(layer.images[quad.shape - Quad::first_image]);
            if (!view) continue;
            auto slot = static_cast<std::uint32_t>(std::ranges::find(draw->images, view) - draw->images.begin());
            if (slot == images_per_draw) {
                if (draw->image_count == images_per_draw) draw = &stream.draws.emplace_back(draw->first + draw->count);
                slot = draw->image_count++;
                draw->images[slot] = view;
            }
            quad.shape = Quad::first_image + slot;
        }
        stream.quads.push_back(quad);
        ++draw->count;
    }
}

void UiPass::upload(Stream& stream, std::size_t first) {
    if (const std::size_t bytes = std::span(stream.quads).size_bytes(); bytes > stream.buffer.size) {
        device_.grow(stream.buffer, bytes);
        first = 0;
    }
    device_.write(stream.buffer, std::span(stream.quads).subspan(first), first);
}

void UiPass::compose_screen(const UiView& view) {
    std::size_t same = 0;
    while (same < marks_.size() && same < view.layers.size() && marks_[same].revision == view.layers[same]->revision)
        ++same;
    marks_.resize(same);
    screen_.draws.resize(same == 0 ? 0 : marks_.back().draws);
    if (same != 0) screen_.draws.back() = marks_.back().last;
    const std::size_t kept = same == 0 ? 0 : marks_.back().last.first + marks_.back().last.count;
    screen_.quads.resize(kept);
    for (const Layer* layer : std::span(view.layers).subspan(same)) {
        append(screen_, *layer);
        marks_.push_back({layer->revision, screen_.draws.size(), screen_.draws.back()});
    }
    upload(screen_, kept);
}

void UiPass::compose_world(std::span<const PlacedLabel> labels, std::span<const CameraView> cameras,
                           std::span<const SceneTargets> drawn) {
    world_.quads.clear();
    world_.draws.clear();
    for (std::size_t shown = 0; !labels.empty(); ++shown) {
        const std::size_t index = labels.front().view;
        std::size_t count = 1;
        while (count < labels.size() && labels[count].view == index) ++count;
        // A view with a rate has no depth in the frames between.
        const auto scene = std::ranges::find(drawn, index, &SceneTargets::index);
        const bool hides = scene != drawn.end() && !cameras[index].paced && shown < most_hiding_views;
        append_labels(labels.first(count), cameras[index], hides ? &*scene : nullptr);
        labels = labels.subspan(count);
    }
    upload(world_, 0);
}

void UiPass::append_labels(std::span<const PlacedLabel> labels, const CameraView& camera, const SceneTargets* scene) {
    const Rect area = area_of(camera);
    const bool probes =
        scene && std::ranges::any_of(labels, [](const PlacedLabel& one) { return one.label->clearance.has_value(); });
    if (probes) world_.draws.emplace_back(static_cast<std::uint32_t>(world_.quads.size()));
    const std::size_t first_probing_draw = world_.draws.size() - (probes ? 1 : 0);
    for (const PlacedLabel& placed : labels) {
        const std::optional<float> clearance = placed.label->clearance;
        const Vec4 probe = scene && clearance
                               ? probe_at(camera.camera, scene->size, placed.across, placed.depth - *clearance)
                               : Vec4(0);
        const std::size_t first = world_.quads.size();
        append(world_, *placed.label->layer);
        for (Quad& quad : std::span(world_.quads).subspan(first)) {
            quad.area = quad.area.moved(placed.pixel);
            for (int i = 0; i < 4; ++i)
                quad.clip[i] = static_cast<std::int16_t>(
                    std::clamp(quad.clip[i] + placed.pixel[i % 2], area.min[i % 2], area.max[i % 2]));
            quad.colour = quad.colour.faded(placed.opacity);
            quad.edge_colour = quad.edge_colour.faded(placed.opacity);
            quad.probe = probe;
        }
    }
    if (!probes) return;
    for (Draw& draw : std::span(world_.draws).subspan(first_probing_draw)) draw.depth = scene->depth;
}

void UiPass::add(FrameGraph& graph, const UiView& view, std::span<const PlacedLabel> labels, const RenderView& scene,
                 std::span<const SceneTargets> drawn, int owner) {
    const Vec2 size(scene.screen.width, scene.screen.height);
    const RenderSettings& settings = scene.settings;
    budget_ = {};
    if (!settings.wait_for_models) budget_ = {settings.upload_bytes_per_frame, settings.upload_time_per_frame};
    // The quads of a picture that had not arrived were left out.
    if (lacks_picture_) marks_.clear();
    lacks_picture_ = false;
    if (const std::uint64_t revision = device_.resident<CameraTextures>().revision(); revision != cameras_revision_) {
        cameras_revision_ = revision;
        marks_.clear();
    }
    upload_atlas(*view.atlas);
    compose_world(labels, scene.views, drawn);
    compose_screen(view);
    release_pictures();
    if (draws() == 0) return;
    const gpu::BufferRange block = device_.uniform(size);
    auto builder = graph.render("ui", owner);
    for (gpu::Target last = gpu::Target::none; const Draw& draw : world_.draws) {
        if (draw.depth != gpu::Target::none && draw.depth != last) builder.reads(draw.depth);
        last = draw.depth;
    }
    builder.colour(gpu::Target::screen).record([this, block](gpu::RenderEncoder& pass) {
        pass.set_pipeline(pipeline_);
        pass.bind(0, {block, device_.sampler(), atlas_});
        for (const Stream* stream : {&world_, &screen_}) {
            for (const Draw& draw : stream->draws) {
                const auto image = [&](int slot) { return draw.images[slot] ? draw.images[slot] : atlas_.view; };
                pass.bind(1, {image(0), image(1), image(2), image(3),
                              draw.depth == gpu::Target::none ? gpu::Binding(no_depth_) : draw.depth});
                pass.set_vertices(0, stream->buffer, draw.first * sizeof(Quad));
                pass.draw(4, draw.count);
            }
        }
    });
}

}  // namespace tactus::ui::detail
