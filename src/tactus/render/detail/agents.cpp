#include <tactus/render/detail/shadow_lane.hpp>
#include <tactus/render/detail/view_passes.hpp>
#include <tactus/render/render_plugin.hpp>

// The costs are first guesses, for an integrated GPU. The governor corrects them from what it measures.
namespace tactus::render {
namespace {

double megapixels_of(const RenderView& frame) {
    double megapixels = 0;
    for (const CameraView& view : frame.views) megapixels += view.megapixels();
    return megapixels;
}

class TextureLane final : public Lane {
public:
    LaneResult execute(LaneContext& context) override {
        context.output<TexturePool>().bytes = texture_levels[context.level].bytes();
        return {};
    }
};

/// Its levels cost memory and no time. It rests while all images fit in its smallest pool.
class TextureAgent final : public Agent {
public:
    Offer offer() override {
        Offer offer{.name = std::string(entries::textures)};
        for (const TextureLevel& level : texture_levels)
            offer.levels.push_back(
                {&lane_, {.name = level.name, .quality = level.quality, .gpu_bytes = level.bytes()}});
        return offer;
    }

    Workload workload(const LaneBus& bus) const override {
        return {0, 0, bus.get<RenderView>().texture_bytes > texture_levels.front().bytes()};
    }

private:
    TextureLane lane_;
};

/// Its workloads are millions of triangles in its maps, and the maps that local lights want.
class ShadowAgent final : public Agent {
public:
    Offer offer() override {
        Offer offer{.name = std::string(entries::shadows), .shares = {type_index<ShadowAtlas>()}};
        for (const ShadowLevel& level : shadow_levels) {
            const Extent atlas = SunShadows::moving_size(level, false);
            const double megatexels = atlas.width * 1e-6 * atlas.height;
            // Detail levels follow the texels, so a caster's triangles go with the maps' total width.
            const double detail = level.cascades * level.cascade_side / 8192.0;
            offer.levels.push_back({&lane_,
                                    {.name = level.name,
                                     .quality = level.quality,
                                     .cost = {.gpu_ms = 0.6 * detail},
                                     .second_cost = {0.0015 * level.lamp_maps, 0.001 * level.lamp_maps},
                                     .fixed = {0.03 + 0.04 * level.cascades, 0.05 + 0.02 * megatexels}}});
        }
        return offer;
    }

    Workload workload(const LaneBus& bus) const override {
        const RenderView& view = bus.get<RenderView>();
        std::uint32_t maps = 0;
        for (const LocalLight& light : view.lights) {
            if (!light.shadows) break;
            maps += light.spot() ? 1 : 6;
        }
        return {view.shadow_triangles * 1e-6, static_cast<double>(std::min(maps, shadow_levels.back().lamp_maps)),
                maps > 0 || view.sun_casts_shadows() || !view.lights_out_of_view.empty()};
    }

private:
    ShadowLane lane_;
};

/// Says how much the probes may do in this frame.
class BounceLane final : public Lane {
public:
    LaneResult execute(LaneContext& context) override {
        const RenderView& view = context.bus.get<RenderView>();
        context.output<BounceOrder>() = {&bounce_levels[context.level], context.agent,
                                         view.settings.wait_for_models ? settling_rounds(view) : 0};
        return {};
    }
};

/// Its workload is megapixels, of which the render agent's level leaves it a share. Its rays are a fixed cost.
class BounceAgent final : public Agent {
public:
    Offer offer() override {
        // A frame that skipped it would be lit by the whole sky.
        Offer offer{.name = std::string(entries::bounce),
                    .scaled_by = {.knob = std::string(entries::render)},
                    .shares = {type_index<BounceOrder>()},
                    .importance = Importance::critical};
        for (const BounceLevel& level : bounce_levels) {
            offer.levels.push_back({&lane_,
                                    {.name = level.name,
                                     .quality = level.quality,
                                     .cost = {.gpu_ms = 0.05 + 1.6 / (level.side * level.side)},
                                     .fixed = {0.05, 0.1 + 0.003 * level.probes}}});
        }
        return offer;
    }

    Workload workload(const LaneBus& bus) const override {
        const RenderView& view = bus.get<RenderView>();
        return {megapixels_of(view), 0, !view.screen.empty() && view.bounces};
    }

private:
    BounceLane lane_;
};

/// Its workloads are millions of triangles in all views, and megapixels weighted by their lights.
class RenderAgent final : public Agent {
public:
    Offer offer() override {
        Offer offer{.name = std::string(entries::render),
                    .shares = {type_index<SceneTargets>(), type_index<SceneViews>()},
                    .after = {entries::shadows, entries::bounce},
                    .importance = Importance::critical};
        for (const RenderLevel& level : render_levels) {
            const double pixels = double{level.scale} * level.scale;
            offer.levels.push_back({&lane_,
                                    {.name = level.name,
                                     .quality = level.quality,
                                     .cost = {.gpu_ms = (level.simple() ? 0.7 : 1) * (0.5 + level.scale)},
                                     .second_cost = {.gpu_ms = (level.simple() ? 0.8 : 1.2) * pixels},
                                     .fixed = {0.2, level.kind == RenderLevel::Kind::temporal ? 0.7 : 0.5},
                                     .factor = pixels,
                                     .last_resort = level.simple()}});
        }
        return offer;
    }

    Workload workload(const LaneBus& bus) const override {
        const RenderView& view = bus.get<RenderView>();
        // Against the sun and the sky together: shading one more light, and finding that one is out of range.
        constexpr double shaded_light = 0.05, rejected_light = 0.02;
        // A view that is drawn now and then counts in every frame, since the frames that draw it must fit too.
        Workload workload{0, 0, !view.screen.empty()};
        for (const CameraView& one : view.views) {
            const double rejected =
                lit_shading_for(view, one) == Shading::forward_plus ? 0 : static_cast<double>(view.lights.size());
            workload.first += one.triangles * 1e-6;
            workload.second += one.megapixels() * (1 + shaded_light * one.lights_per_pixel + rejected_light * rejected);
        }
        return workload;
    }

private:
    SceneLane lane_;
};

/// Its workload is megapixels, of which the render agent's level leaves it a share.
class PostAgent final : public Agent {
public:
    Offer offer() override {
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

    Workload workload(const LaneBus& bus) const override {
        const RenderView& view = bus.get<RenderView>();
        return {megapixels_of(view), 0, !view.screen.empty()};
    }

private:
    PostLane lane_;
};

}  // namespace

void add_agents(Schedule& schedule) {
    schedule.add_agent<TextureAgent>();
    schedule.add_agent<ShadowAgent>();
    schedule.add_agent<BounceAgent>();
    schedule.add_agent<RenderAgent>();
    schedule.add_agent<PostAgent>();
    const auto drain = [&schedule](World& all) { drain_render_outputs(all, schedule.bus(), schedule.deck()); };
    schedule.add(std::string(entries::render_stats), drain)
        .in(phases::output)
        .after(entries::textures)
        .after(entries::render)
        .priority(drain_priority);
}

}  // namespace tactus::render
