#pragma once

#include <array>
#include <cstddef>

/// Every constant that was chosen and not derived. `./dev bench governor` shows what changing one does.
/// Costs are learnt as logarithms, so 0.1 in a deviation or an error is about 10%.
namespace tactus::control::detail::tuning {

/// How many frames pass between a measurement and the first frame that it can save.
inline constexpr int reaction_frames = 4;
/// Time below this share of the frame is not worth any quality.
inline constexpr double negligible_share = 0.02;
/// A knob that was expected to run and has not for this long is no longer planned for.
inline constexpr double dormant_seconds = 2;

/// What is believed of a knob's costs before any is measured, as standard deviations.
namespace prior {
/// Guesses may be wrong by any common factor.
inline constexpr double scale = 3;
/// They are taken to be this many times too low, since it is better to start low than late.
inline constexpr double guess_bias = 1.6;
inline constexpr double term = 0.5, unguessed_overhead = 1.5, exponent = 0.2;
/// Guesses go wrong smoothly across the levels, with this correlation length as a share of all levels.
inline constexpr double across_levels = 0.25, correlation_length = 0.7;
/// And a little for each level alone: its overhead, and its cost for each workload.
inline constexpr std::array<double, 3> single_level{0.3, 0.04, 0.2};
inline constexpr double unguessed_level = 1;
/// The overhead that is assumed where none is guessed, as a share of the level's cost.
inline constexpr double overhead_share = 0.03;
/// The work that belongs to no knob, as shares of the frame.
inline constexpr double other_cpu_share = 0.2, other_gpu_share = 0.05;
/// One knob's measurement noise, and how many samples that belief is worth.
inline constexpr double noise = 0.1, noise_samples = 6;
/// The same for the error of a whole frame's prediction, and what a profile's value is worth.
inline constexpr double frame_error = 0.05, frame_error_samples = 4, profile_samples = 128;
/// The change in cost that a change in the workload does not explain, for each unit of that change.
inline constexpr double unexplained_change = 0.1;
}  // namespace prior

namespace filter {
inline constexpr double least_exponent = 0.25, most_exponent = 3;
/// Timers say little below this.
inline constexpr double timer_resolution_ms = 0.002;
/// A larger change of workload is no more of a new scene than this one.
inline constexpr double largest_workload_change = 0.7;
/// Beyond this innovation the model is too far from linear for one update, and it is iterated.
inline constexpr double linear_range = 0.2;
inline constexpr int iterations = 4;
/// The share of a jump that is laid on the running level alone: if the jump began as the level did, and otherwise.
inline constexpr double new_level_jump_share = 0.9, old_level_jump_share = 0.02;
/// A level's uncertainty counts up to this variance when an upgrade is priced.
inline constexpr double most_uncertainty = 0.25;
/// Work beyond the last measured is priced this many deviations of the exponent high.
inline constexpr double extrapolation_deviations = 0.5;
}  // namespace filter

/// How a level that seemed dear comes to be tried again.
namespace exploration {
/// The time constant with which levels' offsets decay to their priors. It doubles whenever a retry fails.
inline constexpr double first_memory_seconds = 60, longest_memory_seconds = 1000;
/// A retry has failed if its innovation is this large. Failures closer than a share of the memory count once.
inline constexpr double failed_retry = 0.3, retry_spacing = 0.125;
/// Decay is applied in steps, since it costs a pass over the covariance.
inline constexpr double decay_step_seconds = 0.5;
/// The share of its prior variance that the exponent regains in one time constant.
inline constexpr double exponent_drift = 0.25;
/// While only levels that cost nothing run, the scale's variance grows by this in each time constant. Until another
/// has run at all, the scale also falls by as much in each frame.
inline constexpr double idle_drift = 0.1;
/// A level that has never run is priced one standard deviation low after this long, and at most two.
inline constexpr double optimism_seconds = 500, most_optimism = 2;
}  // namespace exploration

/// Telling noise, outliers, drift and jumps apart.
namespace noise {
/// An innovation of more standard deviations than this counts for less the larger it is.
inline constexpr double outlier_score = 4;
/// CUSUM: each frame adds its score less the allowance. Three outliers pass the threshold, and two in a new level.
inline constexpr double allowance = 1.5, threshold = 2.4 * (outlier_score - allowance), new_level_threshold = 0.75;
/// A jump is believed whole once it is this many times the variance of one measurement.
inline constexpr double certain_jump = 64;
/// Code that runs for the first time is often slow, so a frame that is this much quicker soon after replaces it.
inline constexpr double warm_up_drop = 0.7;
/// The filter averages over this long at most. Its gain rises while innovations that are a reaction time apart
/// correlate more than this, since following drift that is any shorter-lived would only make the levels pump.
inline constexpr double longest_average_seconds = 2, lasting_correlation = 0.35;
inline constexpr double gain_adaptation = 0.02, most_gain = 0.6, most_least_gain = 0.25;
/// The first frames are unlike the rest, so they are forgotten this many times as fast as a plain mean would.
inline constexpr double early_gain = 1.5;
inline constexpr double window_samples = 256, least = 0.005;
/// How fast the variance of unexplained changes is learnt, and its bounds.
inline constexpr double unexplained_adaptation = 0.2, least_unexplained = 1e-3, most_unexplained = 0.1;
}  // namespace noise

/// Heavy and light frames that take turns.
namespace alternation {
inline constexpr int window_frames = 16, least_of_each = 4, least_switches = 6;
/// The gap between the two kinds must be this large, and this share of the sum of their ranges.
inline constexpr double least_gap = 0.1, separation = 0.75;
/// It has ended once this many frames in a row are of one kind.
inline constexpr int longest_run = 8;
}  // namespace alternation

namespace hitch {
/// Work that no level can shorten has stalled if it alone overruns the frame, at this many times its prediction.
inline constexpr double fixed_work_ratio = 2;
/// Such a stall is load, and no hitch, after this many frames or this much time beyond its longest frame.
inline constexpr int most_frames = 14;
inline constexpr double most_ms = 500;
/// A late frame is chance while its error is under this many times the widest margin.
inline constexpr double chance_margins = 1.3;
}  // namespace hitch

/// Workloads.
namespace workload {
/// A change of this share between two frames is a cut to another view. Views this close are the same.
inline constexpr double cut = 0.25, same_view = 0.1;
/// Differences are shares of the larger workload, or of at least this much of the largest that is remembered.
inline constexpr double least_share = 0.1;
/// A view is remembered once it has been measured for this many frames.
inline constexpr int settled_frames = 8, remembered_views = 8;
/// A measurement belongs to a newer workload if that leaves less than this share of an error that is this large.
inline constexpr double late_error_share = 0.5, late_error = 0.15;
/// A workload flickers if it rises by this factor again and again within this time.
inline constexpr double flicker_ratio = 1.04, flicker_seconds = 2;
/// The time for which its peak is held doubles with each such rise, and decays otherwise.
inline constexpr double first_hold_seconds = 0.02, longest_hold_seconds = 4, hold_decay_seconds = 6;
/// Over longer holds, a typical peak is planned for instead of the highest.
inline constexpr double typical_peak_seconds = 0.3;
}  // namespace workload

namespace trend {
inline constexpr double window_seconds = 5, least_window_frames = 60;
/// What noise alone does to the mean, in deviations of one frame.
inline constexpr double noise_share = 0.75;
/// A knob tells of the machine's speed once its own variance is under this.
inline constexpr double settled_variance = 0.01;
}  // namespace trend

namespace margin {
/// How far back the errors' spread, and their spikes, are remembered.
inline constexpr double body_seconds = 15, least_body_samples = 32, tail_seconds = 60;
inline constexpr unsigned most_spikes = 1024;
/// In standard deviations: a spike; a change of load, if it lasts; and the most that one error counts for.
inline constexpr double spike_score = 2.5, jump_score = 4, most_score = 3.464;
/// The risk that goes with each margin, as a multiple of the late share.
inline constexpr double safe_risk = 0.1, aim_risk = 0.8, enter_risk = 2.2, stay_risk = 13;
/// A GPU's times can be all but free of noise, while a scene that starts to change is still mispriced by this much.
inline constexpr double least_deviation = 0.025, most_margin = 1.5;
/// Errors count against at least this share of the frame, or the jitter of an idle processor would be huge.
inline constexpr double least_scale = 0.25;
/// Frames whose prediction was more uncertain than this, and than the usual error, do not count.
inline constexpr double least_uncertainty = 0.05;
/// The account of late frames aims a little under the allowance. A few frames of debt are chance and change little,
/// and many cut the risk fast.
inline constexpr double spent_share = 0.8, debt_scale = 50, deep_debt = 30, most_credit = 15, most_debt = 48;
/// An interval has missed one refresh if it is between these multiples of the frame.
inline constexpr double missed_refresh = 1.25, missed_refreshes = 2.5;
/// Frames that miss one although their work was over this share of the frame show a hidden cost. Each beyond the first
/// few leaves more of the frame free.
inline constexpr double nearly_full = 0.7, free_misses = 2, most_misses = 12, share_per_miss = 0.02;
}  // namespace margin

/// Values are in units of an average knob's range of quality.
namespace planner {
/// A change has to gain this much value, times seconds, over the time that the new levels are expected to last.
inline constexpr double switching_cost = 0.0245;
/// They are expected to last a little longer than the present ones have.
inline constexpr double least_dwell_seconds = 2.5, most_dwell_seconds = 20;
/// How much regret pays for a change, at a typical noise. Noisier estimates have to convince for longer.
inline constexpr double regret_threshold = 0.02, typical_noise = 0.036, regret_memory_seconds = 3;
/// How many standard deviations costlier than estimated a level is taken to be before it runs.
inline constexpr double upgrade_deviations = 0.7;
/// The share of all quality that one more frame's worth of time typically buys.
inline constexpr double time_value = 0.9;
/// Of two levels that look the same the cheaper wins: a whole frame's time costs this much value.
inline constexpr double time_penalty = 0.05;
/// What the frame thread counts for changing one more knob, and how long it may search.
inline constexpr double step_down_cost = 0.014;
inline constexpr int step_down_steps = 2000, plan_steps = 25'000;
/// How many plans are made without waiting for regret: after a knob is first measured, and after the game's changes.
inline constexpr int plans_after_discovery = 12, plans_after_change = 2;
/// Until this many frames have been reported, or for a second, it thinks this many times as often.
inline constexpr unsigned first_reports = 12;
inline constexpr double first_think_rate_factor = 4;
}  // namespace planner

namespace backoff {
/// An upgrade that is undone within this many frames has failed.
inline constexpr int trial_frames = 3 * reaction_frames;
/// Its next try needs this share of the frame more than it had, for this long. Each failure in a row doubles the share
/// and triples the time.
inline constexpr double first_share = 0.03, first_seconds = 3;
inline constexpr int most_failures = 4;
/// After a climbing load or an upgrade forces a step down, no upgrade takes from that processor for this long.
inline constexpr double cooldown_seconds = 0.75, most_cooldown_frames = 45;
/// It ends early when this much more of the frame is free, or this much in all.
inline constexpr double eased_share = 0.03, ample_share = 0.2;
}  // namespace backoff

namespace rate {
/// From this rate up, a steady lower rate is better than a few late frames. Below it, it is the last thing to try.
inline constexpr double smooth_rate = 59;
/// The share of late frames at the floors that makes for a lower rate: a smooth one, and any other.
inline constexpr double smooth_risk = 0.006, last_risk = 0.12;
/// A risk that the margin predicts counts only as far as frames bear it out: those of this long, less the few longest.
inline constexpr double evidence_seconds = 4;
inline constexpr std::size_t least_excused_frames = 3;
/// How long a lower rate has to be needed.
inline constexpr double smooth_lowering_seconds = 0.04, last_lowering_seconds = 0.5;
/// A higher rate must have fitted with this much to spare, and for this long: from a smooth rate, and from any other.
inline constexpr double spare = 1.08, smooth_raising_seconds = 4, last_raising_seconds = 1;
/// If it has to be lowered again within this long, the next wait is several times as long.
inline constexpr double failed_raise_seconds = 15, backoff_factor = 3, most_backoff = 27;
/// Reports may still be of the old rate for this many frames after a change.
inline constexpr unsigned settling_frames = 3 * reaction_frames;
/// A knob that runs a hair more than a whole number of times a frame is planned for that number.
inline constexpr double run_tolerance = 0.002;
/// A last resort that does not make the frame fit is used only if it leaves less than this share of the time.
inline constexpr double last_resort_gain = 0.9;
}  // namespace rate

namespace clock {
/// A knob tells of the clock if it has this share of the GPU's time, and its workload changes by less than this.
inline constexpr double least_share = 0.01, steady_workload = 0.1;
/// One knob alone is believed if it has strayed from the others by less than this.
inline constexpr double reliable_deviation = 0.04;
/// How many frames a knob's usual cost is averaged over.
inline constexpr double baseline_frames = 60, noise_frames = 128;
/// The estimate moves only when measurements leave a dead band of this many times their noise, and at least this
/// wide. The band narrows for good once the clock has been seen to fall.
inline constexpr double dead_band = 5, narrow_dead_band = 2, least_dead_band = 0.01, first_noise = 0.03;
/// A speed-up is a change of this many times the noise in a running mean with this gain.
inline constexpr double speed_up_score = 3, mean_gain = 0.25;
/// Drivers raise the clock above a load of 95% at the latest, and never lower it until frames are late.
inline constexpr double saturated = 0.955, unsaturated = 0.93, overloaded = 1.02;
/// They lower it below 85% at the earliest. A slowdown is theirs only this soon after such a load.
inline constexpr double underloaded = 0.86, underload_seconds = 0.5;
/// The clock is at its highest if this much saturation, or this many late frames, bring no speed-up of this size.
inline constexpr double response_seconds = 0.25, least_response = 0.04;
inline constexpr int response_late_frames = 6;
/// A driver that leaves the clock low under this load is one that waits for saturation.
inline constexpr double considerable_load = 0.6;
/// A slowdown of this factor is worth a probe, once it has held quality back for this long. So is a clock that has
/// never been seen at its highest, after longer.
inline constexpr double significant_slowdown = 1.1, probe_delay_seconds = 0.5, first_probe_seconds = 1.5;
/// Workloads are growing if they add this share of the time in each frame, in a running mean with this gain.
inline constexpr double growth = 0.002, growth_gain = 0.1;
/// Frames that are noisier than this hide what the clock does.
inline constexpr double most_noise = 0.06;
/// A probe fills the frame as far as levels may stay, for this long. With a slowdown to win back, it fills this much
/// more in each second.
inline constexpr double probe_seconds = 0.5, probe_growth = 0.3;
/// This many saturated frames show that the clock would have risen.
inline constexpr int probe_saturated_frames = 3;
/// With noise that is short of saturation, so it goes a little further, up to this load.
inline constexpr double probe_stretch = 1.03, probe_load = 0.97;
/// The value that a probe gives to a whole frame of GPU time, so that it finds levels that fill the frame.
inline constexpr double probe_value = 6;
/// The wait after a probe that found nothing. It grows with each one.
inline constexpr double first_retry_seconds = 4, retry_factor = 4;
/// While a probe's finding has not met the highest clock, that is taken to be this many times the best so far.
inline constexpr double highest_clock_ratio = 1.5;
/// Levels that a lower clock has stretched to these shares of the frame are kept: without penalty, and at all.
inline constexpr double stretched_safe = 0.96, stretched_stay = 0.99;
}  // namespace clock

/// Without timestamps.
namespace attribution {
/// Time that no knob is blamed for can never be saved, so the rest of the frame gets at most this share of the knobs'.
inline constexpr double most_other_share = 0.1;
/// An error of this many deviations is a surprise. A knob that has just changed level takes this many shares of one.
inline constexpr double surprise_score = 5, changed_weight = 60;
/// Any other takes one share, and up to this many more for its uncertainty.
inline constexpr double most_uncertain_weight = 30, most_extra_variance = 0.04;
/// With no GPU time for this many frames, intervals stand in for it.
inline constexpr int missing_frames = 30;
/// With frames in flight, a GPU that is a little too slow makes only one frame in so many late.
inline constexpr int longest_gap_in_overload = 40;
/// While frames are on time the GPU is then assumed quicker at this rate, which falls each time that proves wrong.
inline constexpr double first_speed_up = 1, least_speed_up = 0.003, speed_up_backoff = 8;
/// A frame that missed its refresh took at least this many frames.
inline constexpr double least_overrun = 1.1;
}  // namespace attribution

/// Sensors. A pair is where a condition ends and where it begins.
namespace sensors {
using Band = std::array<double, 2>;
inline constexpr double usual_limit_celsius = 95;
/// Degrees above the limit. Many CPUs are built to run at theirs, so only going past it counts.
inline constexpr Band warm_cpu{0.25, 0.9}, hot_cpu{1.5, 3.5};
/// A GPU throttles hard at its own, so it is kept below.
inline constexpr Band warm_gpu{-13, -8}, hot_gpu{-6, -2};
inline constexpr double warm_share = 0.85, hot_share = 0.7;
/// The share of a battery's charge that is spent.
inline constexpr Band low_battery{0.75, 0.8};
inline constexpr double low_battery_share = 0.75;
inline constexpr Band full_memory{0.9, 0.95};
}  // namespace sensors

}  // namespace tactus::control::detail::tuning
