#include <algorithm>
#include <cstring>

#include <tactus/gpu/detail/frame_timer.hpp>

namespace tactus::gpu {
namespace {
Duration steady_now() { return std::chrono::steady_clock::now().time_since_epoch(); }
}  // namespace

FrameTimer::FrameTimer(Device& device, bool timestamps) : device_(device) {
    if (timestamps) {
        const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp, .count = markers + max_passes};
        queries_ = QuerySetHandle(wgpuDeviceCreateQuerySet(device.handle(), &descriptor));
        resolved_ = device.buffer("timestamps", WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc,
                                  descriptor.count * sizeof(std::uint64_t));
        nanoseconds_per_tick_ = driver::nanoseconds_per_timestamp(device.queue());
        for (Frame& frame : frames_) frame.passes.reserve(max_passes);
        return;
    }
    // A browser reports completion as it happens, but wgpu only when it is polled, and once a frame is too seldom.
    if (!driver::is_polled) return;
    poller_ = std::jthread([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            if (unfinished_ > 0) driver::poll(device_.handle());
            std::this_thread::sleep_for(std::chrono::microseconds(unfinished_ > 0 ? 200 : 1000));
        }
    });
}

void FrameTimer::begin(std::uint64_t frame, WGPUCommandEncoder commands) {
    if (next_ - oldest_ == frames_.size()) ++oldest_;
    current().number = frame;
    current().passes.clear();
    current().done = false;
    mark(commands, 0);
}

void FrameTimer::mark(WGPUCommandEncoder commands, std::uint32_t query) {
    if (!queries_) return;
    const WGPUComputePassTimestampWrites writes{queries_, WGPU_QUERY_SET_INDEX_UNDEFINED, query};
    const WGPUComputePassDescriptor descriptor{.timestampWrites = &writes};
    wgpuComputePassEncoderEnd(ComputePassEncoderHandle(wgpuCommandEncoderBeginComputePass(commands, &descriptor)));
}

std::optional<std::uint32_t> FrameTimer::query_for(const Pass& pass) {
    std::vector<GpuPassTime>& passes = current().passes;
    if (!queries_ || passes.size() == max_passes) return {};
    passes.push_back({pass.name, pass.owner});
    return markers + static_cast<std::uint32_t>(passes.size()) - 1;
}

void FrameTimer::end(WGPUCommandEncoder commands) {
    if (!queries_) return;
    Frame& frame = current();
    const auto count = static_cast<std::uint32_t>(markers + frame.passes.size());
    wgpuCommandEncoderResolveQuerySet(commands, queries_, 0, count, resolved_.handle, 0);
    device_.read_later(resolved_, resolved_.size, [this, &frame](auto timestamps) { receive(frame, timestamps); });
}

void FrameTimer::receive(Frame& frame, std::span<const std::byte> timestamps) const {
    std::array<std::uint64_t, markers + max_passes> ticks{};
    std::memcpy(ticks.data(), timestamps.data(), sizeof(ticks));
    const auto between = [&](std::uint64_t from, std::uint64_t to) {
        return Duration(static_cast<Duration::rep>(static_cast<double>(to - from) * nanoseconds_per_tick_));
    };
    std::uint64_t reached = std::max(ticks[0], ticks[1]);
    for (std::size_t index = 0; index < frame.passes.size(); ++index) {
        const std::uint64_t end = std::max(reached, ticks[markers + index]);
        frame.passes[index].time = between(std::exchange(reached, end), end);
    }
    frame.total = between(ticks[0], reached);
    frame.done = true;
}

void FrameTimer::submitted() {
    Frame& frame = current();
    ++next_;
    if (queries_) return;
    frame.submitted = steady_now();
    ++unfinished_;
    const auto completed = [](void* context) {
        Frame& finished = *static_cast<Frame*>(context);
        --finished.timer->unfinished_;
        finished.completed = steady_now();
        finished.done = true;
    };
    frame.timer = this;
    frame.on_completion = {completed, &frame};
    driver::when_done(device_.queue(), frame.on_completion);
}

void FrameTimer::take(FunctionRef<void(const GpuFrameTime&)> receiver) {
    for (; oldest_ != next_ && frames_[oldest_ % frames_.size()].done; ++oldest_) {
        Frame& frame = frames_[oldest_ % frames_.size()];
        if (!queries_) {
            frame.total = std::max(Duration{}, frame.completed - std::max(frame.submitted, last_completed_));
            last_completed_ = frame.completed;
        }
        receiver({frame.number, frame.total, frame.passes});
    }
}

}  // namespace tactus::gpu
