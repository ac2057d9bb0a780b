#include <algorithm>
#include <cmath>
#include <cstring>

#include <tactus/render/detail/light_lists.hpp>
#include <tactus/render/detail/scene_lanes.hpp>
#include <tactus/render/detail/sky_light.hpp>
#include <tactus/render/detail/sprite_pass.hpp>

namespace tactus::render {
namespace {

/// What every scene lane draws with.
struct SceneResources {
    explicit SceneResources(gpu::Device& device)
        : lists(device),
          blended(device),
          sprites(device),
          even_sky(sky(device, false)),
          cloudy_sky(sky(device, true)),
          lines(device.request_pipeline(
              {.shaders = {"tactus/lines.wgsl"},
               .groups = {{gpu::Slot::uniform, gpu::Slot::uniform}},
               .streams = {{2 * sizeof(Vec3),
                            {{WGPUVertexFormat_Float32x3, 0}, {WGPUVertexFormat_Float32x3, sizeof(Vec3)}}}},
               .topology = WGPUPrimitiveTopology_LineList,
               .colour = SceneTargets::colour_format,
               .depth = SceneTargets::depth_format})),
          line_vertices(device.buffer("lines", WGPUBufferUsage_Vertex, 4096)) {}

    static const gpu::Pipeline& sky(gpu::Device& device, bool clouds) {
        return device.request_pipeline({.shaders = {"tactus/sky.wgsl"},
                                        .groups = {{gpu::Slot::uniform, gpu::Slot::uniform}},
                                        .constants = {{"with_clouds", clouds}},
                                        .colour = SceneTargets::colour_format,
                                        .depth = SceneTargets::depth_format});
    }

    /// Returns how many vertices there are.
    std::uint32_t upload_lines(gpu::Device& device, std::span<const DebugLines::Line> all) {
        constexpr std::size_t each = 4 * sizeof(Vec3);
        all = all.first(std::min<std::size_t>(all.size(), gpu::max_storage_binding_bytes / each));
        device.grow(line_vertices, all.size() * each);
        std::byte* out = device.stage(line_vertices, 0, all.size() * each).data();
        for (const auto& [from, to, colour] : all) {
            std::memcpy(std::exchange(out, out + each), std::array{from, colour, to, colour}.data(), each);
        }
        return static_cast<std::uint32_t>(all.size() * 2);
    }

    DrawLists lists;
    BlendedList blended;
    SpritePass sprites;
    const gpu::Pipeline &even_sky, &cloudy_sky, &lines;
    gpu::Buffer line_vertices;
};

/// Bound in a frame without shadows.
struct NoShadows {
    explicit NoShadows(gpu::Device& device)
        : atlas(device.texture("no shadows", {{1, 1}, shadow_format})),
          block(device.buffer("no shadows", WGPUBufferUsage_Uniform, sizeof(ShadowBlock))) {}

    gpu::Texture atlas;
    gpu::Buffer block;
};

Extent scaled_extent(Extent size, float scale) {
    const auto side = [&](std::uint32_t full) {
        return static_cast<std::uint32_t>(std::ceil(static_cast<float>(full) * scale - 0.01F));
    };
    return {side(size.width), side(size.height)};
}

}  // namespace

Shading lit_shading_for(const RenderView& view) {
    using enum RenderSettings::Lighting;
    // Forward+ pays for its lists and a depth pass, and saves each pixel the lights that do not reach it.
    constexpr double break_even_lights = 6;
    const bool cheaper = static_cast<double>(view.lights.size()) - view.lights_per_pixel > break_even_lights;
    const bool clustered = view.settings.lighting == automatic ? cheaper : view.settings.lighting == forward_plus;
    return clustered ? Shading::forward_plus : Shading::lit_forward;
}

LaneResult SceneLane::initialize(const Services& services) {
    gpu_ = &services.get<Gpu>();
    stats_ = &services.get<RenderStats>();
    gpu::Device& device = gpu_->device();
    device.resident<SceneResources>();
    device.resident<SkyLight>();
    device.resident<LightLists>();
    device.resident<NoShadows>();
    return {};
}

LaneResult SceneLane::execute(LaneContext& context) {
    const RenderView& view = context.bus.get<RenderView>();
    const RenderLevel& level = render_levels[context.level];
    gpu::Device& device = gpu_->device();
    FrameGraph& graph = context.output<FrameGraph>();
    SceneResources* resources = &device.resident<SceneResources>();

    const Extent size = scaled_extent(view.screen, level.scale);
    const ViewGroup group{device.uniform(ViewBlock(view.camera, size, view.seconds)),
                          device.uniform(AtmosphereBlock(view))};
    const SceneTargets targets{graph.texture("scene", {view.screen, SceneTargets::colour_format}),
                               graph.texture("depth", {view.screen, SceneTargets::depth_format}), size, group.view,
                               context.agent};
    const std::array light_sources = prepare_light(context, group, size);
    const Shading shading = level.simple ? Shading::simple : lit_shading_for(view);
    const std::span<const gpu::Binding> lights = lighting_;

    Frustum frustum(view.camera, size.height, level.tolerance);
    resources->lists.reserve(1);
    resources->lists.add_cull_pass(graph, "cull", context.agent, std::span(&frustum, 1), Look::hidden);
    count_drawn(device, resources->lists);

    const auto add_pass = [&](const char* name) {
        auto pass = resources->lists.add_draw_pass(graph, name, context.agent);
        for (const gpu::Resource resource : light_sources) pass.reads(resource);
        return pass;
    };
    // With many lights, shading a pixel twice costs more than drawing the triangles twice.
    const bool depth_first = shading == Shading::forward_plus;
    if (depth_first) {
        resources->lists.add_draw_pass(graph, "depth", context.agent)
            .depth(targets.depth, 0)
            .record([=](gpu::RenderEncoder& pass) {
                pass.set_viewport(size);
                resources->lists.draw(pass, 0, group, [](const Batch& batch) { return batch.pipelines->depth; });
            });
    }
    add_pass("opaque")
        .colour(targets.colour, WGPUColor{})
        .depth(targets.depth, depth_first ? std::nullopt : std::optional(0.0))
        .record([=](gpu::RenderEncoder& pass) {
            pass.set_viewport(size);
            resources->lists.draw(
                pass, 0, group, [&](const Batch& batch) { return batch.pipelines->opaque.with(shading); }, lights);
            pass.set_pipeline(shading == Shading::simple ? resources->even_sky : resources->cloudy_sky);
            group.bind(pass);
            pass.draw(3);
        });

    resources->blended.build(view, frustum);
    const std::uint32_t line_vertices = resources->upload_lines(device, view.lines);
    if (!resources->blended.empty() || line_vertices > 0) {
        add_pass("blended").colour(targets.colour).depth_test(targets.depth).record([=](gpu::RenderEncoder& pass) {
            pass.set_viewport(size);
            resources->blended.draw(pass, group, shading, lights);
            if (line_vertices == 0) return;
            pass.set_pipeline(resources->lines);
            group.bind(pass);
            pass.set_vertices(0, resources->line_vertices);
            pass.draw(line_vertices);
        });
    }

    if (const auto* sprites = context.bus.find<Sprites>()) resources->sprites.add(graph, *sprites, targets, group);

    context.output<SceneTargets>() = targets;
    stats_->shading = shading;
    stats_->lights = static_cast<std::uint32_t>(view.lights.size());
    return {};
}

void SceneLane::count_drawn(gpu::Device& device, const DrawLists& lists) const {
    const auto receive = [stats = stats_](std::span<const std::byte> bytes) {
        DrawLists::Counts counts{};
        std::memcpy(&counts, bytes.data(), sizeof(counts));
        stats->objects_drawn = counts.objects;
        stats->triangles_drawn = counts.triangles;
    };
    device.read_later(lists.results(), sizeof(DrawLists::Counts), receive);
}

std::array<gpu::Resource, 4> SceneLane::prepare_light(LaneContext& context, const ViewGroup& group, Extent size) {
    const RenderView& view = context.bus.get<RenderView>();
    gpu::Device& device = gpu_->device();
    FrameGraph& graph = context.output<FrameGraph>();
    auto& sky = device.resident<SkyLight>();
    auto& lights = device.resident<LightLists>();
    const auto& none = device.resident<NoShadows>();
    const ShadowAtlas* atlas = context.bus.find<ShadowAtlas>();
    const bool clustered = lit_shading_for(view) == Shading::forward_plus;

    sky.add_pass_if_stale(graph, view, group.atmosphere);
    lights.upload(view, size, atlas, clustered, render_levels[context.level].simple);
    if (clustered) lights.add_cluster_pass(graph, context.agent, view, group.view);

    const gpu::Target sun = atlas ? atlas->sun : gpu::Target::none, local = atlas ? atlas->local : gpu::Target::none;
    const auto or_none = [&](gpu::Target maps) { return maps == gpu::Target::none ? gpu::Binding(none.atlas) : maps; };
    lighting_ = {lights.slicing,    lights.lights,
                 lights.clusters,   sky.irradiance,
                 sky.reflections(), sky.brdf_table,
                 device.sampler(),  atlas ? gpu::Binding(atlas->block) : none.block,
                 or_none(sun),      device.sampler({.compare = WGPUCompareFunction_GreaterEqual}),
                 or_none(local)};
    return {sky.irradiance, lights.clusters, sun, local};
}

}  // namespace tactus::render
