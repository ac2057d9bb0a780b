#include <tactus/render/detail/agents.hpp>
#include <tactus/render/render_plugin.hpp>

// The costs are first guesses, for an integrated GPU. The governor corrects them from what it measures.
namespace tactus::render {

Offer ShadowAgent::offer() {
    Offer offer{.name = std::string(entries::shadows), .shares = {type_index<ShadowAtlas>()}};
    for (const ShadowLevel& level : shadow_levels) {
        const Extent atlas = ShadowLayout::atlas_size(level);
        const double megatexels = atlas.width * 1e-6 * atlas.height;
        // Detail levels follow the texels, so a caster's triangles go with the maps' total width.
        const double detail = level.cascades * level.cascade_side / 8192.0;
        offer.levels.push_back({&lane_,
                                {.name = level.name,
                                 .quality = level.quality,
                                 .cost = {.gpu_ms = 0.6 * detail},
                                 .second_cost = {0.002 * level.local_tiles, 0.001 * level.local_tiles},
                                 .fixed = {0.03 + 0.04 * level.cascades, 0.05 + 0.02 * megatexels}}});
    }
    return offer;
}

Workload ShadowAgent::workload(const LaneBus& bus) const {
    const RenderView& view = bus.get<RenderView>();
    const ShadowLevel& best = shadow_levels.back();
    const std::size_t maps = ShadowLayout::maps_wanted(view, best);
    return {view.shadow_triangles * 1e-6, static_cast<double>(maps - (view.sun_casts_shadows() ? best.cascades : 0)),
            maps > 0};
}

Offer RenderAgent::offer() {
    Offer offer{.name = std::string(entries::render),
                .shares = {type_index<SceneTargets>()},
                .after = {entries::shadows},
                .importance = Importance::critical};
    for (const RenderLevel& level : render_levels) {
        const double pixels = double{level.scale} * level.scale;
        offer.levels.push_back({&lane_,
                                {.name = level.name,
                                 .quality = level.quality,
                                 .cost = {.gpu_ms = (level.simple ? 0.7 : 1) * (0.7 + 1.5 * level.scale)},
                                 .second_cost = {.gpu_ms = (level.simple ? 0.8 : 1.2) * pixels},
                                 .fixed = {0.2, level.scale < 1 ? 0.5 : 0.1},
                                 .factor = pixels,
                                 .last_resort = level.simple}});
    }
    return offer;
}

Workload RenderAgent::workload(const LaneBus& bus) const {
    const RenderView& view = bus.get<RenderView>();
    // Against the sun and the sky together: shading one more light, and finding that one is out of range.
    constexpr double shaded_light = 0.05, rejected_light = 0.02;
    const double rejected =
        lit_shading_for(view) == Shading::forward_plus ? 0 : static_cast<double>(view.lights.size());
    return {view.triangles * 1e-6,
            view.megapixels() * (1 + shaded_light * view.lights_per_pixel + rejected_light * rejected),
            !view.screen.empty()};
}

Offer PostAgent::offer() {
    Offer offer{.name = std::string(entries::post),
                .scaled_by = {.knob = std::string(entries::render)},
                .after = {entries::render},
                .importance = Importance::critical};
    for (const PostLevel& level : post_levels) {
        const double per_megapixel =
            0.05 + (level.antialiasing ? 0.03 : 0) + (level.bloom ? 0.05 : 0) + (level.occlusion ? 0.07 : 0);
        offer.levels.push_back({&lane_,
                                {.name = level.name,
                                 .quality = level.quality,
                                 .cost = {.gpu_ms = per_megapixel},
                                 .fixed = {level.bloom ? 0.15 : 0.03, level.bloom ? 0.1 : 0.03}}});
    }
    return offer;
}

Workload PostAgent::workload(const LaneBus& bus) const {
    const RenderView& view = bus.get<RenderView>();
    return {view.megapixels(), 0, !view.screen.empty()};
}

}  // namespace tactus::render
