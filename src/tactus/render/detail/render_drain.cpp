#include <algorithm>
#include <cstring>

#include <tactus/render/detail/lanes.hpp>
#include <tactus/render/detail/shadow_lane.hpp>
#include <tactus/render/detail/texture_streamer.hpp>
#include <tactus/render/detail/view_passes.hpp>

// A receiver holds two words at most, which is what a std::function keeps without allocating.
namespace tactus::render {
namespace {

void drain_shadows(gpu::Device& device, const ShadowAtlas& atlas, RenderStats& stats) {
    stats.shadow_maps_drawn = atlas.maps_drawn;
    stats.lights_with_shadows = static_cast<std::uint32_t>(
        std::ranges::count_if(atlas.lights, [](const ShadowAtlas::Light& light) { return light.lamp >= 0; }));
    device.resident<ShadowCache>().lists.count_later(
        [&stats](const DrawLists::Counts& counts) { stats.shadow_triangles_drawn = counts.triangles; });
}

void read_back_views(gpu::Device& device, const RenderView& frame, RenderStats& stats) {
    auto& states = device.resident<ViewStates>();
    for (const CameraView& view : frame.views) {
        if (!view.due) continue;
        const DrawLists& lists = states.of(view.slot).lists;
        lists.count_later(
            [&states, slot = view.slot](const DrawLists::Counts& counts) { states.note_counts(slot, counts); });
        if (&view != &frame.views[frame.main_view]) continue;
        lists.count_later([&stats](const DrawLists::Counts& counts) {
            stats.objects_drawn = counts.objects;
            stats.triangles_drawn = counts.triangles;
        });
    }
}

void read_back_lights(gpu::Device& device, RenderStats& stats) {
    const auto receive = [&stats, &lamps = device.resident<ShadowCache>().lamps](std::span<const std::byte> bytes) {
        LightLists::Seen seen;
        std::memcpy(&seen, bytes.data(), sizeof(seen));
        stats.lights_hidden = seen.hidden_lights;
        for (std::size_t lamp = 0; lamp < LampBlock::count; ++lamp)
            lamps.seen[lamp] = (seen.lamps[lamp / 32] >> lamp % 32 & 1) != 0;
    };
    const gpu::Buffer& seen = device.resident<SharedByViews>().lights.seen;
    device.read_later(seen, seen.size, receive);
}

}  // namespace

void drain_render_outputs(World& world, const LaneBus& bus, OutputDeck& deck) {
    gpu::Device& device = world.resource<Gpu>().device();
    auto& stats = world.resource<RenderStats>();
    if (const auto* pool = deck.written<TexturePool>()) device.resident<TextureStreamer>().pool_bytes = pool->bytes;

    const auto* atlas = deck.written<ShadowAtlas>();
    if (atlas) drain_shadows(device, *atlas, stats);

    const auto* counts = deck.written<SceneCounts>();
    if (!counts) return;
    const RenderView& frame = bus.get<RenderView>();
    stats.views_drawn = counts->views;
    stats.pixels_shaded = counts->pixels_shaded;
    stats.vertices_skinned = counts->vertices_skinned;
    stats.probes_traced = counts->probes_traced;
    stats.shading = counts->shading;
    stats.lights = static_cast<std::uint32_t>(frame.lights.size());
    if (!atlas) stats.lights_with_shadows = stats.shadow_maps_drawn = stats.shadow_triangles_drawn = 0;
    read_back_views(device, frame, stats);
    read_back_lights(device, stats);
}

}  // namespace tactus::render
