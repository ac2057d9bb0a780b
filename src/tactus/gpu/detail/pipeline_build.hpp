#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include <tactus/gpu/pipeline.hpp>
#include <tactus/gpu/shaders.hpp>

namespace tactus::gpu {

/// One version of some sources, which the first pipeline to need it compiles for all.
struct ShaderModule {
    std::string name;
    ShaderText text;

    std::once_flag created;
    ShaderModuleHandle handle;
    /// With its file and line. It is empty if there is none.
    std::string error;
    /// Whether `error` is known.
    std::atomic<bool> checked = false;
};

/// One compilation of one pipeline. It owns what it reads, so any thread may run it, and it may outlive its cache.
struct PipelineBuild {
    enum class State : std::uint8_t {
        compiling,
        /// A browser hands over a pipeline that is needed at once, and says some frames later whether it is valid.
        unchecked,
        done,
    };

    PipelineDescription description;
    std::vector<WGPUBindGroupLayout> groups;
    std::shared_ptr<ShaderModule> module;

    RenderPipelineHandle render;
    ComputePipelineHandle compute;
    std::string error;
    std::atomic<State> state = State::compiling;
};

/// wgpu-native has compiled it on return. A browser goes on by itself and, unless it is needed `at_once`, draws
/// frames meanwhile.
void compile_pipeline(WGPUDevice device, const std::shared_ptr<PipelineBuild>& build, bool at_once);

}  // namespace tactus::gpu
