#pragma once

#include <tactus/gpu/detail/adapter.hpp>
#include <tactus/gpu/detail/frame_timer.hpp>
#include <tactus/gpu/detail/loading_picture.hpp>
#include <tactus/gpu/detail/swapchain.hpp>
#include <tactus/gpu/detail/target_pool.hpp>

namespace tactus::gpu {

/// Runs frames on one device, and is thrown away with it.
class FrameRunner {
public:
    using ResidentFactories = std::vector<void (*)(Device&)>;

    struct RecordedPass {
        int owner;
        std::uint32_t commands;
    };

    static Result<std::unique_ptr<FrameRunner>> create(const GpuSettings& settings, Shaders& shaders, const Log& log,
                                                       std::uint32_t dropped_mip_levels);
    ~FrameRunner();

    const Adapter& adapter() const { return adapter_; }
    Device& device() { return *device_; }
    FrameTimer& timer() { return *timer_; }
    std::uint32_t commands_recorded() const { return commands_recorded_; }
    std::span<const RecordedPass> recorded_passes() const { return recorded_passes_; }

    /// Collects what the GPU has finished, without blocking.
    void poll();
    /// Takes in the pipelines that have compiled, and starts on those whose sources have changed.
    void update_pipelines();
    /// Makes the next `run` a loading frame, which ends in the loading picture if it is given a `progress`.
    void mark_as_loading(std::optional<float> progress);
    /// Submits the frame's uploads and, unless `size` is empty, its passes.
    void run(std::uint64_t frame, FrameGraph& graph, Extent size, Extent window_size);
    Duration present(bool vsync);
    void wait(unsigned in_flight);
    /// Before the device is destroyed or abandoned.
    void stop_threads();
    Result<Screenshot> screenshot();

    bool lost();
    /// It then counts as lost too, since some resource is missing.
    bool out_of_memory() const { return device_->out_of_memory_; }
    void destroy_device();
    /// How to make the device's residents again.
    ResidentFactories resident_factories() const { return device_->resident_factories_; }

private:
    FrameRunner(Adapter adapter, bool dry_run) : adapter_(std::move(adapter)), dry_run_(dry_run) {}

    const Texture& shown() const { return window_.handle ? window_ : screen_; }
    void after_poll();
    bool prepare(FrameGraph& graph, Extent size, Extent window_size);
    void encode_all(WGPUCommandEncoder commands, const FrameGraph& graph);
    void encode(WGPUCommandEncoder commands, const FrameGraph& graph, std::span<const Pass* const> joined);
    CommandBufferHandle finish(WGPUCommandEncoder commands, std::uint32_t errors_before);
    void submit(std::uint64_t frame, const FrameGraph& graph, bool with_passes);

    /// First, since a lost device may still call it back as the members below let go of it.
    std::unique_ptr<FrameTimer> timer_;
    Adapter adapter_;
    bool dry_run_, destroyed_ = false;
    std::optional<Swapchain> swapchain_;
    std::unique_ptr<Device> device_;

    TargetPool targets_;
    Texture screen_, window_;
    LoadingPicture loading_picture_;
    bool loading_ = false, has_played_ = false;
    std::optional<float> loading_progress_;
    static constexpr unsigned most_in_flight = 3;
    /// Newest first.
    std::array<std::uint64_t, most_in_flight + 1> submissions_{};
    std::uint32_t commands_recorded_ = 0;
    std::vector<RecordedPass> recorded_passes_;
    std::string last_error_;
};

}  // namespace tactus::gpu
