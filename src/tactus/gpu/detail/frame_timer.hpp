#pragma once

#include <array>
#include <atomic>
#include <thread>

#include <tactus/gpu/detail/driver.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/gpu/gpu.hpp>

namespace tactus::gpu {

/// Times frames on the GPU. Passes overlap there, so each is charged from the end of the one before it to its own end,
/// and their times add up to the frame's.
class FrameTimer {
public:
    FrameTimer(Device& device, bool timestamps);

    /// Called around the uploads, then for each pass, then before and after submitting.
    void begin(std::uint64_t frame, WGPUCommandEncoder commands);
    void uploads_done(WGPUCommandEncoder commands) { mark(commands, 1); }
    /// The query that the end of `pass` must write, if any.
    std::optional<std::uint32_t> query_for(const Pass& pass);
    void end(WGPUCommandEncoder commands);
    void submitted();

    WGPUQuerySet queries() const { return queries_; }
    bool is_busy() const { return next_ != oldest_ && !frames_[(next_ - 1) % frames_.size()].done; }
    void take(FunctionRef<void(const GpuFrameTime&)> receiver);
    /// Before the device is destroyed.
    void stop() { poller_ = {}; }

private:
    static constexpr std::uint32_t markers = 2, max_passes = 126;

    struct Frame {
        std::uint64_t number = 0;
        std::vector<GpuPassTime> passes;
        Duration total{}, submitted{}, completed{};
        std::atomic<bool> done = false;
        FrameTimer* timer = nullptr;
        driver::Callback<> on_completion{};
    };

    Frame& current() { return frames_[next_ % frames_.size()]; }
    void mark(WGPUCommandEncoder commands, std::uint32_t query);
    void receive(Frame& frame, std::span<const std::byte> timestamps) const;

    Device& device_;
    QuerySetHandle queries_;
    Buffer resolved_;
    double nanoseconds_per_tick_ = 1;
    /// More than can be in flight. When nobody takes the timings, the oldest are overwritten.
    std::array<Frame, 16> frames_;
    std::uint64_t oldest_ = 0, next_ = 0;
    Duration last_completed_{};
    std::atomic<int> unfinished_ = 0;
    std::jthread poller_;
};

}  // namespace tactus::gpu
