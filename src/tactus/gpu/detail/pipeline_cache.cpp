#include <algorithm>
#include <ranges>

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
        case Slot::output_float: output(WGPUTextureViewDimension_2D, WGPUTextureFormat_R32Float); break;
        case Slot::output_integer: output(WGPUTextureViewDimension_2D, WGPUTextureFormat_RGBA32Uint); break;
        case Slot::unfiltered_texture:
            texture(WGPUTextureSampleType_UnfilterableFloat, WGPUTextureViewDimension_2D);
            break;
        case Slot::integer_texture: texture(WGPUTextureSampleType_Uint, WGPUTextureViewDimension_2D); break;
        case Slot::texture_array: texture(WGPUTextureSampleType_Float, WGPUTextureViewDimension_2DArray); break;
        case Slot::vertex_storage:
        case Slot::fragment_storage:
            entry.visibility = slot == Slot::vertex_storage ? WGPUShaderStage_Vertex : WGPUShaderStage_Fragment;
            entry.buffer.type = WGPUBufferBindingType_ReadOnlyStorage;
            break;
        case Slot::fragment_writable_storage:
            entry.visibility = WGPUShaderStage_Fragment;
            entry.buffer.type = WGPUBufferBindingType_Storage;
            break;
        case Slot::output_array: output(WGPUTextureViewDimension_2DArray); break;
    }
    return entry;
}

}  // namespace

const Pipeline& PipelineCache::request(const PipelineDescription& description) {
    if (description.shaders.empty()) misuse("a pipeline needs at least one shader");
    follow_sources();
    const auto known = std::ranges::find(entries_, description, &Entry::description);
    if (known != entries_.end()) return known->pipeline;

    const auto [source, is_new] = sources_.try_emplace(description.shaders);
    if (is_new) compose(source->first, source->second);
    Entry& entry = entries_.emplace_back(description);
    for (const GroupLayout& group : description.groups) entry.pipeline.groups.push_back(layout(group));
    start(entry, source->second.module);
    if (entry.build) entry.pipeline.compiler = this;
    return entry.pipeline;
}

void PipelineCache::wait(const Pipeline& pipeline) {
    const auto entry = std::ranges::find(building_, &pipeline, [](const Entry* each) { return &each->pipeline; });
    if (entry == building_.end()) return;
    finish(**entry);
    if (collect(**entry)) building_.erase(entry);
}

void PipelineCache::wait_for_all() {
    follow_sources();
    // The threads start from the front, so starting from the back shares the work with them.
    for (Entry* entry : std::views::reverse(building_)) finish(*entry);
    update();
}

void PipelineCache::update() {
    follow_sources();
    std::erase_if(building_, [&](Entry* entry) { return collect(*entry); });
}

void PipelineCache::follow_sources() {
    if (revision_ == shaders_.revision()) return;
    revision_ = shaders_.revision();
    reported_.clear();
    for (auto& [names, source] : sources_) {
        if (!compose(names, source)) continue;
        for (Entry& entry : entries_) {
            if (entry.description.shaders == names) start(entry, source.module);
        }
    }
}

bool PipelineCache::compose(const std::vector<std::string>& names, Source& source) {
    Result<ShaderText> shader = shaders_.compose(names);
    const std::string& code = shader ? shader->code : shader.error().message;
    if (code == source.code) return false;
    source = {code};
    if (shader) {
        source.module = std::make_shared<ShaderModule>(names.back(), std::move(*shader));
    } else {
        report(shader.error().message);
    }
    return true;
}

void PipelineCache::start(Entry& entry, const std::shared_ptr<ShaderModule>& module) {
    if (!module) return;
    entry.pipeline.dry = dry_run;
    if (dry_run) return;
    if (entry.build) {
        threads_.cancel(entry.task);
    } else {
        building_.push_back(&entry);
    }
    entry.build = std::make_shared<PipelineBuild>(entry.description, entry.pipeline.groups, module);
    entry.task = threads_.start([device = device_, build = entry.build] { compile_pipeline(device, build, false); });
    ++compiled_;
}

void PipelineCache::finish(Entry& entry) {
    if (driver::has_threads) return threads_.finish(entry.task);
    if (entry.build->state != PipelineBuild::State::compiling) return;
    // A page cannot wait for a promise, so it asks again for one that is usable at once.
    threads_.cancel(entry.task);
    entry.build = std::make_shared<PipelineBuild>(entry.description, entry.pipeline.groups, entry.build->module);
    compile_pipeline(device_, entry.build, true);
}

bool PipelineCache::collect(Entry& entry) {
    const PipelineBuild& build = *entry.build;
    const ShaderModule& module = *build.module;
    const PipelineBuild::State state = build.state;
    const bool done = state == PipelineBuild::State::done && module.checked;
    if (!done && state != PipelineBuild::State::unchecked) return false;

    const bool failed = done && !(module.error.empty() && build.error.empty());
    if (failed) report(module.error.empty() ? text("{}: {}", module.name, build.error) : module.error);
    if (done && !failed) entry.last_good = entry.build;
    const PipelineBuild* shown = failed ? entry.last_good.get() : &build;
    entry.pipeline.render = RenderPipelineHandle::share(shown ? WGPURenderPipeline{shown->render} : nullptr);
    entry.pipeline.compute = ComputePipelineHandle::share(shown ? WGPUComputePipeline{shown->compute} : nullptr);
    entry.pipeline.compiler = nullptr;
    if (done) entry.build = nullptr;
    return done;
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
