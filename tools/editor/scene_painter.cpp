#include "scene_painter.hpp"

#include <algorithm>
#include <map>

#include <tactus/assets/assets.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/encoders.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/model.hpp>
#include <tactus/render/render_plugin.hpp>
#include <tactus/render/render_view.hpp>
#include <tactus/render/scene_targets.hpp>
#include <tactus/scene/parent.hpp>

#include "embedded_shaders.hpp"

namespace tactus::editor {
namespace {

using gpu::Slot;
using gpu::Target;

constexpr std::size_t most_outlined = 4096;
constexpr WGPUTextureFormat mask_format = WGPUTextureFormat_R8Unorm;

/// A model's triangles at rest, and where this frame wants them.
struct Silhouette {
    Silhouette(gpu::Device& device, const ModelData& model) {
        std::vector<Vec3> corners;
        std::vector<std::uint32_t> order;
        for (const ModelPart& part : model.parts) {
            const PrimitiveData& primitive = model.primitives[part.primitive];
            const std::span<const std::uint32_t> own = primitive.level_indices(0);
            const std::size_t bytes =
                (corners.size() + primitive.vertices.size()) * sizeof(Vec3) + (order.size() + own.size()) * 4;
            if (primitive.topology != Topology::triangles || bytes > gpu::max_buffer_bytes) continue;
            for (const std::uint32_t index : own) order.push_back(index + static_cast<std::uint32_t>(corners.size()));
            for (const Vertex& vertex : primitive.vertices) corners.push_back(part.transform.point(vertex.position));
        }
        index_count = static_cast<std::uint32_t>(order.size());
        if (order.empty()) return;
        positions = device.buffer("silhouette", WGPUBufferUsage_Vertex, corners.size() * sizeof(Vec3));
        indices = device.buffer("silhouette", WGPUBufferUsage_Index, order.size() * sizeof(std::uint32_t));
        device.write(positions, corners);
        device.write(indices, order);
    }

    gpu::Buffer positions, indices;
    std::uint32_t index_count = 0;
    std::vector<Affine> poses;
};

struct InsetResources {
    explicit InsetResources(gpu::Device& device)
        : poses(device.buffer("outlined poses", WGPUBufferUsage_Vertex, most_outlined * sizeof(Affine))) {
        device.shaders().define("editor/grid.wgsl", embedded::grid_wgsl);
        device.shaders().define("editor/mask.wgsl", embedded::mask_wgsl);
        device.shaders().define("editor/inset.wgsl", embedded::inset_wgsl);
        grid = &device.request_pipeline({.shaders = {"editor/grid.wgsl"},
                                         .groups = {{Slot::uniform, Slot::uniform, Slot::depth}},
                                         .colour = device.screen_format(),
                                         .blend = gpu::Blend::over});
        constexpr WGPUVertexFormat row = WGPUVertexFormat_Float32x4;
        mask = &device.request_pipeline({.shaders = {"editor/mask.wgsl"},
                                         .groups = {{Slot::uniform}},
                                         .streams = {{sizeof(Vec3), {{WGPUVertexFormat_Float32x3, 0}}},
                                                     {sizeof(Affine), {{row, 0}, {row, 16}, {row, 32}}, 1, true}},
                                         .colour = mask_format});
        inset = &device.request_pipeline({.shaders = {"editor/inset.wgsl"},
                                          .groups = {{Slot::uniform, Slot::texture, Slot::texture}},
                                          .colour = device.screen_format()});
    }

    const gpu::Pipeline *grid, *mask, *inset;
    gpu::Buffer poses;
    /// By the asset's version.
    std::map<std::uint64_t, Silhouette> silhouettes;
};

void gather_silhouettes(World& world, gpu::Device& device, InsetResources& resources, std::span<const Entity> roots) {
    for (auto& [version, silhouette] : resources.silhouettes) silhouette.poses.clear();
    for (const Entity entity : with_descendants(world, roots, most_outlined)) {
        const auto* model = world.find<const Model>(entity);
        if (!model || model->path().empty()) continue;
        const Asset<ModelData> asset = world.resource<Assets>().model(model->path());
        if (!asset.get()) continue;
        Silhouette& silhouette = resources.silhouettes.try_emplace(asset.version(), device, *asset).first->second;
        silhouette.poses.push_back(world.get<const Pose>(entity));
    }
    std::erase_if(resources.silhouettes, [](const auto& pair) { return pair.second.poses.empty(); });
    std::size_t first = 0;
    for (const auto& [version, silhouette] : resources.silhouettes)
        device.write(resources.poses, silhouette.poses, std::exchange(first, first + silhouette.poses.size()));
}

Target draw_mask(FrameGraph& graph, gpu::Device& device, const InsetResources* resources, const RenderView& view) {
    const Target mask = graph.texture("selection", {view.screen, mask_format});
    const gpu::BufferRange camera = device.uniform(view.camera.clip_from_world());
    graph.render("selection").colour(mask, WGPUColor{}).record([=](gpu::RenderEncoder& pass) {
        pass.set_pipeline(*resources->mask);
        pass.bind(0, {camera});
        std::uint32_t first = 0;
        for (const auto& [version, silhouette] : resources->silhouettes) {
            const auto count = static_cast<std::uint32_t>(silhouette.poses.size());
            first += count;
            if (silhouette.index_count == 0) continue;
            pass.set_vertices(0, silhouette.positions);
            pass.set_vertices(1, resources->poses);
            pass.set_indices(silhouette.indices);
            pass.draw_indexed(silhouette.index_count, count, 0, first - count);
        }
    });
    return mask;
}

}  // namespace

std::vector<Entity> with_descendants(const World& world, std::span<const Entity> entities, std::size_t most) {
    std::vector<Entity> all;
    for (const Entity entity : entities.first(std::min(most, entities.size()))) {
        if (world.has<Transform>(entity)) all.push_back(entity);
    }
    for (std::size_t next = 0; next < all.size() && all.size() < most; ++next)
        all.append_range(children(world, all[next]));
    all.resize(std::min(all.size(), most));
    return all;
}

void inspect_surfaces(World& world, int inspection) {
    static constexpr std::array<std::string_view, 4> names{"", "editor/cost.wgsl", "editor/shadows.wgsl",
                                                           "editor/probes.wgsl"};
    struct Definitions {
        explicit Definitions(gpu::Device& device) {
            for (std::size_t number = 1; number < names.size(); ++number)
                device.shaders().define(std::string(names[number]),
                                        text("const shown = {};\n{}", number, embedded::inspection_wgsl));
        }
    };
    if (inspection != 0) world.resource<Gpu>().device().resident<Definitions>();
    world.resource<RenderSettings>().inspection = names.at(inspection);
}

void paint_inset(World& world, const Inset& inset) {
    auto& schedule = world.resource<Schedule>();
    gpu::Device& device = world.resource<Gpu>().device();
    auto& graph = schedule.deck().write<FrameGraph>();
    auto& resources = device.resident<InsetResources>();
    const auto* view = schedule.bus().find<RenderView>();
    const auto* scene = schedule.bus().find<SceneTargets>();

    // The editor stays on show when the game's drawing has failed, or is switched off.
    if (!scene || !schedule.contains(entries::post) || schedule.completion(entries::post) != Completion::ran)
        graph.render("no picture").colour(Target::screen);

    gather_silhouettes(world, device, resources, inset.outlined);
    const bool outlines = view && !resources.silhouettes.empty();
    const Target mask = outlines ? draw_mask(graph, device, &resources, *view) : Target::screen;
    const gpu::BufferRange block = device.uniform(Vec4(inset.area.min, outlines ? 2.2F * inset.scale : 0, 0));
    const ui::Rect area = inset.area.within({{0, 0}, inset.window_size});
    auto builder =
        graph.render("inset").reads(Target::screen).reads(mask).colour(Target::window, WGPUColor{0, 0, 0, 1});
    if (area.empty()) return;
    const bool grid = scene && inset.grid;
    const gpu::BufferRange grid_block = device.uniform(Vec4(inset.area.min, inset.area.size()));
    if (grid) builder.reads(scene->depth);
    builder.record(
        [=, corner = glm::uvec2(area.min), size = glm::uvec2(area.size()), &resources](gpu::RenderEncoder& pass) {
            pass.set_viewport({size.x, size.y}, corner.x, corner.y);
            pass.set_pipeline(*resources.inset);
            pass.bind(0, {block, Target::screen, mask});
            pass.draw(3);
            if (!grid) return;
            pass.set_pipeline(*resources.grid);
            pass.bind(0, {scene->view, grid_block, scene->depth});
            pass.draw(3);
        });
}

}  // namespace tactus::editor
