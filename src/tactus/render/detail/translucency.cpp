#include <algorithm>
#include <bit>
#include <cstring>

#include <tactus/render/detail/named_images.hpp>
#include <tactus/render/detail/translucency.hpp>

namespace tactus::render {
namespace {

/// Of the two counts before the heads, and of a `ListedFragment`.
constexpr std::uint64_t list_counts_bytes = 8, fragment_bytes = 20;
constexpr std::uint64_t most_fragments = gpu::max_storage_binding_bytes / fragment_bytes,
                        most_pixels = (gpu::max_storage_binding_bytes - list_counts_bytes) / 4;
constexpr std::uint32_t background_levels = 8;

std::uint64_t pixels_in(Extent size) { return std::uint64_t{size.width} * size.height; }

/// The corners.
std::array<glm::uvec2, 2> blended_pixels(const BlendedList& blended, Extent size) {
    if (blended.empty()) return {glm::uvec2(0), glm::uvec2(0)};
    const Vec2 pixels = to_vec(size);
    return {glm::max(blended.area()[0] * pixels - 1.0F, 0.0F), glm::min(blended.area()[1] * pixels + 2.0F, pixels)};
}

}  // namespace

Translucency::Lists Translucency::Lists::make(gpu::Device& device, std::uint64_t pixels, std::uint64_t count) {
    return {device.buffer("fragment lists", WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc,
                          list_counts_bytes + pixels * 4),
            device.buffer("fragments", WGPUBufferUsage_Storage, count * fragment_bytes)};
}

Translucency::Translucency(gpu::Device& device)
    : device_(device),
      blur_(device.request_pipeline({.shaders = {"tactus/blur_background.wgsl"},
                                     .groups = {{gpu::Slot::uniform, gpu::Slot::texture, gpu::Slot::output}},
                                     .compute = "blur"})),
      resolve_(device.request_pipeline({.shaders = {"tactus/blend_lists.wgsl"},
                                        .groups = {blending_layout(), {gpu::Slot::texture, gpu::Slot::sampler}},
                                        .colour = SceneTargets::colour_format,
                                        .blend = gpu::Blend::over})),
      lists_(Lists::make(device, 2, 1)) {}

void Translucency::begin_frame(const RenderView& frame) {
    if (frame.instances->blended.empty()) return;
    std::uint64_t pixels = pixels_in(frame.screen), all_pixels = 0;
    for (const CameraView& view : frame.views) {
        pixels = std::max(pixels, pixels_in(view.size));
        all_pixels += pixels_in(view.size);
    }
    // In coarse steps, so that a window that is dragged larger seldom needs new lists.
    pixels = std::min(std::bit_ceil(pixels), most_pixels);
    // A frame that waits has no earlier ones to go by.
    const bool waits = frame.settings.wait_for_models;
    const std::uint64_t needed =
        std::min(std::max(waits ? 16 * all_pixels : all_pixels, most_seen_ + most_seen_ / 2), most_fragments);
    const auto has_heads = [&] { return lists_.heads.size >= list_counts_bytes + pixels * 4; };
    if (!larger_.started() && (!has_heads() || lists_.fragments.size < needed * fragment_bytes)) {
        const std::uint64_t count = waits ? needed : std::min(2 * needed, most_fragments);
        larger_.start(device_, waits, [=](gpu::Device& device) { return Lists::make(device, pixels, count); });
    }
    larger_.replace(device_, lists_, waits);

    has_heads_ = has_heads();
    waits_ = waits;
    turn_ = (turn_ + 1) % covered_.size();
    covered_[turn_] = 0;
    send_room();
    device_.read_later(lists_.heads, 4, [this, turn = turn_](std::span<const std::byte> bytes) {
        std::uint32_t count = 0;
        std::memcpy(&count, bytes.data(), sizeof count);
        last_seen_ = count;
        covered_when_seen_ = covered_[turn];
        most_seen_ = std::max(most_seen_, last_seen_);
    });
}

// Lists that overflow would mix the two orders, so all fragments then do without. The count comes some frames late,
// and whatever the parts cover more since then is taken to be fragments too.
void Translucency::send_room() {
    const std::uint64_t room = lists_.fragments.size / fragment_bytes;
    const double rise = waits_ ? 0 : std::max(covered_[turn_] - covered_when_seen_, 0.0);
    const bool has_room = has_heads_ && 1.25 * static_cast<double>(last_seen_) + rise < static_cast<double>(room);
    device_.write(lists_.heads, std::array{0U, has_room ? static_cast<std::uint32_t>(room) : 0U});
}

gpu::Target Translucency::add_background_pass(FrameGraph& graph, const SceneTargets& targets) const {
    // Every level is then exactly half the one before.
    const Extent capacity = targets.capacity.rounded_up_to(1U << (background_levels - 1));
    const gpu::Target background = graph.texture(
        "background", {capacity, SceneTargets::colour_format, WGPUTextureUsage_StorageBinding, background_levels});
    struct Step {
        Extent source, size;
    };
    std::array<gpu::Target, background_levels> levels{};
    Extent source = targets.size;
    for (std::uint32_t level = 0; level < background_levels; ++level) {
        const Extent size = targets.size.divided_by(1U << level);
        levels[level] = graph.part(background, {level});
        const gpu::BufferRange block = device_.uniform(Step{source, size});
        const gpu::Target from = level == 0 ? targets.colour : levels[level - 1];
        auto builder = graph.compute("blurred background", targets.owner).at(targets.at(gpu::Stage::transparent));
        if (level == 0) builder.reads(from).writes(background);
        if (level > 0) builder.modifies(background);
        builder.record([=, this, to = levels[level]](gpu::ComputeEncoder& pass) {
            pass.set_pipeline(blur_);
            pass.bind(0, {block, from, to});
            pass.dispatch(gpu::workgroups(size.width, 8), gpu::workgroups(size.height, 8));
        });
        source = size;
    }
    return background;
}

VeiledGroup Translucency::veiled(const ViewGroup& group, Extent size, const BlendedList& blended) const {
    return {group, device_.uniform(blended_pixels(blended, size)), &lists_.heads};
}

void Translucency::add_passes(FrameGraph& graph, const LitView& lit, const BlendedList& blended, Shading shading) {
    const SceneTargets& targets = lit.targets;
    const ViewGroup group = lit.group;
    covered_[turn_] += blended.layers() * static_cast<double>(pixels_in(targets.size));
    send_room();
    const std::array<glm::uvec2, 2> area = blended_pixels(blended, targets.size);
    const auto narrow = [size = targets.size, low = area[0], high = area[1]](gpu::RenderEncoder& pass) {
        pass.set_viewport(size);
        pass.set_scissor({high.x - low.x, high.y - low.y}, low.x, low.y);
    };
    const gpu::Target background = blended.refracts() ? add_background_pass(graph, targets) : gpu::Target::none;
    const gpu::Target depth = targets.depth;
    const Lists* lists = &lists_;

    lit.reading_light(graph.render("blended", targets.owner))
        .reads(device_.resident<GpuScene>().skinned)
        .colour(targets.colour)
        .depth_test(depth)
        .modifies(lists->heads)
        .record([=, list = &blended, lighting = lit.lighting](gpu::RenderEncoder& pass) {
            narrow(pass);
            list->draw(pass, {group.view, group.atmosphere, depth, lists->heads, lists->fragments}, shading, *lighting);
        });
    auto resolve = graph.render("blend lists", targets.owner).colour(targets.colour).reads(depth).reads(background);
    resolve.modifies(lists->heads).record([=, this, sampler = device_.sampler()](gpu::RenderEncoder& pass) {
        narrow(pass);
        pass.set_pipeline(resolve_);
        pass.bind(0, {group.view, group.atmosphere, depth, lists->heads, lists->fragments});
        pass.bind(1,
                  {background == gpu::Target::none ? gpu::Binding(device_.resident<NamedImages>().blank()) : background,
                   sampler});
        pass.draw(3);
    });
}

}  // namespace tactus::render
