#include "bare.hpp"

#include <algorithm>
#include <cstring>
#include <list>

#include <wgpu.h>

#include <tactus/gpu/gpu.hpp>
#include <tactus/render/detail/gpu_scene.hpp>
#include <tactus/render/detail/uniforms.hpp>
#include <tactus/render/scene_targets.hpp>

namespace tactus::bench {
namespace {

using namespace gpu;

RenderPipelineHandle make_bare_pipeline(WGPUDevice device, const std::string& code,
                                        std::span<const WGPUBindGroupLayout> groups) {
    const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, to_wgpu(code)};
    const WGPUShaderModuleDescriptor module_descriptor{&source.chain};
    const ShaderModuleHandle module(wgpuDeviceCreateShaderModule(device, &module_descriptor));
    const std::array<WGPUVertexAttribute, 5> attributes{
        {{WGPUVertexFormat_Uint32, 0, 0},
         {WGPUVertexFormat_Float32x3, 0, 1},
         {WGPUVertexFormat_Uint32x2, offsetof(render::PackedVertex, normal), 2},
         {WGPUVertexFormat_Float32x4, offsetof(render::PackedVertex, uv), 3},
         {WGPUVertexFormat_Unorm8x4, offsetof(render::PackedVertex, colour), 4}}};
    const std::array<WGPUVertexBufferLayout, 3> streams{
        {{WGPUVertexStepMode_Instance, 0, 1, attributes.data()},
         {WGPUVertexStepMode_Vertex, sizeof(Vec3), 1, &attributes[1]},
         {WGPUVertexStepMode_Vertex, sizeof(render::PackedVertex), 3, &attributes[2]}}};
    const WGPUConstantEntry untextured{nullptr, to_wgpu("textured"), 0};
    const WGPUColorTargetState target{.format = render::surface_format, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{nullptr, module, to_wgpu("opaque_surface"), 1, &untextured, 1, &target};
    const WGPUDepthStencilState depth{.format = SceneTargets::depth_format,
                                      .depthWriteEnabled = WGPUOptionalBool_True,
                                      .depthCompare = WGPUCompareFunction_GreaterEqual};
    const WGPUPipelineLayoutDescriptor all_groups{.bindGroupLayoutCount = groups.size(),
                                                  .bindGroupLayouts = groups.data()};
    const PipelineLayoutHandle layout(wgpuDeviceCreatePipelineLayout(device, &all_groups));
    const WGPURenderPipelineDescriptor descriptor{
        .layout = layout,
        .vertex = {nullptr, module, to_wgpu("vertex"), 1, &untextured, streams.size(), streams.data()},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                      .frontFace = WGPUFrontFace_CCW,
                      .cullMode = WGPUCullMode_Back},
        .depthStencil = &depth,
        .multisample = {.count = 1, .mask = ~0U},
        .fragment = &fragment};
    return RenderPipelineHandle(wgpuDeviceCreateRenderPipeline(device, &descriptor));
}

BindGroupHandle make_bare_group(WGPUDevice device, WGPUBindGroupLayout layout,
                                std::initializer_list<gpu::Binding> bindings) {
    std::vector<WGPUBindGroupEntry> entries;
    for (const gpu::Binding& binding : bindings) {
        const auto slot = static_cast<std::uint32_t>(entries.size());
        entries.push_back({nullptr, slot, binding.range.buffer, 0, binding.range.size, binding.sampler, binding.view});
    }
    const WGPUBindGroupDescriptor descriptor{.layout = layout, .entryCount = entries.size(), .entries = entries.data()};
    return BindGroupHandle(wgpuDeviceCreateBindGroup(device, &descriptor));
}

/// The median GPU time of one pass that `record` fills.
double time_bare_pass(Device& device, Extent size, int frames, FunctionRef<void(WGPURenderPassEncoder)> record) {
    const Texture colour = device.texture("colour", {size, render::surface_format});
    const Texture depth = device.texture("depth", {size, SceneTargets::depth_format});
    const WGPUQuerySetDescriptor two{.type = WGPUQueryType_Timestamp, .count = 2};
    const QuerySetHandle queries(wgpuDeviceCreateQuerySet(device.handle(), &two));
    const Buffer resolved = device.buffer("resolved", WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc, 16);
    const Buffer readable = device.buffer("readable", WGPUBufferUsage_MapRead, 16 * static_cast<std::uint64_t>(frames));
    for (int frame = 0; frame < frames; ++frame) {
        const WGPURenderPassColorAttachment colour_attachment{.view = colour.view,
                                                              .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                              .loadOp = WGPULoadOp_Clear,
                                                              .storeOp = WGPUStoreOp_Store};
        const WGPURenderPassDepthStencilAttachment depth_attachment{depth.view, WGPULoadOp_Clear, WGPUStoreOp_Store};
        const WGPURenderPassTimestampWrites writes{queries, 0, 1};
        const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = 1,
                                                  .colorAttachments = &colour_attachment,
                                                  .depthStencilAttachment = &depth_attachment,
                                                  .timestampWrites = &writes};
        const CommandEncoderHandle encoder(wgpuDeviceCreateCommandEncoder(device.handle(), nullptr));
        {
            const RenderPassEncoderHandle pass(wgpuCommandEncoderBeginRenderPass(encoder, &descriptor));
            record(pass);
            wgpuRenderPassEncoderEnd(pass);
        }
        wgpuCommandEncoderResolveQuerySet(encoder, queries, 0, 2, resolved.handle, 0);
        wgpuCommandEncoderCopyBufferToBuffer(encoder, resolved.handle, 0, readable.handle,
                                             16 * static_cast<std::uint64_t>(frame), 16);
        const CommandBufferHandle commands(wgpuCommandEncoderFinish(encoder, nullptr));
        WGPUCommandBuffer raw = commands;
        wgpuQueueSubmit(device.queue(), 1, &raw);
    }
    wgpuBufferMapAsync(readable.handle, WGPUMapMode_Read, 0, readable.size, {.callback = [](auto...) {}});
    wgpuDevicePoll(device.handle(), true, nullptr);
    const auto* ticks =
        static_cast<const std::uint64_t*>(wgpuBufferGetConstMappedRange(readable.handle, 0, readable.size));
    std::vector<std::uint64_t> times(frames);
    for (std::size_t frame = 0; frame < times.size(); ++frame) times[frame] = ticks[2 * frame + 1] - ticks[2 * frame];
    std::ranges::sort(times);
    return static_cast<double>(times[times.size() / 2]) * wgpuQueueGetTimestampPeriod(device.queue()) * 1e-6;
}

}  // namespace

BareResult draw_cubes_bare(World& world, int frames) {
    Device& device = world.resource<Gpu>().device();
    const Extent size = world.resource<Gpu>().size();
    const Entity camera = active_camera(world);
    const std::array suns{Sun{.direction = glm::normalize(Sun{}.direction)}};
    const RenderView view{
        .camera = Viewpoint::of(world.get<Camera>(camera), world.get<Pose>(camera), world.get<Camera>(camera).aspect),
        .suns = suns};
    const PrimitiveData cube = make_shape(shapes::cube)->primitives[0];

    std::vector<Affine> poses;
    std::vector<std::array<std::uint32_t, 2>> visible;
    world.each([&](const Pose& pose, With<Model>) {
        if (!reaches_inside(view.camera.planes(), {pose.position(), cube.radius * render::largest_scale(pose)})) return;
        visible.push_back({static_cast<std::uint32_t>(poses.size()), 0});
        poses.push_back(pose);
    });

    std::list<Buffer> buffers;
    const auto filled = [&](WGPUBufferUsage usage, const auto& elements) -> const Buffer& {
        const auto bytes = std::as_bytes(std::span(elements));
        const Buffer& buffer = buffers.emplace_back(device.buffer("bare", usage, bytes.size()));
        wgpuQueueWriteBuffer(device.queue(), buffer.handle, 0, bytes.data(), bytes.size());
        return buffer;
    };
    const auto uniform = [&](const auto& value) -> const Buffer& {
        return filled(WGPUBufferUsage_Uniform, std::array{value});
    };
    const Buffer zeros = device.buffer("zeros", WGPUBufferUsage_Storage | WGPUBufferUsage_Vertex, 2U << 20);
    const Texture flat = device.texture("flat", {{32, 32}, WGPUTextureFormat_RGBA16Float});
    WGPUSampler smooth = device.sampler();
    constexpr std::uint32_t two_ones = 0x3c003c00;
    const std::vector<render::InstanceData> instance_data(poses.size(), {0, {two_ones, two_ones, 0, 0xffff0000}});
    const std::array<float, 256> white{1, 1, 1, 1, 0, 0, 0, 0, 0, 0.5F, 1, 1};

    const std::array<std::string, 4> files{"tactus/mesh.wgsl", "tactus/plain_vertices.wgsl", "tactus/plain_holes.wgsl",
                                           "tactus/plain.wgsl"};
    const auto& layouts =
        device.resident<render::GeneralMeshPipelines>().request(Topology::triangles, false).opaque->groups;
    device.wait_for_pipelines();
    const RenderPipelineHandle pipeline =
        make_bare_pipeline(device.handle(), device.shaders().compose(files)->code, layouts);
    const auto group = [&](std::uint32_t index, std::initializer_list<gpu::Binding> bindings) {
        return make_bare_group(device.handle(), layouts[index], bindings);
    };
    constexpr WGPUBufferUsage storage = WGPUBufferUsage_Storage;
    const std::array groups{group(0, {uniform(render::ViewBlock(view.camera, size, 0)),
                                      uniform(render::AtmosphereBlock(view, view.camera.eye))}),
                            group(1, {filled(storage, poses), filled(storage, instance_data),
                                      filled(storage, std::array{render::ModelTable::Part{}}), filled(storage, visible),
                                      zeros, zeros, zeros, zeros}),
                            group(2, {uniform(white), flat, smooth, flat, smooth, flat, smooth, flat, smooth, flat,
                                      smooth, flat, smooth, flat, smooth, flat, smooth, flat, smooth})};
    std::vector<Vec3> positions;
    std::vector<render::PackedVertex> packed;
    for (const Vertex& vertex : cube.vertices) {
        positions.push_back(vertex.position);
        packed.emplace_back(vertex);
    }
    const Buffer& position_buffer = filled(WGPUBufferUsage_Vertex, positions);
    const Buffer& vertices = filled(WGPUBufferUsage_Vertex, packed);
    const Buffer& indices = filled(WGPUBufferUsage_Index, cube.indices);

    const std::uint32_t index_count = cube.levels[0].index_count;
    const double pass_ms = time_bare_pass(device, size, frames, [&](WGPURenderPassEncoder pass) {
        wgpuRenderPassEncoderSetPipeline(pass, pipeline);
        for (std::uint32_t index = 0; index < groups.size(); ++index)
            wgpuRenderPassEncoderSetBindGroup(pass, index, groups[index], 0, nullptr);
        wgpuRenderPassEncoderSetVertexBuffer(pass, 0, zeros.handle, 0, WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderSetVertexBuffer(pass, 1, position_buffer.handle, 0, WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderSetVertexBuffer(pass, 2, vertices.handle, 0, WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderSetIndexBuffer(pass, indices.handle, WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderDrawIndexed(pass, index_count, static_cast<std::uint32_t>(poses.size()), 0, 0, 0);
    });
    return {pass_ms, poses.size() * index_count / 3};
}

}  // namespace tactus::bench
