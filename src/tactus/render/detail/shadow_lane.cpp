#include <tactus/render/detail/local_shadows.hpp>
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

LaneResult ShadowLane::initialize(const Services& services) {
    gpu_ = &services.get<Gpu>();
    gpu_->device().resident<ShadowLists>();
    gpu_->device().resident<LocalShadows>();
    return {};
}

LaneResult ShadowLane::execute(LaneContext& context) {
    const RenderView& view = context.bus.get<RenderView>();
    const ShadowLevel& level = shadow_levels[context.level];
    gpu::Device& device = gpu_->device();
    FrameGraph& graph = context.output<FrameGraph>();
    DrawLists* lists = &device.resident<ShadowLists>();
    LocalShadows* local = &device.resident<LocalShadows>();

    const std::size_t room = lists->reserve(ShadowLayout::maps_wanted(view, shadow_levels.back()));
    layout_ = ShadowLayout::plan_cascades(view, level, room);
    local->plan(layout_, view, level, room, context.frame);
    if (layout_.count == 0) return {};

    std::array<Frustum, DrawLists::most_views> frusta;
    const gpu::BufferRange atmosphere = device.uniform(AtmosphereBlock(view));
    for (std::size_t index = 0; index < layout_.count; ++index) {
        const ShadowLayout::Map& map = layout_.maps[index];
        frusta[index] = map.casters;
        groups_[index] = {device.uniform(ViewBlock(map.view, {map.side, map.side}, view.seconds)), atmosphere};
    }
    find_models_in_maps(view.casters);
    lists->add_cull_pass(graph, "cull shadows", context.agent, std::span(frusta).first(layout_.count),
                         Look::hidden | Look::translucent | Look::casts_no_shadow);

    ShadowAtlas& atlas = context.output<ShadowAtlas>();
    atlas = layout_.atlas;
    atlas.block = device.uniform(layout_.block);
    const std::size_t cascades = layout_.block.cascades;
    if (cascades > 0) {
        for (const ShadowLevel& any : shadow_levels) graph.reserve(atlas_description(any));
        atlas.sun = graph.texture("shadow atlas", atlas_description(level));
        lists->add_draw_pass(graph, "shadows", context.agent)
            .depth(atlas.sun, 0)
            .record([this, lists, cascades](gpu::RenderEncoder& pass) { draw(pass, *lists, 0, cascades, nullptr); });
    }
    if (layout_.count > cascades) {
        atlas.local = graph.import_texture("local shadows", local->atlas);
        // Later frames count on these maps, whether or not this one reads them.
        lists->add_draw_pass(graph, "local shadows", context.agent)
            .depth(atlas.local, local->starts_afresh() ? std::optional(0.0) : std::nullopt)
            .keep()
            .record([this, lists, local, cascades](gpu::RenderEncoder& pass) {
                draw(pass, *lists, cascades, layout_.count, local->starts_afresh() ? nullptr : local);
            });
    }
    return {};
}

// A draw costs the CPU as much when the GPU has culled all its instances, and most models are in few of the maps.
void ShadowLane::find_models_in_maps(std::span<const ShadowCaster> casters) {
    static_assert(DrawLists::most_views <= 32);
    maps_of_model_.clear();
    for (const ShadowCaster& caster : casters) {
        if (maps_of_model_.size() <= caster.model) maps_of_model_.resize(caster.model + 1);
        std::uint32_t& maps = maps_of_model_[caster.model];
        for (std::size_t index = 0; index < layout_.count; ++index) {
            if ((maps >> index & 1) == 0 && layout_.maps[index].casters.touches(caster.sphere)) maps |= 1U << index;
        }
    }
}

bool ShadowLane::may_show(std::size_t map, ModelId model) const {
    return maps_of_model_.empty() || (model < maps_of_model_.size() && (maps_of_model_[model] >> map & 1) != 0);
}

void ShadowLane::draw(gpu::RenderEncoder& pass, const DrawLists& lists, std::size_t first, std::size_t end,
                      const LocalShadows* to_clear) const {
    for (std::size_t index = first; index < end; ++index) {
        const ShadowLayout::Map& map = layout_.maps[index];
        pass.set_viewport({map.side, map.side}, map.x, map.y);
        pass.set_scissor({map.high.x - map.low.x, map.high.y - map.low.y}, map.x + map.low.x, map.y + map.low.y);
        if (to_clear) to_clear->clear_map(pass);
        lists.draw(pass, index, groups_[index], [&](const Batch& batch) {
            return may_show(index, batch.model) ? batch.pipelines->shadow : nullptr;
        });
    }
}

}  // namespace tactus::render
