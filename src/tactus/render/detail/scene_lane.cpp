#include <algorithm>
#include <cstring>

#include <tactus/render/detail/scene_lane.hpp>
#include <tactus/render/detail/shadow_lane.hpp>
#include <tactus/render/detail/skinner.hpp>
#include <tactus/render/detail/view_passes.hpp>

namespace tactus::render {

LaneResult SceneLane::initialize(const Services& services) {
    gpu_ = &services.get<Gpu>();
    stats_ = &services.get<RenderStats>();
    gpu::Device& device = gpu_->device();
    auto& shared = device.resident<SharedByViews>();
    // So that a first burst is on time. A software adapter would take seconds over them.
    if (!gpu_->is_software()) shared.particles.prepare();
    device.resident<ViewStates>();
    device.resident<Skinner>().prepare(!gpu_->is_software());
    return {};
}

LaneResult SceneLane::execute(LaneContext& context) {
    const RenderView& frame = context.bus.get<RenderView>();
    const RenderLevel& level = render_levels[context.level];
    const ShadowAtlas* atlas = context.bus.find<ShadowAtlas>();
    gpu::Device& device = gpu_->device();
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
    Skinner::Audience audience{frusta_, level.tolerance / level.scale * best.scale / best.tolerance};
    audience.waits = frame.settings.wait_for_models;
    if (atlas) {
        audience.cascades = atlas->mover_cascades;
        audience.lamps = atlas->mover_lamps;
    }
    const bool with_motion = frame.temporal && level.kind == RenderLevel::Kind::temporal;
    stats_->vertices_skinned =
        device.resident<Skinner>().add_pass(graph, context.agent, frame.instances->animated, audience, with_motion);

    std::vector<SceneTargets>& drawn = context.output<SceneViews>().all;
    stats_->pixels_shaded = 0;
    for (std::size_t index = 0; index < frame.views.size(); ++index) {
        if (!frame.views[index].due) continue;
        const SceneTargets targets =
            add_view_passes({device, graph, context.agent, frame, level, atlas}, index, frusta_[drawn.size()]);
        drawn.push_back(targets);
        stats_->pixels_shaded += targets.size.width * targets.size.height;
        if (index == frame.main_view) context.output<SceneTargets>() = targets;
    }
    states.release_idle();
    read_back(context);

    stats_->views_drawn = static_cast<std::uint32_t>(drawn.size());
    stats_->shading = level.simple() ? Shading::simple : lit_shading_for(frame, frame.views[frame.main_view]);
    stats_->lights = static_cast<std::uint32_t>(frame.lights.size());
    stats_->probes_traced = shared.probes.traced();
    stats_->lights_with_shadows = 0;
    if (atlas) {
        stats_->lights_with_shadows = static_cast<std::uint32_t>(
            std::ranges::count_if(atlas->lights, [](const ShadowAtlas::Light& light) { return light.lamp >= 0; }));
    } else {
        stats_->shadow_maps_drawn = stats_->shadow_triangles_drawn = 0;
    }
    return {};
}

// A receiver holds two words at most, which is what a std::function keeps without allocating.
void SceneLane::read_back(const LaneContext& context) const {
    const RenderView& frame = context.bus.get<RenderView>();
    gpu::Device& device = gpu_->device();
    auto* states = &device.resident<ViewStates>();
    for (const CameraView& view : frame.views) {
        if (!view.due) continue;
        const DrawLists& lists = states->of(view.slot).lists;
        lists.count_later(
            [states, slot = view.slot](const DrawLists::Counts& counts) { states->note_counts(slot, counts); });
        if (&view != &frame.views[frame.main_view]) continue;
        lists.count_later([stats = stats_](const DrawLists::Counts& counts) {
            stats->objects_drawn = counts.objects;
            stats->triangles_drawn = counts.triangles;
        });
    }
    const auto receive = [stats = stats_,
                          lamps = &device.resident<ShadowCache>().lamps](std::span<const std::byte> bytes) {
        LightLists::Seen seen;
        std::memcpy(&seen, bytes.data(), sizeof(seen));
        stats->lights_hidden = seen.hidden_lights;
        for (std::size_t lamp = 0; lamp < LampBlock::count; ++lamp)
            lamps->seen[lamp] = (seen.lamps[lamp / 32] >> lamp % 32 & 1) != 0;
    };
    const gpu::Buffer& seen = device.resident<SharedByViews>().lights.seen;
    device.read_later(seen, seen.size, receive);
}

}  // namespace tactus::render
