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

}  // namespace

UiPass::UiPass(gpu::Device& device)
    : device_(device),
      pipeline_(device.request_pipeline({.shaders = {"tactus/quads.wgsl"},
                                         .groups = {{gpu::Slot::uniform, gpu::Slot::sampler, gpu::Slot::texture},
                                                    gpu::GroupLayout(images_per_draw, gpu::Slot::texture)},
                                         .streams = {{sizeof(Quad),
                                                      {{WGPUVertexFormat_Float32x4, offsetof(Quad, area)},
                                                       {WGPUVertexFormat_Float32x4, offsetof(Quad, source)},
                                                       {WGPUVertexFormat_Sint16x4, offsetof(Quad, clip)},
                                                       {WGPUVertexFormat_Unorm8x4, offsetof(Quad, colour)},
                                                       {WGPUVertexFormat_Unorm8x4, offsetof(Quad, edge_colour)},
                                                       {WGPUVertexFormat_Float32x2, offsetof(Quad, radius)},
                                                       {WGPUVertexFormat_Uint32, offsetof(Quad, shape)}},
                                                      0,
                                                      true}},
                                         .topology = WGPUPrimitiveTopology_TriangleStrip,
                                         .colour = device.screen_format(),
                                         .blend = gpu::Blend::over})),
      atlas_(atlas_texture(device, Atlas::first_side)),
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
        const std::uint32_t first = std::max(image->width, image->height) > gpu::max_texture_side ? 1 : 0;
        const gpu::TextureDescription description{.size = {image->level(first).width, image->level(first).height},
                                                  .usage = WGPUTextureUsage_CopyDst,
                                                  .mip_levels = image->levels - first};
        known = pictures_.insert(known, {image.version(), frame_, device_.texture("ui image", description)});
    }
    if (known != pictures_.end()) {
        upload_picture(*known, *image);
        if (known->complete()) return known->texture.view;
    }
    lacks_picture_ = true;
    return nullptr;
}

void UiPass::upload_picture(Picture& picture, const ImageData& image) {
    picture.last_frame = frame_;
    while (!picture.complete()) {
        const std::uint64_t piece = budget_.next_piece();
        if (piece == 0) return;
        const ImageLevel level = image.level(image.levels - picture.texture.description.mip_levels + picture.level);
        const std::uint32_t row_bytes = level.width * 4;
        const auto rows =
            static_cast<std::uint32_t>(std::min<std::uint64_t>(level.height - picture.row, piece / row_bytes + 1));
        premultiplied_.assign_range(
            level.pixels.subspan(std::size_t{picture.row} * row_bytes, std::size_t{rows} * row_bytes));
        // So that the colour of what is transparent does not bleed into edges.
        const std::span<std::uint8_t> pixels = premultiplied_;
        for (std::size_t i = 0; i < pixels.size(); i += 4) {
            if (pixels[i + 3] == 255) continue;
            for (std::size_t channel = i; channel < i + 3; ++channel)
                pixels[channel] = static_cast<std::uint8_t>((pixels[channel] * pixels[i + 3] + 127) / 255);
        }
        device_.write_rows(picture.texture, picture.level, picture.row, row_bytes, std::as_bytes(pixels));
        budget_.spend(pixels.size());
        picture.row = (picture.row + rows) % level.height;
        if (picture.row == 0) ++picture.level;
    }
}

void UiPass::release_pictures() {
    constexpr std::uint64_t frames_kept = 256;
    if (++frame_ % frames_kept != 0) return;
    for (Picture& picture : pictures_) {
        for (const Stream* stream : {&world_, &screen_}) {
            for (const Draw& draw : stream->draws) {
                if (std::ranges::count(draw.images, WGPUTextureView{picture.texture.view})) picture.last_frame = frame_;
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

void UiPass::compose_world(const UiView& view, std::span<const CameraView> cameras) {
    world_.quads.clear();
    world_.draws.clear();
    // Labels are on the first layer, and would be too large for a minor view.
    for (std::size_t index = 0; index < cameras.size(); ++index) {
        if (!cameras[index].minor && (cameras[index].layers & 1) != 0)
            append_labels(view, cameras[index], cameras.subspan(index + 1));
    }
    upload(world_, 0);
}

void UiPass::append_labels(const UiView& view, const CameraView& camera, std::span<const CameraView> above) {
    const auto area_of = [](const CameraView& one) {
        return Rect{one.corner, Vec2(one.corner) + Vec2(one.size.width, one.size.height)};
    };
    const Rect area = area_of(camera);
    const Viewpoint& from = camera.camera;
    placed_.clear();
    for (const UiView::WorldLabel& label : view.labels) {
        const Vec3 seen = from.to_view(label.point);
        const Vec2 across =
            (Vec2(seen) / (from.half_size * (from.perspective ? seen.z : 1)) - from.shift) * Vec2(1, -1);
        constexpr float fading_share = 0.15F, widest = 1.5F;
        const float opacity = (1 - glm::length(seen) / label.range) / fading_share;
        if (!(seen.z > from.near_plane && opacity > 0 && std::abs(across.x) < widest && std::abs(across.y) < widest))
            continue;
        const Vec2 pixel = area.min + glm::round((across + 1.0F) * area.size() * 0.5F);
        const auto covers = [&](const CameraView& other) {
            return !other.transparent() && area_of(other).contains(pixel);
        };
        if (std::ranges::none_of(above, covers)) placed_.push_back({label.layer, pixel, seen.z, opacity});
    }
    std::ranges::sort(placed_, {}, [](const Placed& one) { return std::pair(-one.depth, one.layer); });
    for (const Placed& label : placed_) {
        const std::size_t first = world_.quads.size();
        append(world_, *label.layer);
        for (Quad& quad : std::span(world_.quads).subspan(first)) {
            quad.area = quad.area.moved(label.pixel);
            for (int i = 0; i < 4; ++i)
                quad.clip[i] = static_cast<std::int16_t>(
                    std::clamp(quad.clip[i] + label.pixel[i % 2], area.min[i % 2], area.max[i % 2]));
            quad.colour = quad.colour.faded(label.opacity);
            quad.edge_colour = quad.edge_colour.faded(label.opacity);
        }
    }
}

DrawCounts UiPass::add(FrameGraph& graph, const UiView& view, const RenderView& scene, int owner) {
    const Vec2 size(scene.screen.width, scene.screen.height);
    const RenderSettings& settings = scene.settings;
    budget_ = {};
    if (!settings.wait_for_models) budget_ = {settings.upload_bytes_per_frame, settings.upload_time_per_frame};
    // The quads of a picture that had not arrived were left out.
    if (std::exchange(lacks_picture_, false)) marks_.clear();
    if (const std::uint64_t revision = device_.resident<CameraTextures>().revision(); revision != cameras_revision_) {
        cameras_revision_ = revision;
        marks_.clear();
    }
    upload_atlas(*view.atlas);
    compose_world(view, scene.views);
    compose_screen(view);
    release_pictures();
    const DrawCounts counts{static_cast<std::uint32_t>(world_.quads.size() + screen_.quads.size()),
                            static_cast<std::uint32_t>(world_.draws.size() + screen_.draws.size())};
    if (counts.draws == 0) return counts;
    const gpu::BufferRange block = device_.uniform(size);
    graph.render("ui", owner).colour(gpu::Target::screen).record([this, block](gpu::RenderEncoder& pass) {
        pass.set_pipeline(pipeline_);
        pass.bind(0, {block, device_.sampler(), atlas_});
        for (const Stream* stream : {&world_, &screen_}) {
            for (const Draw& draw : stream->draws) {
                const auto image = [&](int slot) { return draw.images[slot] ? draw.images[slot] : atlas_.view; };
                pass.bind(1, {image(0), image(1), image(2), image(3)});
                pass.set_vertices(0, stream->buffer, draw.first * sizeof(Quad));
                pass.draw(4, draw.count);
            }
        }
    });
    return counts;
}

}  // namespace tactus::ui::detail
