#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include <tactus/core/clock.hpp>
#include <tactus/frame/metrics.hpp>
#include <tactus/frame/trace.hpp>

namespace tactus {

/// The time that one schedule entry, engine stage or GPU pass has taken.
struct Timing {
    std::string_view name;
    std::uint64_t runs = 0, skips = 0;
    Duration total{}, longest{};
    /// All its runs in `frame`, the latest that it ran in.
    Duration latest{};
    std::uint64_t frame = 0;
    /// Its time includes that of other entries, so it is not blamed for them.
    bool encloses_others = false;

    void add(Duration took, std::uint64_t in_frame) {
        latest = in_frame == frame ? latest + took : took;
        frame = in_frame;
        total += took;
        longest = std::max(longest, took);
        ++runs;
    }
};

/// The service that holds all measurements. What a game adds here appears in `--report` and `--trace`.
class Telemetry {
public:
    static constexpr bool open_to_lanes = true;

    template <class T>
    using Named = std::map<std::string, T, std::less<>>;

    /// Each is made at its first use, and stays where it is, so keep the reference. Any thread may ask.
    Counter& counter(std::string_view name);
    Gauge& gauge(std::string_view name);
    Histogram& histogram(std::string_view name);
    Timing& timing(std::string_view name);
    Timing& pass_timing(std::string_view name);

    const Named<Counter>& counters() const { return counters_; }
    const Named<Gauge>& gauges() const { return gauges_; }
    const Named<Histogram>& histograms() const { return histograms_; }
    const Named<Timing>& timings() const { return timings_; }
    const Named<Timing>& pass_timings() const { return pass_timings_; }

    /// Counts one run. `elsewhere` is more of its time, which was spent outside this span.
    void record(Timing& timing, Duration start, Duration end, Duration elsewhere = {}) {
        timing.add(end - start + elsewhere, frame);
        if (trace) trace->span(timing.name, start, end);
    }
    /// What has taken longest in this frame. Null if nothing has run.
    const Timing* dearest() const;

    /// The frame that is running.
    std::uint64_t frame = 0;
    /// Of the frames whose GPU work has finished too. A frame is late when its work took longer than the rate
    /// that is held allows, or the next one started half an interval late. The last count is against the target.
    std::uint64_t frames = 0, late_frames = 0, late_frames_at_target = 0;
    /// From start to start, waits included; then work alone.
    Histogram frame_ms, cpu_ms, gpu_ms;
    std::unique_ptr<Trace> trace;

private:
    template <class T>
    T& named(Named<T>& map, std::string_view name);

    std::mutex mutex_;
    Named<Counter> counters_;
    Named<Gauge> gauges_;
    Named<Histogram> histograms_;
    Named<Timing> timings_, pass_timings_;
};

}  // namespace tactus
