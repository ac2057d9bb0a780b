#pragma once

#include <list>
#include <map>

#include <tactus/core/log.hpp>
#include <tactus/gpu/detail/background_threads.hpp>
#include <tactus/gpu/detail/pipeline_build.hpp>

namespace tactus::gpu {

/// Compiles each distinct pipeline once, and again when one of its sources changes, in the background. A Pipeline
/// changes only on the main thread, in `update` and the waits.
class PipelineCache {
public:
    PipelineCache(WGPUDevice device, BackgroundThreads& threads, const Shaders& shaders, const Log& log)
        : device_(device), threads_(threads), shaders_(shaders), log_(log) {}

    const Pipeline& request(const PipelineDescription& description);
    /// Until it is made from the latest sources, or has failed.
    void wait(const Pipeline& pipeline);
    void wait_for_all();
    /// Starts on those whose sources have changed, and takes in those that are done.
    void update();

    WGPUBindGroupLayout layout(const GroupLayout& slots);
    std::size_t compiled() const { return compiled_; }
    std::size_t pending() const { return building_.size(); }

    bool dry_run = false;

private:
    struct Source {
        /// Or why there is none, and then no module either.
        std::string code;
        std::shared_ptr<ShaderModule> module;
    };
    struct Entry {
        PipelineDescription description;
        Pipeline pipeline;
        /// The first is null unless the entry is among `building_`.
        std::shared_ptr<PipelineBuild> build, last_good;
        std::shared_ptr<BackgroundThreads::Task> task;
    };

    void follow_sources();
    /// Whether the code changed.
    bool compose(const std::vector<std::string>& names, Source& source);
    void start(Entry& entry, const std::shared_ptr<ShaderModule>& module);
    void finish(Entry& entry);
    /// Whether its build is over.
    bool collect(Entry& entry);
    void report(const std::string& message);

    WGPUDevice device_;
    BackgroundThreads& threads_;
    const Shaders& shaders_;
    const Log& log_;
    std::map<std::vector<std::string>, Source> sources_;
    std::map<GroupLayout, BindGroupLayoutHandle> layouts_;
    std::list<Entry> entries_;
    std::vector<Entry*> building_;
    std::vector<std::string> reported_;
    std::uint64_t revision_ = 0;
    std::size_t compiled_ = 0;
};

}  // namespace tactus::gpu
