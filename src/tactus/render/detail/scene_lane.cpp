#include <tactus/render/detail/lanes.hpp>
#include <tactus/render/detail/skinner.hpp>
#include <tactus/render/detail/view_passes.hpp>

namespace tactus::render {

void SceneLane::make_residents(Gpu& gpu) {
    gpu::Device& device = gpu.device();
    auto& shared = device.resident<SharedByViews>();
    // So that a first burst is on time. A software adapter would take seconds over them.
    if (!gpu.is_software()) shared.particles.prepare();
    device.resident<ViewStates>();
    device.resident<Skinner>().prepare(!gpu.is_software());
}

void SceneLane::add_passes(gpu::Device& device, LaneContext& context) {
    const RenderView& frame = context.bus.get<RenderView>();
    const RenderLevel& level = render_levels[context.level];
    const ShadowAtlas* atlas = context.bus.find<ShadowAtlas>();
    FrameGraph& graph = context.output<FrameGraph>();
    auto& shared = device.resident<SharedByViews>();
    auto& states = device.resident<ViewStates>();

    const gpu::BufferRange atmosphere = device.uniform(AtmosphereBlock(frame, frame.camera.eye));
    shared.sky.add_pass_if_stale(graph, frame, atmosphere);
    shared.probes.add_update(graph, frame, context.bus.find<BounceOrder>(), atmosphere);
    shared.lights.upload(frame, atlas);
    auto& images = device.resident<NamedImages>();
    shared.sprites.begin_frame(frame, images);
    shared.particles.upload(graph, context.bus.find<ParticleBatches>(), images, frame.settings.wait_for_models);
    shared.lines.upload(frame.lines);
    shared.decals.upload(frame.decals);
    shared.translucency.begin_frame(frame);

    frusta_.clear();
    for (const CameraView& view : frame.views) {
        ViewState& state = states.of(view.slot);
        if (view.due) frusta_.push_back(begin_view(frame, view, level, state));
    }
    const RenderLevel& best = render_levels.back();
    Skinner::Viewers viewers{frusta_, level.tolerance / level.scale * best.scale / best.tolerance};
    viewers.waits = frame.settings.wait_for_models;
    if (atlas) {
        viewers.cascades = atlas->mover_cascades;
        viewers.lamps = atlas->mover_lamps;
    }
    const bool with_motion = frame.temporal && level.kind == RenderLevel::Kind::temporal;
    auto& counts = context.output<SceneCounts>();
    counts.vertices_skinned =
        device.resident<Skinner>().add_pass(graph, context.agent, frame.instances->animated, viewers, with_motion);

    std::vector<SceneTargets>& drawn = context.output<SceneViews>().all;
    for (std::size_t index = 0; index < frame.views.size(); ++index) {
        if (!frame.views[index].due) continue;
        const SceneTargets targets =
            add_view_passes({device, graph, context.agent, frame, level, atlas}, index, frusta_[drawn.size()]);
        drawn.push_back(targets);
        counts.pixels_shaded += targets.size.width * targets.size.height;
        if (index == frame.main_view) context.output<SceneTargets>() = targets;
    }
    states.release_idle();

    counts.views = static_cast<std::uint32_t>(drawn.size());
    counts.shading = level.simple() ? Shading::simple : lit_shading_for(frame, frame.views[frame.main_view]);
    counts.probes_traced = shared.probes.traced();
}

}  // namespace tactus::render
