#include <algorithm>
#include <cstddef>

#include <tactus/render/detail/mesh_pipelines.hpp>
#include <tactus/render/scene_targets.hpp>

namespace tactus::render {
namespace {

constexpr const char* plain_shader = "tactus/plain.wgsl";
constexpr const char* broken_shader = "tactus/broken.wgsl";

gpu::PipelineDescription describe_mesh(const MeshKind& kind, bool with_material) {
    using enum gpu::Slot;
    constexpr std::array topologies{WGPUPrimitiveTopology_TriangleList, WGPUPrimitiveTopology_LineList,
                                    WGPUPrimitiveTopology_PointList};
    gpu::PipelineDescription description{
        .shaders = {"tactus/mesh.wgsl", plain_shader},
        .groups = {{uniform, uniform}, gpu::GroupLayout(6, storage)},
        .vertex = kind.animated ? "animated_position_only" : "position_only",
        .fragment = "",
        .streams = {{0, {{WGPUVertexFormat_Uint32, 0}}, 0, true}, {sizeof(Vec3), {{WGPUVertexFormat_Float32x3, 0}}, 1}},
        .topology = topologies[std::to_underlying(kind.topology)],
        .cull = kind.double_sided ? WGPUCullMode_None : WGPUCullMode_Back,
        .depth = SceneTargets::depth_format,
        .depth_write = true};
    if (!with_material) return description;

    description.groups.push_back(material_layout());
    description.constants = {{"masked", kind.alpha == AlphaMode::mask}, {"textured", kind.textured}};
    description.vertex = kind.animated ? "animated_vertex" : "vertex";
    description.fragment = "cut_out";
    description.streams.push_back({sizeof(Vertex),
                                   {{WGPUVertexFormat_Float32x3, offsetof(Vertex, normal)},
                                    {WGPUVertexFormat_Float32x2, offsetof(Vertex, uv)},
                                    {WGPUVertexFormat_Float32x4, offsetof(Vertex, tangent)},
                                    {WGPUVertexFormat_Float32x2, offsetof(Vertex, uv1)},
                                    {WGPUVertexFormat_Unorm16x4, offsetof(Vertex, colour)}},
                                   2});
    return description;
}

gpu::PipelineDescription describe_shaded(const MeshKind& kind, bool blended) {
    using enum gpu::Slot;
    gpu::PipelineDescription description = describe_mesh(kind, true);
    description.groups.push_back(
        {uniform, storage, storage, uniform, cube, texture, sampler, uniform, depth, comparison_sampler, depth});
    description.fragment = "lit";
    description.colour = SceneTargets::colour_format;
    description.blend = blended ? gpu::Blend::over : gpu::Blend::none;
    description.depth_write = !blended;
    description.constants["blended"] = blended;
    return description;
}

MeshPipelines request_pipelines(gpu::Device& device, const MeshKind& kind, const std::string& shader, bool general) {
    const auto request = [&](gpu::PipelineDescription description, const char* constant = nullptr) {
        if (general) {
            description.vertex = "general_vertex";
            description.constants["general_pipeline"] = true;
        }
        if (constant) description.constants[constant] = true;
        return &device.request_pipeline(description);
    };
    const auto request_shaded = [&](bool blended) -> ShadedPipelines {
        gpu::PipelineDescription description = describe_shaded(kind, blended);
        description.shaders.back() = shader;
        const gpu::Pipeline* forward = request(description);
        if (general) return {forward, forward, forward};
        return {request(description, "simple_shading"), forward, request(description, "clustered")};
    };
    MeshPipelines pipelines;
    const bool opaque = kind.alpha != AlphaMode::blend;
    if (opaque) pipelines.opaque = request_shaded(false);
    if (!opaque || kind.translucent) pipelines.blended = request_shaded(true);
    if (opaque && kind.topology == Topology::triangles) {
        gpu::PipelineDescription description = describe_mesh(kind, kind.alpha == AlphaMode::mask);
        pipelines.depth = request(description);
        description.depth = shadow_format;
        pipelines.shadow = request(description, "casting_shadow");
    }
    return pipelines;
}

bool is_ready(const gpu::Pipeline* pipeline) { return !pipeline || pipeline->valid(); }

bool is_ready(const ShadedPipelines& all) {
    return is_ready(all.simple) && is_ready(all.lit_forward) && is_ready(all.forward_plus);
}

bool has_failed(const ShadedPipelines& all) {
    return std::ranges::any_of(std::array{all.simple, all.lit_forward, all.forward_plus},
                               [](const gpu::Pipeline* one) { return !is_ready(one) && !one->pending(); });
}

}  // namespace

const gpu::GroupLayout& material_layout() {
    using enum gpu::Slot;
    static const gpu::GroupLayout layout{uniform, texture, sampler, texture, sampler, texture,
                                         sampler, texture, sampler, texture, sampler};
    return layout;
}

MeshKind MeshKind::of(const ModelData& model, const PrimitiveData& primitive) {
    const MaterialData& material = model.material_of(primitive);
    return {primitive.topology, material.alpha_mode, material.double_sided,
            std::ranges::any_of(material.textures(), [](auto* texture) { return !!*texture; })};
}

GeneralMeshPipelines::GeneralMeshPipelines(gpu::Device& device) {
    for (const Topology topology : {Topology::triangles, Topology::lines, Topology::points}) {
        const MeshKind widest{.topology = topology,
                              .alpha = AlphaMode::mask,
                              .double_sided = true,
                              .textured = true,
                              .translucent = true};
        by_topology[std::to_underlying(topology)] = request_pipelines(device, widest, plain_shader, true);
    }
}

const MeshPipelines& MeshKinds::request(const MeshKind& kind) {
    const auto [entry, is_new] = entries_.try_emplace(kind);
    if (is_new) entry->second.shown.rank = entries_.size();
    return entry->second.shown;
}

void MeshKinds::update(const ShaderFiles& files, bool wait) {
    // A shader's failure shows only after the first wait, and its placeholder then needs the second.
    for (int round = 0; round < (wait ? 2 : 1); ++round) {
        for (auto& [kind, entry] : entries_) compile(kind, entry, files);
        if (wait) device_.wait_for_pipelines();
    }
    for (auto& [kind, entry] : entries_) choose(kind, entry);
}

void MeshKinds::compile(const MeshKind& kind, Entry& entry, const ShaderFiles& files) {
    if (!entry.requested && (kind.shader.empty() || device_.shaders().contains(kind.shader))) {
        entry.own = request_pipelines(device_, kind, kind.shader.empty() ? plain_shader : kind.shader, false);
        entry.requested = true;
    }
    if (entry.has_placeholder || kind.shader.empty()) return;
    if (entry.requested ? has_failed(entry.own.opaque) || has_failed(entry.own.blended) : !files.pending(kind.shader)) {
        entry.placeholder = request_pipelines(device_, kind, broken_shader, false);
        entry.has_placeholder = true;
    }
}

// Depth and colour change over together, since only the same vertex code is sure to give both the same depths. So do
// the ways to shade, or a change of level would take a material's own shader away again.
void MeshKinds::choose(const MeshKind& kind, Entry& entry) {
    const auto best = [&](auto is_usable) -> const MeshPipelines& {
        if (entry.requested && is_usable(entry.own)) return entry.own;
        if (entry.has_placeholder && is_usable(entry.placeholder)) return entry.placeholder;
        return device_.resident<GeneralMeshPipelines>().by_topology[std::to_underlying(kind.topology)];
    };
    if (kind.alpha != AlphaMode::blend) {
        const MeshPipelines& chosen = best([](const MeshPipelines& all) {
            return is_ready(all.opaque) && is_ready(all.depth) && is_ready(all.shadow);
        });
        entry.shown.opaque = chosen.opaque;
        entry.shown.depth = chosen.depth;
        entry.shown.shadow = chosen.shadow;
    }
    if (kind.alpha == AlphaMode::blend || kind.translucent)
        entry.shown.blended = best([](const MeshPipelines& all) { return is_ready(all.blended); }).blended;
}

}  // namespace tactus::render
