#include <cstring>

#include <tactus/gpu/detail/frame_timer.hpp>

namespace tactus::gpu {
namespace {
Duration steady_now() { return std::chrono::steady_clock::now().time_since_epoch(); }
}  // namespace

FrameTimer::FrameTimer(Device& device, bool timestamps) : device_(device) {
    if (!timestamps) return;
    const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp, .count = 2 * most_read};
    queries_ = QuerySetHandle(wgpuDeviceCreateQuerySet(device.handle(), &descriptor));
    resolved_ = device.buffer("timestamps", WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc,
                              most_read * sizeof(std::uint64_t));
    timestamps_ = TimestampReader(driver::nanoseconds_per_timestamp(device.queue()));
    for (Frame& frame : frames_) frame.passes.reserve(max_passes);
}

// A browser reports completion by itself, but wgpu only when it is polled, and once a frame is too seldom.
void FrameTimer::start_polling() {
    if (!driver::is_polled || polls_) return;
    polls_ = true;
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
    current().by_timestamps = uses_timestamps();
    current().done = false;
    mark(commands, 0);
}

// Emscripten hands the browser the word for no query as a number, so there it is one that is never read.
std::uint32_t FrameTimer::unwanted(std::uint32_t end) {
    return driver::is_polled ? WGPU_QUERY_SET_INDEX_UNDEFINED : most_read + end;
}

void FrameTimer::mark(WGPUCommandEncoder commands, std::uint32_t query) {
    if (!current().by_timestamps) return;
    const WGPUComputePassTimestampWrites writes{queries_, unwanted(query), query};
    const WGPUComputePassDescriptor descriptor{.timestampWrites = &writes};
    wgpuComputePassEncoderEnd(ComputePassEncoderHandle(wgpuCommandEncoderBeginComputePass(commands, &descriptor)));
}

std::optional<FrameTimer::Queries> FrameTimer::queries_for(const Pass& pass, bool is_last) {
    std::vector<GpuPassTime>& passes = current().passes;
    if (!current().by_timestamps || (passes.size() + 1 == max_passes && !is_last)) return {};
    const std::uint32_t end = markers + static_cast<std::uint32_t>(passes.size());
    passes.push_back({pass.name, pass.owner});
    return Queries{end == markers ? markers - 1 : unwanted(end), end};
}

void FrameTimer::end(WGPUCommandEncoder commands) {
    Frame& frame = current();
    if (!frame.by_timestamps) return;
    // Vulkan waits for ever for a query that nothing writes.
    const auto count = static_cast<std::uint32_t>(frame.passes.empty() ? markers - 1 : markers + frame.passes.size());
    wgpuCommandEncoderResolveQuerySet(commands, queries_, 0, count, resolved_.handle, 0);
    frame.submitted = steady_now();
    device_.read_later(resolved_, resolved_.size, [this, &frame](auto timestamps) { receive(frame, timestamps); });
}

void FrameTimer::receive(Frame& frame, std::span<const std::byte> timestamps) {
    std::array<std::uint64_t, most_read> ticks{};
    std::memcpy(ticks.data(), timestamps.data(), sizeof(ticks));
    frame.total = timestamps_.read(ticks, frame.passes, steady_now() - frame.submitted);
    frame.done = true;
}

void FrameTimer::submitted() {
    Frame& frame = current();
    ++next_;
    if (frame.by_timestamps) return;
    start_polling();
    last_submitted_ = frame.submitted = steady_now();
    ++unfinished_;
    const auto completed = [](void* context) {
        Frame& finished = *static_cast<Frame*>(context);
        --finished.timer->unfinished_;
        finished.completed = steady_now();
        finished.last_submitted = finished.timer->last_submitted_;
        finished.done = true;
    };
    frame.timer = this;
    frame.on_completion = {completed, &frame};
    driver::when_done(device_.queue(), frame.on_completion);
}

void FrameTimer::take(FunctionRef<void(const GpuFrameTime&)> receiver) {
    for (; oldest_ != next_ && frames_[oldest_ % frames_.size()].done; ++oldest_) {
        Frame& frame = frames_[oldest_ % frames_.size()];
        if (!frame.by_timestamps)
            frame.total = completions_.read(frame.submitted, frame.completed, frame.last_submitted);
        receiver(frame.total ? GpuFrameTime{frame.number, *frame.total, frame.passes}
                             : GpuFrameTime{.frame = frame.number, .known = false});
    }
}

}  // namespace tactus::gpu
