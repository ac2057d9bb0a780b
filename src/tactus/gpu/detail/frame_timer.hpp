#pragma once

#include <array>
#include <atomic>
#include <thread>

#include <tactus/gpu/detail/driver.hpp>
#include <tactus/gpu/detail/gpu_clocks.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/gpu/gpu.hpp>

namespace tactus::gpu {

/// Times frames on the GPU: by timestamps while those make sense, and otherwise by when the frames complete.
class FrameTimer {
public:
    FrameTimer(Device& device, bool timestamps);

    /// Called around the uploads, then for each pass, then before and after submitting.
    void begin(std::uint64_t frame, WGPUCommandEncoder commands);
    void uploads_done(WGPUCommandEncoder commands) { mark(commands, 1); }
    struct Queries {
        std::uint32_t beginning, end;
    };
    /// Those that `pass` must write, if any. In a frame of more passes than can be timed, the last takes the time of
    /// those that were left out.
    std::optional<Queries> queries_for(const Pass& pass, bool is_last);
    void end(WGPUCommandEncoder commands);
    void submitted();

    WGPUQuerySet queries() const { return queries_; }
    bool uses_timestamps() const { return queries_ && !timestamps_.broken(); }
    bool is_busy() const { return next_ != oldest_ && !frames_[(next_ - 1) % frames_.size()].done; }
    void take(FunctionRef<void(const GpuFrameTime&)> receiver);
    /// Before the device is destroyed.
    void stop() { poller_ = {}; }

private:
    static constexpr std::uint32_t markers = TimestampReader::markers, max_passes = 125,
                                   most_read = markers + max_passes;

    struct Frame {
        std::uint64_t number = 0;
        std::vector<GpuPassTime> passes;
        bool by_timestamps = false;
        std::optional<Duration> total;
        /// `last_submitted` is of the newest frame when this one completed.
        Duration submitted{}, completed{}, last_submitted{};
        std::atomic<bool> done = false;
        FrameTimer* timer = nullptr;
        driver::Callback<> on_completion{};
    };

    Frame& current() { return frames_[next_ % frames_.size()]; }
    void mark(WGPUCommandEncoder commands, std::uint32_t query);
    /// For a timestamp that is of no use.
    static std::uint32_t unwanted(std::uint32_t end);
    void receive(Frame& frame, std::span<const std::byte> timestamps);
    void start_polling();

    Device& device_;
    QuerySetHandle queries_;
    Buffer resolved_;
    TimestampReader timestamps_;
    CompletionReader completions_{driver::is_polled};
    /// More than can be in flight. When nobody takes the timings, the oldest are overwritten.
    std::array<Frame, 16> frames_;
    std::uint64_t oldest_ = 0, next_ = 0;
    std::atomic<Duration> last_submitted_{};
    bool polls_ = false;
    std::atomic<int> unfinished_ = 0;
    std::jthread poller_;
};

}  // namespace tactus::gpu
