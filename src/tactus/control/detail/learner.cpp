#include <algorithm>
#include <cmath>

#include <tactus/control/detail/learner.hpp>

namespace tactus::control::detail {
namespace {

double on(const Cost& cost, int processor) { return processor == cpu ? cost.cpu_ms : cost.gpu_ms; }

CostFilter filter_for(const Knob& knob, int processor) {
    std::vector<Terms> guesses;
    guesses.reserve(knob.levels.size());
    for (const Level& level : knob.levels)
        guesses.push_back({on(level.fixed, processor), on(level.cost, processor), on(level.second_cost, processor)});
    return CostFilter(guesses);
}

CostFilter constant_filter(double guess_ms) { return CostFilter(std::array<Terms, 1>{{{guess_ms}}}); }

}  // namespace

Learner::Learner(double frame_ms) : other_{constant_filter(0.2 * frame_ms), constant_filter(0.05 * frame_ms)} {}

void Learner::add(const Knob& knob) {
    subjects_.push_back({&knob, {filter_for(knob, cpu), filter_for(knob, gpu)}});
    recall(subjects_.back());
    for (Subject& subject : subjects_)
        for (int k = 0; k < std::ssize(subjects_); ++k)
            if (subjects_[k].knob->name == subject.knob->scaled_by.knob) subject.driver = k;
}

void Learner::learn(std::span<const Measured> samples, const Finished& frame, const Situation& situation) {
    const bool shared_cores = situation.settings.shared_cores;
    Use work = Use::from(frame.other);
    for (const Measured& measured : samples) work += Use::from(measured.sample.cost);
    work = work.folded(shared_cores);
    const double work_ms = std::fmax(work[cpu], work[gpu]);
    // A hitch is no reason to forget faster.
    const double seconds = std::min(frame.interval_ms > 0 ? frame.interval_ms : std::fmax(work_ms, situation.frame_ms),
                                    2 * situation.frame_ms) /
                           1000;

    for (Subject& subject : subjects_) subject.idle_seconds += seconds;
    for (const Measured& measured : samples) {
        Subject& subject = subjects_[measured.knob];
        discoveries_ += subject.filters[cpu].has_learnt() || std::isnan(measured.sample.cost.cpu_ms) ? 0 : 1;
        subject.level = measured.sample.level;
        subject.workload = measured.sample.workload;
        subject.idle_seconds = 0;
    }

    gather(samples, frame, cpu);
    Outcome on_cpu = observe(cpu, seconds), on_gpu;
    gather(samples, frame, gpu);
    if (frame.gpu_timing == GpuTiming::none) {
        infer_gpu(frame, on_cpu.actual_ms, situation);
    } else {
        frames_without_gpu_ = 0;
        knows_gpu_shares_ = frame.gpu_timing == GpuTiming::per_knob;
        if (frame.gpu_timing == GpuTiming::total) apportion(frame.other.gpu_ms);
        on_gpu = observe(gpu, seconds);
        if (!shared_cores) size_margin(gpu, on_gpu, seconds, situation);
    }
    if (shared_cores) {
        on_cpu = {on_cpu.actual_ms + on_gpu.actual_ms, on_cpu.predicted_ms + on_gpu.predicted_ms,
                  on_cpu.doubt_ms2 + on_gpu.doubt_ms2};
    }
    size_margin(cpu, on_cpu, seconds, situation);
    // Frames that no levels could have saved are not the margin's fault.
    const Use excess{
        {on_cpu.actual_ms - on_cpu.predicted_ms, shared_cores ? 0 : on_gpu.actual_ms - on_gpu.predicted_ms}};
    if ((situation.floors + excess).within({{situation.frame_ms, situation.frame_ms, HUGE_VAL}}))
        late_account_.add(work_ms > situation.frame_ms, situation.settings.late_share);
    stutter_.add(work_ms, frame.interval_ms, situation.frame_ms, situation.settings.late_share);
}

void Learner::gather(std::span<const Measured> samples, const Finished& frame, int processor) {
    parts_.clear();
    parts_.push_back({&other_[processor], {}, on(frame.other, processor)});
    for (const auto& [knob, sample] : samples) {
        Subject& subject = subjects_[knob];
        double factor = 1;
        if (subject.driver >= 0 && (processor == cpu ? subject.knob->scaled_by.cpu : subject.knob->scaled_by.gpu))
            factor = subjects_[subject.driver].knob->levels[subjects_[subject.driver].level].factor;
        parts_.push_back(
            {&subject.filters[processor], {sample.level, sample.workload, factor}, on(sample.cost, processor)});
    }
    for (Part& part : parts_) part.estimate = part.filter->estimate(part.point);
}

/// Shares a total among the parts. All take a like share of the error, and a part that is in doubt takes more. A
/// surprise that comes with a change of level is laid on the knobs that changed, however cheap they had seemed.
void Learner::apportion(double total_ms) {
    // Time that no knob is blamed for can never be saved, so it is safer to blame the knobs for too much.
    double predicted = 0;
    for (const Part& part : std::span(parts_).subspan(1)) predicted += part.estimate.ms;
    double& other_ms = parts_.front().estimate.ms;
    if (parts_.size() > 1 && other_ms > 0.1 * predicted) {
        other_[gpu].shift(std::log(0.1 * predicted / other_ms));
        other_ms = 0.1 * predicted;
    }
    predicted += other_ms;

    const double noise = square(margins_[gpu].deviation());
    const bool first = !other_[gpu].has_learnt(), surprise = square(std::log(total_ms / predicted)) > 25 * noise;
    const auto slack = [&](const Part& part) {
        if (first) return 1.0;
        if (surprise && total_ms > predicted && part.filter->is_fresh(part.point.level)) return 60.0;
        return 1 + std::min(part.estimate.ms / predicted * part.estimate.variance / noise, 30.0);
    };
    // Newton's method on the logarithm of the sum, which is convex.
    const double goal = std::log(std::max(total_ms, 1e-4));
    double stretch = 0, mean_slack = 1, most_slack = 1;
    for (const Part& part : parts_) most_slack = std::max(most_slack, slack(part));
    for (int round = 0; round < 24; ++round) {
        double sum = 0, slope = 0;
        for (Part& part : parts_) {
            sum += part.ms = part.estimate.ms * std::exp(stretch * slack(part));
            slope += part.ms * slack(part);
        }
        mean_slack = slope / sum;
        const double step = (goal - std::log(sum)) / mean_slack;
        if (!(std::abs(step) > 1e-6)) break;
        stretch += std::min(step, 10 / most_slack);
    }
    for (Part& part : parts_) {
        part.extra_variance = std::clamp(noise * (square(slack(part) / mean_slack) - 1), 0.0, 0.04);
        if (std::isnan(total_ms)) part.ms = total_ms;
    }
}

Learner::Outcome Learner::observe(int processor, double seconds) {
    Outcome outcome;
    double correction_sum = 0, witnesses = 0;
    for (const Part& part : parts_) {
        outcome.actual_ms += part.ms;
        if (std::isnan(part.ms)) continue;
        // The margin has to cover the error of the prediction that the frame was planned with, which is older.
        outcome.predicted_ms += part.estimate.ms * std::exp(-part.filter->recent_correction());
        outcome.doubt_ms2 += square(part.estimate.ms) * part.estimate.variance;
        if (part.estimate.variance > 1 && part.ms > 2 * part.estimate.ms) outcome.doubt_ms2 += square(part.ms);
        const double correction = part.filter->observe(part.point, part.ms, seconds, part.extra_variance);
        if (!part.filter->is_telling(part.point.level) || part.estimate.variance > 0.01) continue;
        correction_sum += correction * part.estimate.ms;
        witnesses += part.estimate.ms;
    }
    if (witnesses == 0) return outcome;
    // The filters trail a load that keeps moving, unless they are moved along with it.
    const double machine = correction_sum / witnesses, foreseen = trends_[processor].slope() * seconds;
    trends_[processor].add(machine + foreseen, seconds, margins_[processor].deviation());
    other_[processor].shift(foreseen);
    for (Subject& subject : subjects_) {
        // A knob that shows nothing of its own load is taken to follow the machine.
        CostFilter& filter = subject.filters[processor];
        filter.shift(filter.is_telling(subject.level) ? foreseen : foreseen + machine);
    }
    return outcome;
}

void Learner::infer_gpu(const Finished& frame, double cpu_ms, const Situation& situation) {
    frames_without_gpu_ = std::min(frames_without_gpu_ + 1, 1000);
    const bool timings_may_return = other_[gpu].has_learnt() && frames_without_gpu_ < 30;
    if (timings_may_return || frame.interval_ms <= 0 || std::isnan(cpu_ms)) return;
    double predicted = 0;
    for (const Part& part : parts_) predicted += part.estimate.ms;
    const double refresh_rate = situation.settings.refresh_rate;
    const double frame_ms = std::max(situation.frame_ms, refresh_rate > 0 ? 1000 / refresh_rate : 0);
    const double correction = blind_gpu_.correction(predicted, cpu_ms, frame.interval_ms, frame_ms);
    other_[gpu].shift(correction);
    for (Subject& subject : subjects_) subject.filters[gpu].shift(correction);
}

void Learner::size_margin(int processor, const Outcome& outcome, double seconds, const Situation& situation) {
    // Errors count against at least a quarter of the frame, or the jitter of a nearly idle processor would be huge.
    const double scale = std::max(outcome.predicted_ms, situation.frame_ms / 4);
    Margin& margin = margins_[processor];
    // The planner charges for ignorance of a level separately.
    if (std::isnan(outcome.actual_ms) || outcome.doubt_ms2 > square(scale * std::max(margin.deviation(), 0.05))) return;
    const double excess = outcome.actual_ms - outcome.predicted_ms;
    margin.add(excess / scale, situation.floors[processor] + excess < situation.frame_ms, seconds);
}

Profile Learner::remember() const {
    Profile profile = profile_;
    for (int p = 0; p < processors; ++p) {
        if (!other_[p].has_learnt()) continue;
        profile.other_ms[p] = other(p).ms;
        profile.deviation[p] = margins_[p].deviation();
    }
    for (const Subject& subject : subjects_) {
        if (!subject.filters[cpu].has_learnt()) continue;
        Profile::Entry& entry = profile.knobs[subject.knob->name] = {.workload = subject.workload};
        for (int p = 0; p < processors; ++p) {
            const CostFilter& filter = subject.filters[p];
            entry.exponent[p] = filter.exponent();
            for (int level = 0; filter.has_learnt() && level < std::ssize(subject.knob->levels); ++level)
                entry.levels[p][level_key(*subject.knob, level)] = filter.remember(level);
        }
    }
    return profile;
}

void Learner::recall(Profile profile) {
    profile_ = std::move(profile);
    for (int p = 0; p < processors; ++p) {
        if (profile_.other_ms[p] <= 0) continue;
        other_[p].recall(std::array{std::optional(CostFilter::Memory{{profile_.other_ms[p]}, 0, true})}, 1, {});
        margins_[p].recall(profile_.deviation[p]);
    }
    for (Subject& subject : subjects_) recall(subject);
    ++discoveries_;
}

void Learner::recall(Subject& subject) const {
    const auto found = profile_.knobs.find(subject.knob->name);
    if (found == profile_.knobs.end()) return;
    const Profile::Entry& entry = found->second;
    subject.workload = entry.workload;
    for (int p = 0; p < processors; ++p) {
        std::vector<std::optional<CostFilter::Memory>> levels(subject.knob->levels.size());
        for (int level = 0; level < std::ssize(levels); ++level) {
            const auto memory = entry.levels[p].find(level_key(*subject.knob, level));
            if (memory != entry.levels[p].end()) levels[level] = memory->second;
        }
        subject.filters[p].recall(levels, entry.exponent[p], entry.workload);
    }
}

}  // namespace tactus::control::detail
