#pragma once

#include <array>
#include <vector>

#include <tactus/frame/frame_history.hpp>
#include <tactus/frame/pacer.hpp>
#include <tactus/frame/quality.hpp>
#include <tactus/frame/telemetry.hpp>
#include <tactus/gpu/gpu.hpp>

namespace tactus::detail {

/// Holds each frame's measurements until its GPU times are in, then hands them to the governor, the statistics and
/// the trace. It also tells the log of long frames, dropped time and a lowered rate.
class FrameLedger {
public:
    struct Outcome {
        /// Work alone.
        Duration cpu;
        bool shown, teaches;
        /// In all, so far.
        Duration dropped;
        /// When the GPU was given it.
        Duration submitted;
    };

    /// The frames that were paced at one interval.
    struct Rate {
        Duration interval{};
        std::uint64_t frames = 0, late_frames = 0;
    };

    FrameLedger(const Log& log, Quality& quality, Telemetry& telemetry, FrameHistory& history, Pacer& pacer)
        : log_(log), quality_(quality), telemetry_(telemetry), history_(history), pacer_(pacer) {
        rates_.reserve(most_rates);
    }

    void begin_frame(Duration now, const Pacer::Slot& slot);
    void end_frame(const Outcome& outcome);
    void gpu_finished(const GpuFrameTime& time);
    /// Settles every frame that is still open.
    void close();

    /// By knob and level.
    const std::vector<std::vector<std::uint64_t>>& frames_at_level() const { return frames_at_level_; }
    /// In the order of their first frames.
    const std::vector<Rate>& rates() const { return rates_; }

private:
    static constexpr std::size_t most_rates = 64;

    struct Record {
        Outcome outcome{};
        Pacer::Slot slot;
        /// `held` is the interval that it was paced at, which is longer than `target` while nothing fits that.
        Duration start{}, interval{}, target{}, held{}, gpu{};
        control::GpuTiming gpu_timing = control::GpuTiming::none;
        std::vector<control::Sample> samples;
        std::vector<int> runs;
    };

    Record& record(std::uint64_t frame) { return records_[frame % records_.size()]; }
    void settle_oldest();
    /// Turns its times into those of the machine that Quality simulates.
    void slow_down(Record& frame) const;
    void teach_governor(Record& frame);
    /// Returns whether it was late.
    bool count(const Record& frame, bool missed_refresh);
    void remember(const Record& frame, bool late);
    void tell_of_lowered_rate(const Record& frame);
    void warn(const Outcome& outcome);
    void trace_frame(Trace& trace, const Record& frame);

    const Log& log_;
    Quality& quality_;
    Telemetry& telemetry_;
    FrameHistory& history_;
    Pacer& pacer_;

    /// The frames from `settled_` up to `ended_`, and the one that is running.
    std::array<Record, 8> records_;
    std::uint64_t settled_ = 0, ended_ = 0, gpu_finished_ = 0, traced_decisions_ = 0;
    std::vector<std::vector<std::uint64_t>> frames_at_level_;
    std::vector<Rate> rates_;

    bool told_of_rate_ = false;
    Duration usual_cpu_{}, told_dropped_{};
    Duration next_long_frame_warning_ = Duration::min(), quiet_of_dropping_until_ = Duration::min();
};

}  // namespace tactus::detail
