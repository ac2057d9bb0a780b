#include <tactus/render/detail/shadow_lane.hpp>

namespace tactus::render {
namespace {

struct ShadowLists : DrawLists {
    using DrawLists::DrawLists;
};

gpu::TextureDescription atlas_description(const ShadowLevel& level) {
    return {ShadowLayout::atlas_size(level), shadow_format};
}

}  // namespace

std::size_t reserve_shadows(gpu::Device& device, FrameGraph& graph, const RenderView& view) {
    const std::size_t maps = ShadowLayout::maps_wanted(view, shadow_levels.back());
    if (maps == 0) return 0;
    for (const ShadowLevel& level : shadow_levels) {
        if (level.cascades > 0) graph.reserve(atlas_description(level));
    }
    return device.resident<ShadowLists>().reserve(maps);
}

LaneResult ShadowLane::initialize(const Services& services) {
    gpu_ = &services.get<Gpu>();
    gpu_->device().resident<ShadowLists>();
    return {};
}

LaneResult ShadowLane::execute(LaneContext& context) {
    const RenderView& view = context.bus.get<RenderView>();
    const ShadowLevel& level = shadow_levels[context.level];
    gpu::Device& device = gpu_->device();
    FrameGraph& graph = context.output<FrameGraph>();
    const std::size_t room = reserve_shadows(device, graph, view);
    if (level.cascades == 0) return {};
    layout_ = ShadowLayout::plan(view, level, room);
    if (layout_.count == 0) return {};

    std::array<Frustum, DrawLists::most_views> frusta;
    const gpu::BufferRange atmosphere = device.uniform(AtmosphereBlock(view));
    for (std::size_t index = 0; index < layout_.count; ++index) {
        const ShadowLayout::Map& map = layout_.maps[index];
        frusta[index] = map.casters;
        groups_[index] = {device.uniform(ViewBlock(map.view, {map.side, map.side}, view.seconds)), atmosphere};
    }

    ShadowAtlas& atlas = context.output<ShadowAtlas>();
    atlas = layout_.atlas;
    atlas.texture = graph.texture("shadow atlas", atlas_description(level));
    atlas.block = device.uniform(layout_.block);

    DrawLists* lists = &device.resident<ShadowLists>();
    lists->add_cull_pass(graph, "cull shadows", context.agent, std::span(frusta).first(layout_.count),
                         Look::hidden | Look::translucent | Look::casts_no_shadow);
    lists->add_draw_pass(graph, "shadows", context.agent)
        .depth(atlas.texture, 0)
        .record([this, lists](gpu::RenderEncoder& pass) {
            for (std::size_t index = 0; index < layout_.count; ++index) {
                const ShadowLayout::Map& map = layout_.maps[index];
                pass.set_viewport({map.side, map.side}, map.x, map.y);
                pass.set_scissor({map.high.x - map.low.x, map.high.y - map.low.y}, map.x + map.low.x,
                                 map.y + map.low.y);
                lists->draw(pass, index, groups_[index], [](const MeshPipelines& all) { return all.shadow; });
            }
        });
    return {};
}

}  // namespace tactus::render
