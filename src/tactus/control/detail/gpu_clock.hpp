#pragma once

#include <optional>

#include <tactus/control/detail/gpu_speed.hpp>

namespace tactus::control::detail {

/// Finds the time that a driver hides by lowering the GPU's clock under a light load.
///
/// Costs are learnt as they would be at the highest speed that has been seen. Some drivers return to that under any
/// ordinary load, so levels are chosen for the present speed and follow it up. Others return only when the GPU is all
/// but saturated, which a safety margin prevents. A probe finds those by filling the frame for a moment, and from then
/// on levels are chosen for the highest speed.
class GpuClock {
public:
    /// Takes a frame that kept the GPU busy for `load` of its time. Returns the logarithm of the factor by which costs
    /// at the highest speed have changed.
    double observe(std::span<const GpuSpeed::Sample> samples, double load, double seconds);
    /// Before each plan: whether more GPU time would buy quality, and whether frames are steady enough to saturate the
    /// GPU with little risk.
    void note_demand(bool wanted, bool safe_to_probe) {
        time_is_wanted_ = wanted;
        safe_to_probe_ = safe_to_probe;
    }

    /// How many times as long as at the highest speed work takes now, and took in the last frame.
    double slowdown() const;
    double last_slowdown() const;
    /// Whether the slowdown is large, and more than noise would make.
    bool is_slowed() const;
    /// The slowdown to choose levels for. It is under 1 while there may be a higher speed than has been seen.
    double planned_slowdown() const;
    /// Whether a probe has found that the driver raises the clock only for a saturated GPU.
    bool needs_saturation() const { return needs_saturation_; }
    /// During a probe: the share of the frame to fill beyond the most that levels may stay at.
    std::optional<double> probe_excess() const;

private:
    /// A stretch of frames in which any driver would raise the clock if it could.
    struct Saturation {
        double start_speed = 0, seconds = 0, busy_seconds = 0;
        int late_frames = 0;
    };
    struct Probe {
        double start_speed = 0, seconds = 0;
        int saturated_frames = 0;
        /// There is evidence already, so one speed-up settles it.
        bool confirms = false;
        /// The load before it was so light that any driver would answer it with a higher clock.
        bool from_light_load = false;
    };

    bool has_sped_up(double since) const;
    void watch_saturation(double load, double seconds);
    void run_probes(double load, double seconds);
    void end_probe();

    GpuSpeed speed_;
    double highest_speed_ = 0, last_load_ = 0, seconds_since_underload_ = 0;
    bool time_is_wanted_ = false, safe_to_probe_ = false;
    /// Saturation has been followed by a speed-up since it last failed to be.
    bool has_responded_ = false;
    bool needs_saturation_ = false, knows_highest_ = false;
    std::optional<Saturation> saturation_;
    std::optional<Probe> probe_;
    /// How long quality has been held back at one speed.
    double waited_seconds_ = 0, waiting_speed_ = 0, seconds_since_light_load_ = 0;
    double seconds_to_retry_ = 0, retry_seconds_ = tuning::clock::first_retry_seconds;
};

}  // namespace tactus::control::detail
