#include <cstddef>

#include <tactus/render/detail/mesh_pipelines.hpp>
#include <tactus/render/scene_targets.hpp>

namespace tactus::render {
namespace {

constexpr const char* plain_shader = "tactus/plain.wgsl";
constexpr const char* broken_shader = "tactus/broken.wgsl";

gpu::PipelineDescription describe_mesh(const MeshPipelines::Kind& kind, bool with_material) {
    using enum gpu::Slot;
    constexpr std::array topologies{WGPUPrimitiveTopology_TriangleList, WGPUPrimitiveTopology_LineList,
                                    WGPUPrimitiveTopology_PointList};
    gpu::PipelineDescription description{
        .shaders = {"tactus/mesh.wgsl", plain_shader},
        .groups = {{uniform, uniform}, {storage, storage, storage, storage}},
        .vertex = kind.animated ? "animated_position_only" : "position_only",
        .fragment = "",
        .streams = {{0, {{WGPUVertexFormat_Uint32, 0}}, 0, true}, {sizeof(Vec3), {{WGPUVertexFormat_Float32x3, 0}}, 1}},
        .topology = topologies[std::to_underlying(kind.topology)],
        .cull = kind.double_sided ? WGPUCullMode_None : WGPUCullMode_Back,
        .depth = SceneTargets::depth_format,
        .depth_write = true};
    if (kind.animated) description.groups[1].insert(description.groups[1].end(), {storage, storage});
    if (!with_material) return description;

    description.groups.push_back(
        {uniform, texture, sampler, texture, sampler, texture, sampler, texture, sampler, texture, sampler});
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

const gpu::Pipeline* shaded_pipeline(gpu::Device& device, const MeshPipelines::Kind& kind, Shading shading,
                                     bool blended) {
    using enum gpu::Slot;
    gpu::PipelineDescription description = describe_mesh(kind, true);
    description.colour = SceneTargets::colour_format;
    description.blend = blended ? gpu::Blend::over : gpu::Blend::none;
    description.depth_write = !blended;
    description.constants["blended"] = blended;
    description.constants["clustered"] = shading == Shading::forward_plus;
    description.fragment = shading == Shading::unlit ? "unlit" : "lit";
    if (shading != Shading::unlit) {
        description.groups.push_back(
            {uniform, storage, storage, uniform, cube, texture, sampler, uniform, depth, comparison_sampler});
    }
    if (!kind.shader.empty()) {
        description.shaders.back() = kind.shader;
        const gpu::Pipeline* own = device.shaders().contains(kind.shader) ? &device.pipeline(description) : nullptr;
        if (own && own->valid()) return own;
        description.shaders.back() = broken_shader;
    }
    return &device.pipeline(description);
}

}  // namespace

MeshPipelines MeshPipelines::make(gpu::Device& device, const Kind& kind) {
    MeshPipelines pipelines;
    const bool opaque = kind.alpha != AlphaMode::blend;
    for (const Shading shading : {Shading::unlit, Shading::lit_forward, Shading::forward_plus}) {
        const auto index = std::to_underlying(shading);
        if (opaque) pipelines.opaque[index] = shaded_pipeline(device, kind, shading, false);
        if (!opaque || kind.translucent) pipelines.blended[index] = shaded_pipeline(device, kind, shading, true);
    }
    if (opaque && kind.topology == Topology::triangles) {
        gpu::PipelineDescription description = describe_mesh(kind, kind.alpha == AlphaMode::mask);
        pipelines.depth = &device.pipeline(description);
        description.depth = shadow_format;
        description.constants["casting_shadow"] = true;
        pipelines.shadow = &device.pipeline(description);
    }
    return pipelines;
}

}  // namespace tactus::render
