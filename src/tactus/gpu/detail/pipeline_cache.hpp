#pragma once

#include <list>
#include <map>

#include <tactus/core/log.hpp>
#include <tactus/gpu/pipeline.hpp>
#include <tactus/gpu/shaders.hpp>

namespace tactus::gpu {

/// Compiles each distinct pipeline once, and again when one of its sources changes.
class PipelineCache {
public:
    PipelineCache(WGPUDevice device, const Shaders& shaders, const Log& log)
        : device_(device), shaders_(shaders), log_(log) {}

    const Pipeline& get(const PipelineDescription& description);
    void refresh();
    std::size_t compiled() const { return compiled_; }

private:
    struct Module {
        std::string code;
        /// Null while the sources do not compile.
        ShaderModuleHandle handle;
    };
    struct Entry {
        PipelineDescription description;
        Pipeline pipeline;
    };

    /// Whether the sources changed.
    bool compile(const std::vector<std::string>& names, Module& module);
    void build(Entry& entry, WGPUShaderModule module);
    WGPUBindGroupLayout layout(const GroupLayout& slots);
    void report(const std::string& message);

    WGPUDevice device_;
    const Shaders& shaders_;
    const Log& log_;
    std::map<std::vector<std::string>, Module> modules_;
    std::map<GroupLayout, BindGroupLayoutHandle> layouts_;
    std::list<Entry> entries_;
    std::vector<std::string> reported_;
    std::uint64_t revision_ = 0;
    std::size_t compiled_ = 0;
};

}  // namespace tactus::gpu
