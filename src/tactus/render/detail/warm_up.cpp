#include <tactus/frame/quality.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/render/detail/instance_cache.hpp>
#include <tactus/render/detail/lanes.hpp>
#include <tactus/render/detail/view_passes.hpp>
#include <tactus/render/detail/warm_up.hpp>
#include <tactus/render/render_plugin.hpp>

namespace tactus::render {

WarmUp::WarmUp(World& world) : world_(world) {
    // These take longest, so they start first.
    auto& gpu = world.resource<Gpu>();
    gpu.device().resident<GeneralMeshPipelines>().request_all(allows_history(world.resource<RenderSettings>(), gpu));
    for (Lane* lane : std::array<Lane*, 3>{&shadows_, &scene_, &post_}) {
        if (const LaneResult result = lane->initialize(world.services()); !result)
            throw std::runtime_error(result.error().message);
    }
    flow_.initialize(world);
}

FrameGraph& WarmUp::upload() {
    deck_.clear();
    FrameGraph& graph = deck_.write<FrameGraph>();
    world_.resource<ShaderFiles>().update();
    if (world_.resource<const Picture>().bounce_light)
        world_.resource<Gpu>().device().resident<SharedByViews>().probes.request_pipelines();
    world_.resource<InstanceCache>().update(graph, InstanceCache::Pace::starting);
    return graph;
}

void WarmUp::draw() {
    RenderView view = flow_.project(world_);
    if (view.screen.empty()) return;
    LaneBus bus;
    bus.publish(view);
    // A level that the agent may well start at, but a cheap one: nobody sees the result.
    const auto run = [&](Lane& lane, std::string_view agent, int most) {
        if (!world_.resource<Schedule>().contains(agent)) return;
        LaneContext context(bus, deck_, gpu::no_owner, std::min(world_.resource<Quality>().level(agent), most), 0);
        if (const LaneResult result = lane.execute(context); !result) throw std::runtime_error(result.error().message);
    };
    // Every lamp gets its maps now, so that none has to fade in.
    const bool waits = std::exchange(view.settings.wait_for_models, true);
    run(shadows_, entries::shadows, 1);
    view.settings.wait_for_models = waits;
    if (const auto* atlas = deck_.written<ShadowAtlas>()) bus.publish(*atlas);
    // A software adapter would take seconds to settle the light.
    const BounceOrder bounce{bounce_levels.data(), gpu::no_owner, view.software ? 1 : settling_rounds(view)};
    if (world_.resource<Schedule>().contains(entries::bounce)) bus.publish(bounce);
    run(scene_, entries::render, 3);
    if (const auto* targets = deck_.written<SceneViews>()) bus.publish(*targets);
    run(post_, entries::post, static_cast<int>(post_levels.size()) - 1);
    drain_render_outputs(world_, bus, deck_);
}

}  // namespace tactus::render
