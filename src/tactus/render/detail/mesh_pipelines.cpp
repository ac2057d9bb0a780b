#include <algorithm>
#include <cstddef>

#include <tactus/render/detail/mesh_pipelines.hpp>
#include <tactus/render/detail/packed_vertex.hpp>
#include <tactus/render/scene_targets.hpp>

namespace tactus::render {
namespace {

constexpr const char* plain_shader = "tactus/plain.wgsl";
constexpr const char* plain_vertices = "tactus/plain_vertices.wgsl";
constexpr const char* plain_holes = "tactus/plain_holes.wgsl";
constexpr const char* broken_shader = "tactus/broken.wgsl";

gpu::PipelineDescription describe_mesh(const MeshKind& kind, bool with_material) {
    using enum gpu::Slot;
    constexpr std::array topologies{WGPUPrimitiveTopology_TriangleList, WGPUPrimitiveTopology_LineList,
                                    WGPUPrimitiveTopology_PointList};
    gpu::GroupLayout scene(8, vertex_storage);
    scene[0] = storage;  // Fragments read a shader's parameters from among the poses.
    gpu::PipelineDescription description{
        .shaders = {"tactus/mesh.wgsl", plain_vertices, plain_holes, plain_shader},
        .groups = {{uniform, uniform}, scene},
        .constants = {{"always_animated", kind.animated}},
        .vertex = "position_only",
        .fragment = "",
        .streams = {{0, {{WGPUVertexFormat_Uint32, 0}}, 0, true}, {sizeof(Vec3), {{WGPUVertexFormat_Float32x3, 0}}, 1}},
        .topology = topologies[std::to_underlying(kind.topology)],
        .cull = kind.double_sided ? WGPUCullMode_None : WGPUCullMode_Back,
        .depth = SceneTargets::depth_format,
        .depth_write = true};
    if (!with_material) return description;

    description.groups.push_back(material_layout());
    description.constants = {{"always_animated", kind.animated},
                             {"masked", kind.masked},
                             {"with_layers", kind.layered},
                             {"textured", kind.textured},
                             {"colour_texture_alone", kind.colour_texture_alone},
                             {"showing_camera", kind.showing_camera}};
    description.vertex = "vertex";
    description.streams.push_back({sizeof(PackedVertex),
                                   {{WGPUVertexFormat_Uint32x2, offsetof(PackedVertex, normal)},
                                    {WGPUVertexFormat_Float32x4, offsetof(PackedVertex, uv)},
                                    {WGPUVertexFormat_Unorm8x4, offsetof(PackedVertex, colour)}},
                                   2});
    return description;
}

struct PipelineRequests {
    gpu::Device& device;
    const MeshKind& kind;
    const std::string& shader;
    bool general, with_motion;

    const gpu::Pipeline* request(gpu::PipelineDescription description, const char* constant = nullptr) const {
        if (general) description.constants["general_pipeline"] = true;
        if (constant) description.constants[constant] = true;
        return &device.request_pipeline(description);
    }

    gpu::PipelineDescription describe_shaded(bool with_shader = true) const {
        gpu::PipelineDescription description = describe_mesh(kind, true);
        if (!with_shader) return description;
        description.shaders.back() = shader;
        if (shader == kind.shader) description.shaders = {description.shaders.front(), defaults_for(shader), shader};
        return description;
    }

    const gpu::Pipeline* coats() const {
        gpu::PipelineDescription description = describe_shaded();
        description.fragment = "opaque_coats";
        description.colour = surface_format;
        description.depth_write = false;
        return request(description);
    }

    void add_opaque(MeshPipelines& pipelines) const {
        gpu::PipelineDescription description = describe_shaded();
        description.fragment = "opaque_surface";
        description.colour = surface_format;
        pipelines.opaque = request(description);
        pipelines.simple = general ? pipelines.opaque : request(description, "simple_shading");
        if (!with_motion) return;
        description.vertex = "vertex_with_motion";
        description.fragment = "opaque_with_motion";
        description.more_colours = {motion_format};
        pipelines.opaque_with_motion = request(description, "with_motion");
    }

    void add_shadows(MeshPipelines& pipelines) const {
        gpu::PipelineDescription description = describe_mesh(kind, false);
        if (kind.masked || kind.hooks.any()) {
            description = describe_shaded(kind.hooks.any());
            description.vertex = "shadow_vertex";
            description.fragment = kind.masked || kind.hooks.cuts_holes ? "shadow_cut_out" : "";
        }
        if (kind.open) description.cull = WGPUCullMode_None;
        description.depth = shadow_format;
        pipelines.shadow = request(description, "casting_shadow");
        description.depth = precise_shadow_format;
        pipelines.precise_shadow = request(description, "casting_shadow");
    }

    ShadedPipelines blended() const {
        gpu::PipelineDescription description = describe_shaded();
        description.groups[0] = blending_layout();
        description.groups.push_back(lighting_layout(gpu::Slot::fragment_storage));
        description.fragment = "blended";
        description.colour = SceneTargets::colour_format;
        description.blend = gpu::Blend::over;
        description.depth_write = false;
        const gpu::Pipeline* forward = request(description);
        if (general) return {forward, forward, forward};
        return {request(description, "simple_shading"), forward, request(description, "clustered")};
    }

    MeshPipelines all() const {
        MeshPipelines pipelines;
        const bool opaque = !kind.blended;
        if (opaque) add_opaque(pipelines);
        if (!opaque || kind.translucent) pipelines.blended = blended();
        if (opaque && kind.topology == Topology::triangles) add_shadows(pipelines);
        if (opaque && kind.coated) pipelines.coats = coats();
        return pipelines;
    }
};

bool is_ready(const gpu::Pipeline* pipeline) { return !pipeline || pipeline->valid(); }

auto opaque_pipelines(const MeshPipelines& all) {
    return std::array{all.simple, all.opaque, all.opaque_with_motion, all.coats, all.shadow, all.precise_shadow};
}

auto blended_pipelines(const MeshPipelines& all) {
    return std::array{all.blended.simple, all.blended.lit_forward, all.blended.forward_plus};
}

bool has_failed(const MeshPipelines& all) {
    const auto failed = [](const gpu::Pipeline* one) { return !is_ready(one) && !one->pending(); };
    return std::ranges::any_of(opaque_pipelines(all), failed) || std::ranges::any_of(blended_pipelines(all), failed);
}

}  // namespace

const gpu::GroupLayout& material_layout() {
    using enum gpu::Slot;
    static const gpu::GroupLayout layout{uniform, texture, sampler, texture, sampler, texture, sampler,
                                         texture, sampler, texture, sampler, texture, sampler, texture,
                                         sampler, texture, sampler, texture, sampler};
    return layout;
}

const gpu::GroupLayout& blending_layout() {
    using enum gpu::Slot;
    static const gpu::GroupLayout layout{uniform, uniform, depth, fragment_writable_storage, fragment_writable_storage};
    return layout;
}

bool shows_both_sides(const MaterialData& material) {
    return material.double_sided && !(material.layers.transmission > 0 && material.layers.thickness > 0);
}

// The area vectors of a closed surface cancel, and its volume is positive if it faces outwards.
bool is_open(const PrimitiveData& primitive) {
    constexpr std::size_t most_indices_tested = 3072;
    if (primitive.levels.empty() || primitive.levels.back().index_count > most_indices_tested) return true;
    const std::span indices = primitive.level_indices(primitive.levels.size() - 1);
    Vec3 sum{0};
    float area = 0, volume = 0;
    for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
        const auto corner = [&](std::size_t at) { return primitive.vertices[indices[at]].position - primitive.centre; };
        const Vec3 normal = glm::cross(corner(first + 1) - corner(first), corner(first + 2) - corner(first));
        sum += normal;
        area += glm::length(normal);
        volume += glm::dot(normal, corner(first));
    }
    return !(volume > 0 && glm::length(sum) < 0.01F * area);
}

gpu::GroupLayout lighting_layout(gpu::Slot storage) {
    using Slot = gpu::Slot;
    return {Slot::uniform, Slot::cube,  Slot::sampler, Slot::uniform, storage,       storage,
            Slot::uniform, storage,     Slot::texture, Slot::uniform, Slot::uniform, Slot::comparison_sampler,
            Slot::depth,   Slot::depth, Slot::depth,   Slot::depth};
}

MeshKind MeshKind::of(const MaterialData& material, Topology topology) {
    const MaterialLayers& layers = material.layers;
    const bool glass = !material.unlit && layers.transmission > 0;
    const bool coated = !material.unlit && (layers.clear_coat > 0 || layers.sheen_colour != Vec3(0));
    const auto textures = std::ranges::count_if(material.textures(), [](auto* texture) { return !!*texture; });
    return {.topology = topology,
            .masked = material.alpha_mode == AlphaMode::mask,
            .blended = material.alpha_mode == AlphaMode::blend || glass,
            .double_sided = shows_both_sides(material),
            .textured = textures > 0,
            .colour_texture_alone =
                textures == 1 && material.base_colour_texture && material.base_colour_texture.uv_set == 0,
            .layered = glass || coated || layers.specular_texture || layers.specular_colour_texture,
            .coated = coated};
}

const MeshPipelines& GeneralMeshPipelines::request(Topology topology, bool with_motion) {
    MeshPipelines& pipelines = by_topology_[std::to_underlying(topology)];
    if (pipelines.opaque && (pipelines.opaque_with_motion || !with_motion)) return pipelines;
    const MeshKind widest{.topology = topology,
                          .masked = true,
                          .double_sided = true,
                          .textured = true,
                          .translucent = true,
                          .showing_camera = true};
    return pipelines = PipelineRequests{device_, widest, plain_shader, true, with_motion}.all();
}

void GeneralMeshPipelines::request_all(bool with_motion) {
    for (const Topology topology : {Topology::triangles, Topology::lines, Topology::points})
        request(topology, with_motion);
}

const MeshPipelines& MeshKinds::request(const MeshKind& kind) {
    const auto [entry, is_new] = entries_.try_emplace(kind);
    if (is_new) entry->second.shown.rank = entries_.size();
    return entry->second.shown;
}

void MeshKinds::update(const ShaderFiles& files, bool with_motion, bool wait) {
    if (with_motion && !with_motion_) {
        with_motion_ = true;
        for (auto& [kind, entry] : entries_) entry.requested = entry.has_placeholder = false;
    }
    // A shader's failure shows only after the first wait, and its placeholder then needs the second.
    for (int round = 0; round < (wait ? 2 : 1); ++round) {
        for (auto& [kind, entry] : entries_) compile(kind, entry, files);
        if (wait) device_.wait_for_pipelines();
    }
    for (auto& [kind, entry] : entries_) choose(kind, entry);
}

void MeshKinds::compile(const MeshKind& kind, Entry& entry, const ShaderFiles& files) {
    if (!entry.requested && (kind.shader.empty() || device_.shaders().contains(kind.shader))) {
        entry.own =
            PipelineRequests{device_, kind, kind.shader.empty() ? plain_shader : kind.shader, false, with_motion_}
                .all();
        entry.requested = true;
    }
    if (entry.has_placeholder || kind.shader.empty()) return;
    if (entry.requested ? has_failed(entry.own) : !files.pending(kind.shader)) {
        entry.placeholder = PipelineRequests{device_, kind, broken_shader, false, with_motion_}.all();
        entry.has_placeholder = true;
    }
}

// The ways to shade change over together, or a change of level would take a material's own shader away again.
void MeshKinds::choose(const MeshKind& kind, Entry& entry) {
    const auto best = [&](auto pipelines_of) -> const MeshPipelines& {
        if (entry.requested && std::ranges::all_of(pipelines_of(entry.own), is_ready)) return entry.own;
        if (entry.has_placeholder && std::ranges::all_of(pipelines_of(entry.placeholder), is_ready))
            return entry.placeholder;
        return device_.resident<GeneralMeshPipelines>().request(kind.topology, with_motion_);
    };
    MeshPipelines chosen = kind.blended ? MeshPipelines{} : best(opaque_pipelines);
    if (kind.blended || kind.translucent) chosen.blended = best(blended_pipelines).blended;
    chosen.rank = entry.shown.rank;
    entry.shown = chosen;
}

}  // namespace tactus::render
