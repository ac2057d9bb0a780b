#include <list>

#include <tactus/gpu/detail/driver.hpp>
#include <tactus/gpu/detail/pipeline_build.hpp>

namespace tactus::gpu {
namespace {

void create_module(WGPUDevice device, const std::shared_ptr<ShaderModule>& module) {
    const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, to_wgpu(module->text.code)};
    const WGPUShaderModuleDescriptor descriptor{&source.chain, to_wgpu(module->name)};
    const auto create = [&] { module->handle = ShaderModuleHandle(wgpuDeviceCreateShaderModule(device, &descriptor)); };
    driver::validate(device, create, [module](std::string_view error) {
        if (!error.empty()) {
            // What a file lacks, or defines a second time, shows up in another.
            const std::string located = module->text.locate(error);
            const std::string& name = module->name;
            module->error = located.starts_with(name) ? located : text("{} (in compiling {})", located, name);
        }
        module->checked = true;
    });
}

void describe_render_pipeline(const PipelineDescription& description, WGPUShaderModule module,
                              WGPUPipelineLayout layout, std::span<const WGPUConstantEntry> constants,
                              FunctionRef<void(const WGPURenderPipelineDescriptor&)> receiver) {
    std::list<std::vector<WGPUVertexAttribute>> attributes;
    std::vector<WGPUVertexBufferLayout> buffers;
    for (const VertexStream& stream : description.streams) {
        std::vector<WGPUVertexAttribute>& list = attributes.emplace_back();
        std::uint32_t location = stream.first_location;
        for (const auto& [format, offset] : stream.formats_and_offsets) list.push_back({format, offset, location++});
        WGPUVertexBufferLayout& buffer =
            buffers.emplace_back(WGPUVertexBufferLayout{.attributeCount = list.size(), .attributes = list.data()});
        buffer.arrayStride = stream.stride;
        buffer.stepMode = stream.per_instance ? WGPUVertexStepMode_Instance : WGPUVertexStepMode_Vertex;
    }

    const WGPUBlendFactor behind =
        description.blend == Blend::over ? WGPUBlendFactor_OneMinusSrcAlpha : WGPUBlendFactor_One;
    const WGPUBlendState blend{{WGPUBlendOperation_Add, WGPUBlendFactor_One, behind},
                               {WGPUBlendOperation_Add, WGPUBlendFactor_Zero, behind}};
    std::vector<WGPUColorTargetState> targets;
    const auto add_target = [&](WGPUTextureFormat format) {
        targets.push_back({.format = format,
                           .blend = description.blend == Blend::none ? nullptr : &blend,
                           .writeMask = WGPUColorWriteMask_All});
    };
    if (description.colour != WGPUTextureFormat_Undefined) add_target(description.colour);
    for (const WGPUTextureFormat format : description.more_colours) add_target(format);
    const WGPUFragmentState fragment{.module = module,
                                     .entryPoint = to_wgpu(description.fragment),
                                     .constantCount = constants.size(),
                                     .constants = constants.data(),
                                     .targetCount = targets.size(),
                                     .targets = targets.data()};
    const WGPUStencilFaceState no_stencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                          WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    const WGPUDepthStencilState depth{
        .format = description.depth,
        .depthWriteEnabled = description.depth_write ? WGPUOptionalBool_True : WGPUOptionalBool_False,
        .depthCompare = description.depth_compare,
        .stencilFront = no_stencil,
        .stencilBack = no_stencil,
        .depthBiasSlopeScale = description.depth_slope_bias};
    const WGPURenderPipelineDescriptor descriptor{
        .label = to_wgpu(description.shaders.back()),
        .layout = layout,
        .vertex = {nullptr, module, to_wgpu(description.vertex), constants.size(), constants.data(), buffers.size(),
                   buffers.data()},
        .primitive = {.topology = description.topology, .frontFace = WGPUFrontFace_CCW, .cullMode = description.cull},
        .depthStencil = description.depth == WGPUTextureFormat_Undefined ? nullptr : &depth,
        .multisample = {.count = 1, .mask = ~0U},
        .fragment = description.fragment.empty() ? nullptr : &fragment};
    receiver(descriptor);
}

RenderPipelineHandle create_pipeline(WGPUDevice device, const WGPURenderPipelineDescriptor& descriptor) {
    return RenderPipelineHandle(wgpuDeviceCreateRenderPipeline(device, &descriptor));
}

ComputePipelineHandle create_pipeline(WGPUDevice device, const WGPUComputePipelineDescriptor& descriptor) {
    return ComputePipelineHandle(wgpuDeviceCreateComputePipeline(device, &descriptor));
}

}  // namespace

void compile_pipeline(WGPUDevice device, const std::shared_ptr<PipelineBuild>& build, [[maybe_unused]] bool at_once) {
    const auto finish = [build](std::string_view error) {
        build->error = error;
        build->state = PipelineBuild::State::done;
    };
    ShaderModule& module = *build->module;
    std::call_once(module.created, create_module, device, build->module);
    if (module.checked && !module.error.empty()) return finish({});

    const PipelineDescription& description = build->description;
    std::vector<WGPUConstantEntry> constants;
    constants.reserve(description.constants.size());
    for (const auto& [name, value] : description.constants) constants.push_back({nullptr, to_wgpu(name), value});
    const WGPUPipelineLayoutDescriptor groups{.bindGroupLayoutCount = build->groups.size(),
                                              .bindGroupLayouts = build->groups.data()};
    const auto create = [&](auto receiver) {
        const PipelineLayoutHandle layout(wgpuDeviceCreatePipelineLayout(device, &groups));
        if (description.compute.empty()) {
            return describe_render_pipeline(description, module.handle, layout, constants,
                                            [&](const auto& descriptor) { receiver(descriptor, build->render); });
        }
        const WGPUComputePipelineDescriptor descriptor{
            .label = to_wgpu(module.name),
            .layout = layout,
            .compute = {nullptr, module.handle, to_wgpu(description.compute), constants.size(), constants.data()}};
        receiver(descriptor, build->compute);
    };
#ifdef __EMSCRIPTEN__
    if (!at_once) {
        return create(
            [&](const auto& descriptor, auto& made) { driver::create_async(device, descriptor, made, finish); });
    }
    build->state = PipelineBuild::State::unchecked;
#endif
    const auto create_now = [&] {
        create([&](const auto& descriptor, auto& made) { made = create_pipeline(device, descriptor); });
    };
    driver::validate(device, create_now, finish);
}

}  // namespace tactus::gpu
