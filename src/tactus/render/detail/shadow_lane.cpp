#include <algorithm>

#include <tactus/render/detail/shadow_lane.hpp>
#include <tactus/render/detail/uniforms.hpp>

namespace tactus::render {
namespace {

using Atlas = ShadowMap::Atlas;

/// After the skinning, and before every view.
constexpr gpu::Place shadow_place{0, gpu::Stage::opaque};
constexpr std::array pass_names{"still shadows", "shadows", "still local shadows", "local shadows"};

const gpu::Pipeline& clear_pipeline(gpu::Device& device, WGPUTextureFormat format) {
    return device.request_pipeline({.shaders = {"tactus/clear_depth.wgsl"},
                                    .fragment = "",
                                    .depth = format,
                                    .depth_compare = WGPUCompareFunction_Always,
                                    .depth_write = true});
}

}  // namespace

ShadowCache::ShadowCache(gpu::Device& device)
    : lists(device),
      device_(device),
      clear_(clear_pipeline(device, shadow_format)),
      clear_precise_(clear_pipeline(device, precise_shadow_format)),
      uniforms_(device, 512U << 10) {}

void ShadowCache::add_passes(FrameGraph& graph, int owner, const RenderView& view, const ShadowLevel& level,
                             ShadowAtlas& atlas) {
    instances_ = view.instances;
    if (instances_->revision != revision_ + 1) {
        sun_.forget();
        lamps.forget();
    }
    revision_ = instances_->revision;
    maps_.clear();
    sun_.plan(view, level, maps_, atlas);
    if (has_lamp_atlases(view)) {
        lamps.plan(view, level, maps_, atlas);
    } else {
        atlas.lights.resize(static_cast<std::size_t>(std::ranges::count(view.lights, true, &LocalLight::shadows)));
    }
    std::ranges::sort(maps_, {},
                      [](const ShadowMap& map) { return std::tuple(map.atlas, map.corner.y, map.corner.x); });

    uniforms_.restart();
    atlas.lamps = uniforms_.add_bytes(std::as_bytes(lamps.blocks()), LampBlock::count * sizeof(LampBlock));
    for (const SunBlock& block : sun_.blocks()) atlas.suns.push_back(uniforms_.add(block));
    provide_atlases(graph, view, atlas);
    const std::size_t room = std::max<std::size_t>(lists.begin_frame(DrawLists::most_views), 1);
    map_views_.resize(maps_.size());
    for (std::size_t first = 0; first < maps_.size(); first += room)
        add_round(graph, owner, view, first, std::min(first + room, maps_.size()), atlas);
    atlas.maps_drawn = static_cast<std::uint32_t>(maps_.size());
}

bool ShadowCache::has_lamp_atlases(const RenderView& view) {
    const bool wanted = (!view.lights.empty() && view.lights.front().shadows) || !view.lights_out_of_view.empty();
    if (wanted && !lamp_atlases_.started()) {
        lamp_atlases_.start(device_, view.settings.wait_for_models, [](gpu::Device& device) {
            constexpr Extent size{LampTiles::atlas_side, LampTiles::atlas_side};
            return std::array{device.texture("still local shadows", {size, precise_shadow_format}),
                              device.texture("local shadows", {size, shadow_format})};
        });
    }
    return lamp_atlases_.get(view.settings.wait_for_models) != nullptr;
}

void ShadowCache::provide_atlases(FrameGraph& graph, const RenderView& view, ShadowAtlas& atlas) {
    atlas.textures.fill(gpu::Target::none);
    const auto keep = [&](Atlas which, const gpu::Texture& texture) {
        const auto index = std::to_underlying(which);
        atlas.textures[index] = graph.import_texture(pass_names[index], texture);
    };
    if (view.sun_casts_shadows()) {
        if (!sun_atlas_.handle)
            sun_atlas_ = device_.texture("still shadows", {SunShadows::still_size(), shadow_format});
        keep(Atlas::sun_still, sun_atlas_);
        const bool with_minor_views = std::ranges::contains(view.views, true, &CameraView::minor);
        for (const ShadowLevel& any : shadow_levels)
            graph.reserve({SunShadows::moving_size(any, with_minor_views), shadow_format});
        if (std::ranges::contains(maps_, Atlas::sun_moving, &ShadowMap::atlas))
            atlas.textures[std::to_underlying(Atlas::sun_moving)] =
                graph.texture("shadow atlas", {sun_.moving_size(), shadow_format});
    }
    const std::array<gpu::Texture, 2>* lamp_atlases = lamp_atlases_.get(false);
    if (lamp_atlases && (!atlas.lights.empty() || !view.lights_out_of_view.empty())) {
        keep(Atlas::lamps_still, lamp_atlases->front());
        keep(Atlas::lamps_moving, lamp_atlases->back());
    }
}

void ShadowCache::add_round(FrameGraph& graph, int owner, const RenderView& view, std::size_t first, std::size_t end,
                            const ShadowAtlas& atlas) {
    DrawLists::Views views{static_cast<std::uint32_t>(end - first), lists.draws_each()};
    for (std::size_t index = first; index < end; ++index) views.frusta[index - first] = maps_[index].casters;
    lists.add_cull_pass(
        graph, {"cull shadows", owner, shadow_place, uniforms_.add(views), views.count, Occluders::none(device_)});
    for (std::size_t index = first; index < end; ++index)
        map_views_[index] =
            uniforms_.add(ViewBlock(maps_[index].view, {maps_[index].side, maps_[index].side}, view.seconds));

    for (std::size_t start = first, stop = first; start < end; start = stop) {
        const Atlas which = maps_[start].atlas;
        while (stop < end && maps_[stop].atlas == which) ++stop;
        auto builder = lists.add_draw_pass(graph, pass_names[std::to_underlying(which)], owner, shadow_place);
        builder.depth(atlas.textures[std::to_underlying(which)]);
        // Later frames count on these maps, whether or not this one reads them.
        if (which != Atlas::sun_moving) builder.keep();
        builder.record([this, first, start, stop](gpu::RenderEncoder& pass) { draw(pass, first, start, stop); });
    }
}

void ShadowCache::draw(gpu::RenderEncoder& pass, std::size_t first_in_round, std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
        const ShadowMap& map = maps_[index];
        const bool precise = map.atlas == Atlas::lamps_still;
        pass.set_viewport({map.side, map.side}, map.corner.x, map.corner.y);
        pass.set_scissor({map.high.x - map.low.x, map.high.y - map.low.y}, map.corner.x + map.low.x,
                         map.corner.y + map.low.y);
        if (map.atlas != Atlas::sun_moving) {
            pass.set_pipeline(precise ? clear_precise_ : clear_);
            pass.draw(3);
        }
        if (!visible_counts_.take(*instances_, map.casters)) continue;
        // These pipelines do not read the atmosphere, so any uniform will do for it.
        lists.draw(
            pass, index - first_in_round, {map_views_[index], map_views_[index]}, visible_counts_,
            [&](const Batch& batch) { return precise ? batch.pipelines->precise_shadow : batch.pipelines->shadow; });
    }
}

void ShadowLane::make_residents(Gpu& gpu) { gpu.device().resident<ShadowCache>(); }

void ShadowLane::add_passes(gpu::Device& device, LaneContext& context) {
    device.resident<ShadowCache>().add_passes(context.output<FrameGraph>(), context.agent,
                                              context.bus.get<RenderView>(), shadow_levels[context.level],
                                              context.output<ShadowAtlas>());
}

}  // namespace tactus::render
