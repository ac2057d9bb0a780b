// From what a driver or a browser says of a frame to how long the GPU worked on it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <tactus/gpu/gpu.hpp>

namespace tactus::gpu {

/// Reads timestamp queries, and checks them first: Metal leaves 0 for a pass with no work, and a query that was not
/// written keeps the value of an earlier frame.
class TimestampReader {
public:
    /// The first queries: before and after the uploads, and at the start of the first pass. Each pass's end follows.
    static constexpr std::uint32_t markers = 3;

    explicit TimestampReader(double nanoseconds_per_tick = 1) : nanoseconds_per_tick_(nanoseconds_per_tick) {}

    /// Fills in the passes' times and returns the frame's, unless the timestamps make no sense. `longest` is from the
    /// submission until now. Passes overlap, so each is charged from the end of the one before it to its own.
    std::optional<Duration> read(std::span<const std::uint64_t> ticks, std::span<GpuPassTime> passes, Duration longest);
    /// So many frames in a row have made no sense that there is no use in asking.
    bool broken() const;

private:
    double nanoseconds_per_tick_;
    std::uint64_t previous_start_ = 0;
    int failures_ = 0;
};

/// Takes a frame's time from when a browser says that it is complete. That answer waits while the page's script runs,
/// and Firefox gives it only at a later submission or on a timer of 100 ms.
class CompletionReader {
public:
    /// `prompt` is for a driver that is polled all the time, and so is always believed.
    explicit CompletionReader(bool prompt) : always_prompt_(prompt) {}

    /// `last_submitted` is of the newest frame when the answer came. Frames come in order.
    std::optional<Duration> read(Duration submitted, Duration completed, Duration last_submitted);

private:
    bool always_prompt_, trusted_ = false, previous_held_up_ = false;
    /// Of the recent answers, those that nothing held up.
    double prompt_share_ = 0.5;
    Duration previous_completed_{};
};

}  // namespace tactus::gpu
