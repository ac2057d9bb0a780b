#include <algorithm>
#include <memory>

#include <tactus/gpu/detail/driver.hpp>
#include <tactus/gpu/detail/pipeline_cache.hpp>

namespace tactus::gpu {
namespace {

WGPUBindGroupLayoutEntry layout_entry(Slot slot, std::uint32_t binding) {
    WGPUBindGroupLayoutEntry entry{
        .binding = binding, .visibility = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment | WGPUShaderStage_Compute};
    const auto texture = [&](WGPUTextureSampleType type, WGPUTextureViewDimension dimension) {
        entry.texture = {.sampleType = type, .viewDimension = dimension};
    };
    const auto output = [&](WGPUTextureViewDimension dimension,
                            WGPUTextureFormat format = WGPUTextureFormat_RGBA16Float) {
        entry.visibility = WGPUShaderStage_Compute;
        entry.storageTexture = {nullptr, WGPUStorageTextureAccess_WriteOnly, format, dimension};
    };
    switch (slot) {
        case Slot::uniform: entry.buffer.type = WGPUBufferBindingType_Uniform; break;
        case Slot::storage: entry.buffer.type = WGPUBufferBindingType_ReadOnlyStorage; break;
        case Slot::writable_storage:
            entry.visibility = WGPUShaderStage_Compute;
            entry.buffer.type = WGPUBufferBindingType_Storage;
            break;
        case Slot::texture: texture(WGPUTextureSampleType_Float, WGPUTextureViewDimension_2D); break;
        case Slot::cube: texture(WGPUTextureSampleType_Float, WGPUTextureViewDimension_Cube); break;
        case Slot::depth: texture(WGPUTextureSampleType_Depth, WGPUTextureViewDimension_2D); break;
        case Slot::sampler: entry.sampler.type = WGPUSamplerBindingType_Filtering; break;
        case Slot::comparison_sampler: entry.sampler.type = WGPUSamplerBindingType_Comparison; break;
        case Slot::output: output(WGPUTextureViewDimension_2D); break;
        case Slot::output_8_bit: output(WGPUTextureViewDimension_2D, WGPUTextureFormat_RGBA8Unorm); break;
        case Slot::output_array: output(WGPUTextureViewDimension_2DArray); break;
    }
    return entry;
}

RenderPipelineHandle create_render_pipeline(WGPUDevice device, const PipelineDescription& description,
                                            WGPUShaderModule module, WGPUPipelineLayout layout,
                                            std::span<const WGPUConstantEntry> constants) {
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
    const WGPUColorTargetState target{.format = description.colour,
                                      .blend = description.blend == Blend::none ? nullptr : &blend,
                                      .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{.module = module,
                                     .entryPoint = to_wgpu(description.fragment),
                                     .constantCount = constants.size(),
                                     .constants = constants.data(),
                                     .targetCount = description.colour == WGPUTextureFormat_Undefined ? 0U : 1U,
                                     .targets = &target};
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
    return RenderPipelineHandle(wgpuDeviceCreateRenderPipeline(device, &descriptor));
}

}  // namespace

const Pipeline& PipelineCache::get(const PipelineDescription& description) {
    if (description.shaders.empty()) misuse("a pipeline needs at least one shader");
    refresh();
    const auto known = std::ranges::find(entries_, description, &Entry::description);
    if (known != entries_.end()) return known->pipeline;

    const auto [module, is_new] = modules_.try_emplace(description.shaders);
    if (is_new) compile(module->first, module->second);
    Entry& entry = entries_.emplace_back(description);
    for (const GroupLayout& group : description.groups) entry.pipeline.groups.push_back(layout(group));
    build(entry, module->second.handle);
    return entry.pipeline;
}

void PipelineCache::refresh() {
    if (std::exchange(revision_, shaders_.revision()) == shaders_.revision()) return;
    reported_.clear();
    for (auto& [names, module] : modules_) {
        if (!compile(names, module)) continue;
        for (Entry& entry : entries_) {
            if (entry.description.shaders == names) build(entry, module.handle);
        }
    }
}

bool PipelineCache::compile(const std::vector<std::string>& names, Module& module) {
    const Result<ShaderText> shader = shaders_.compose(names);
    const std::string& code = shader ? shader->code : shader.error().message;
    if (code == module.code) return false;
    module = {code};
    if (!shader) {
        report(shader.error().message);
        return true;
    }
    const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, to_wgpu(code)};
    const WGPUShaderModuleDescriptor descriptor{&source.chain, to_wgpu(names.back())};
    const auto create = [&] { module.handle = ShaderModuleHandle(wgpuDeviceCreateShaderModule(device_, &descriptor)); };
    driver::validate(device_, create, [this, &module, &names, text_of_shader = *shader](std::string_view error) {
        module.handle = {};
        // What a file lacks, or defines a second time, shows up in another.
        const std::string located = text_of_shader.locate(error);
        report(located.starts_with(names.back()) ? located : text("{} (in compiling {})", located, names.back()));
    });
    return true;
}

void PipelineCache::build(Entry& entry, WGPUShaderModule module) {
    if (!module) return;
    const PipelineDescription& description = entry.description;
    std::vector<WGPUConstantEntry> constants;
    constants.reserve(description.constants.size());
    for (const auto& [name, value] : description.constants) constants.push_back({nullptr, to_wgpu(name), value});

    // The new one is used until it is known to have failed, which a browser says some frames later.
    const auto last_good = std::make_shared<Pipeline>(std::exchange(entry.pipeline, {.groups = entry.pipeline.groups}));
    Pipeline& built = entry.pipeline;
    const auto create = [&] {
        const WGPUPipelineLayoutDescriptor groups{.bindGroupLayoutCount = built.groups.size(),
                                                  .bindGroupLayouts = built.groups.data()};
        const PipelineLayoutHandle layout(wgpuDeviceCreatePipelineLayout(device_, &groups));
        if (description.compute.empty()) {
            built.render = create_render_pipeline(device_, description, module, layout, constants);
            return;
        }
        const WGPUComputePipelineDescriptor descriptor{
            .label = to_wgpu(description.shaders.back()),
            .layout = layout,
            .compute = {nullptr, module, to_wgpu(description.compute), constants.size(), constants.data()}};
        built.compute = ComputePipelineHandle(wgpuDeviceCreateComputePipeline(device_, &descriptor));
    };
    driver::validate(device_, create, [this, &entry, last_good](std::string_view error) {
        entry.pipeline = std::move(*last_good);
        // A shader's own error has been reported already.
        const std::vector<std::string>& names = entry.description.shaders;
        if (modules_.at(names).handle) report(text("{}: {}", names.back(), error));
    });
    ++compiled_;
}

WGPUBindGroupLayout PipelineCache::layout(const GroupLayout& slots) {
    BindGroupLayoutHandle& layout = layouts_[slots];
    if (!layout) {
        std::vector<WGPUBindGroupLayoutEntry> entries;
        entries.reserve(slots.size());
        for (const Slot slot : slots) entries.push_back(layout_entry(slot, static_cast<std::uint32_t>(entries.size())));
        const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = entries.size(), .entries = entries.data()};
        layout = BindGroupLayoutHandle(wgpuDeviceCreateBindGroupLayout(device_, &descriptor));
    }
    return layout;
}

// One mistake breaks every variant of a shader, and is worth one message.
void PipelineCache::report(const std::string& message) {
    if (std::ranges::contains(reported_, message)) return;
    reported_.push_back(message);
    log_.write(Severity::error, message);
}

}  // namespace tactus::gpu
