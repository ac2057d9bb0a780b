#pragma once

#include <array>
#include <vector>

#include <tactus/frame/frame_history.hpp>
#include <tactus/frame/quality.hpp>
#include <tactus/frame/telemetry.hpp>
#include <tactus/gpu/gpu.hpp>

namespace tactus::detail {

/// Holds each frame's measurements until its GPU times are in, then hands them to the governor, the statistics and
/// the trace. It also tells the log of long frames and dropped time.
class FrameLedger {
public:
    struct Outcome {
        /// Work alone.
        Duration cpu;
        bool shown, teaches;
        /// In all, so far.
        Duration dropped;
    };

    FrameLedger(const Log& log, Quality& quality, Telemetry& telemetry, FrameHistory& history)
        : log_(log), quality_(quality), telemetry_(telemetry), history_(history) {}

    void begin_frame(Duration now);
    void end_frame(const Outcome& outcome);
    void gpu_finished(const GpuFrameTime& time);
    /// Settles every frame that is still open.
    void close();

    /// By knob and level.
    const std::vector<std::vector<std::uint64_t>>& frames_at_level() const { return frames_at_level_; }

private:
    struct Record {
        Outcome outcome{};
        Duration start{}, interval{}, target{}, gpu{};
        control::GpuTiming gpu_timing = control::GpuTiming::none;
        std::vector<control::Sample> samples;
    };

    Record& record(std::uint64_t frame) { return records_[frame % records_.size()]; }
    void settle_oldest();
    /// Turns its times into those of the machine that Quality simulates.
    void slow_down(Record& frame) const;
    void remember(const Record& frame, bool late);
    void warn(const Outcome& outcome);
    void trace_frame(Trace& trace, const Record& frame);

    const Log& log_;
    Quality& quality_;
    Telemetry& telemetry_;
    FrameHistory& history_;

    /// The frames from `settled_` up to `ended_`, and the one that is running.
    std::array<Record, 8> records_;
    std::uint64_t settled_ = 0, ended_ = 0, gpu_finished_ = 0, traced_decisions_ = 0;
    std::vector<std::vector<std::uint64_t>> frames_at_level_;

    Duration usual_cpu_{}, told_dropped_{};
    Duration quiet_of_long_frames_until_ = Duration::min(), quiet_of_dropping_until_ = Duration::min();
};

}  // namespace tactus::detail
