#include <algorithm>
#include <cmath>

#include <tactus/control/detail/gpu_clock.hpp>

namespace tactus::control::detail {

double GpuClock::slowdown() const { return std::exp(speed_.steady() - highest_speed_); }
double GpuClock::last_slowdown() const { return std::exp(speed_.last_frame() - highest_speed_); }

bool GpuClock::is_slowed() const {
    return slowdown() > tuning::clock::significant_slowdown && speed_.steady() - highest_speed_ > speed_.noise_band();
}

double GpuClock::planned_slowdown() const {
    if (!needs_saturation_) return slowdown();
    return knows_highest_ ? 1 : 1 / tuning::clock::highest_clock_ratio;
}

std::optional<double> GpuClock::probe_excess() const {
    using namespace tuning::clock;
    // Once the driver has been shown a saturated GPU, its answer can be waited for at no risk.
    if (!probe_ || (!probe_->confirms && probe_->saturated_frames >= probe_saturated_frames)) return std::nullopt;
    const bool escalates = (is_slowed() || probe_->confirms) && !saturation_;
    return escalates ? probe_growth * probe_->seconds : 0;
}

bool GpuClock::has_sped_up(double since) const { return since - speed_.mean() > speed_.least_change(); }

double GpuClock::observe(std::span<const GpuSpeed::Sample> samples, double load, double seconds) {
    using namespace tuning::clock;
    const double highest_before = highest_speed_, speed_before = speed_.steady();
    speed_.observe(samples);
    // Drivers look at the last frame or two.
    const double recent_load = (load + last_load_) / 2;
    seconds_since_underload_ = recent_load < underloaded ? 0 : seconds_since_underload_ + seconds;
    last_load_ = load;
    // A slowdown that comes under a heavy or growing load, or makes frames late, is not a driver's doing.
    if (!needs_saturation_ &&
        (load > overloaded || seconds_since_underload_ > underload_seconds || speed_.workloads_are_growing()))
        highest_speed_ += std::max(speed_.steady() - speed_before, 0.0);
    highest_speed_ = std::min(highest_speed_, speed_.steady());
    if (needs_saturation_ || (is_slowed() && slowdown() > square(significant_slowdown))) speed_.narrow_dead_band();
    watch_saturation(load, seconds);
    run_probes(recent_load, seconds);
    return highest_speed_ - highest_before;
}

void GpuClock::watch_saturation(double load, double seconds) {
    using namespace tuning::clock;
    if (saturation_ && has_sped_up(saturation_->start_speed)) {
        saturation_.reset();
        has_responded_ = true;
    }
    if (!saturation_ && load > saturated) saturation_ = {.start_speed = speed_.mean()};
    if (!saturation_) return;
    saturation_->seconds += seconds;
    saturation_->busy_seconds += std::min(load, 1.0) * seconds;
    if (load > 1) ++saturation_->late_frames;
    const double mean_load = saturation_->busy_seconds / saturation_->seconds;
    if (mean_load < unsaturated) return saturation_.reset();
    // A driver that is known to respond gets longer.
    const bool too_costly = saturation_->late_frames >= (needs_saturation_ ? 2 : 1) * response_late_frames;
    if (saturation_->seconds < response_seconds && !too_costly) return;
    saturation_.reset();
    if (mean_load < saturated) return;

    // The clock can go no higher. If it once could, then heat or another program has taken the difference.
    if (slowdown() > significant_slowdown && !has_responded_) needs_saturation_ = false;
    highest_speed_ = speed_.steady();
    knows_highest_ = true;
    has_responded_ = false;
    if (probe_) end_probe();
}

void GpuClock::run_probes(double load, double seconds) {
    using namespace tuning::clock;
    seconds_to_retry_ -= seconds;
    seconds_since_light_load_ = load < considerable_load ? 0 : seconds_since_light_load_ + seconds;
    if (probe_) {
        probe_->seconds += seconds;
        if (load > saturated) ++probe_->saturated_frames;
        if (has_sped_up(probe_->start_speed) && probe_->from_light_load) {
            probe_.reset();
        } else if (has_sped_up(probe_->start_speed) && !probe_->confirms) {
            // One speed-up may be chance, or another program that has finished.
            probe_ = {.start_speed = std::min(speed_.mean(), speed_.median()), .confirms = true};
        } else if (has_sped_up(probe_->start_speed)) {
            needs_saturation_ = true;
            knows_highest_ = false;
            probe_.reset();
        } else if (probe_->seconds > probe_seconds) {
            knows_highest_ |= probe_->saturated_frames >= probe_saturated_frames;
            end_probe();
        }
        return;
    }
    // A clock that is rising by itself needs no probe.
    if (!time_is_wanted_ || has_sped_up(waiting_speed_)) {
        waited_seconds_ = 0;
        waiting_speed_ = speed_.mean();
    }
    waited_seconds_ += seconds;
    const bool suspected = is_slowed() || (has_responded_ && !knows_highest_);
    const bool is_due = suspected ? waited_seconds_ > probe_delay_seconds
                                  : !knows_highest_ && safe_to_probe_ && waited_seconds_ > first_probe_seconds;
    // A load that has only just grown may yet be answered.
    const bool has_just_grown = seconds_since_light_load_ > 0 && seconds_since_light_load_ < probe_delay_seconds;
    if (is_due && !has_just_grown && !needs_saturation_ && seconds_to_retry_ <= 0)
        probe_ = {.start_speed = speed_.mean(),
                  .confirms = slowdown() > square(significant_slowdown) || has_responded_,
                  .from_light_load = seconds_since_light_load_ < probe_delay_seconds};
}

void GpuClock::end_probe() {
    probe_.reset();
    has_responded_ = false;
    seconds_to_retry_ = retry_seconds_;
    retry_seconds_ *= tuning::clock::retry_factor;
}

}  // namespace tactus::control::detail
