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

void Learner::Model::publish(Curves& curves) const {
    for (int p = 0; p < processors; ++p) filters[p].publish(curves[p]);
    views.publish(filters[gpu], curves[gpu]);
}

Learner::Learner(double frame_ms)
    : other_{.filters = {constant_filter(tuning::prior::other_cpu_share * frame_ms),
                         constant_filter(tuning::prior::other_gpu_share * frame_ms)}} {}

void Learner::add(const Knob& knob) {
    models_.push_back({&knob, {filter_for(knob, cpu), filter_for(knob, gpu)}});
    restore(models_.back());
    for (Model& model : models_)
        for (int k = 0; k < std::ssize(models_); ++k)
            if (models_[k].knob->name == model.knob->scaled_by.knob) model.scaler = k;
}

Usage Learner::other() const { return {{other_.filters[cpu].estimate({}).ms, other_.filters[gpu].estimate({}).ms}}; }

void Learner::learn(std::span<const Measurement> measurements, const FrameFinished& frame, const Settings& settings,
                    const Plan& plan, const Usage& floors) {
    const double frame_ms = plan.frame_ms > 0 ? plan.frame_ms : 1000 / settings.frame_rate;
    Usage work = Usage::from(frame.other);
    owners_.assign({{&other_, 1}});
    for (const auto& [knob, sample] : measurements) {
        owners_.push_back({&models_[knob], knob < std::ssize(plan.knobs) ? plan.knobs[knob].runs : 1});
        work += Usage::from(sample.cost) * owners_.back().runs;
    }
    work = work.folded(settings.shared_cores);
    const double work_ms = std::fmax(work[cpu], work[gpu]);
    // A long frame is no reason to forget faster.
    const double interval_ms = frame.interval_ms > 0 ? frame.interval_ms : std::fmax(work_ms, frame_ms);
    const double seconds = std::min(interval_ms, 2 * frame_ms) / 1000;
    const bool all_timed = frame.gpu_timing != GpuTiming::none && !std::isnan(work[cpu] + work[gpu]);
    recent_work_.add(all_timed ? work_ms : INFINITY, seconds);

    for (Model& model : models_) model.idle_seconds += seconds;
    for (const auto& [knob, sample] : measurements) {
        Model& model = models_[knob];
        if (!model.filters[cpu].has_learnt() && !std::isnan(sample.cost.cpu_ms)) ++discoveries_;
        model.level = sample.level;
        model.workload = sample.workload;
        model.idle_seconds = 0;
    }

    gather(measurements, frame, cpu);
    Totals on_cpu = observe(cpu, seconds), on_gpu;
    gather(measurements, frame, gpu);
    if (frame.gpu_timing == GpuTiming::none) {
        infer_gpu(frame, on_cpu.actual_ms, settings, frame_ms);
    } else {
        on_gpu = learn_gpu(frame, settings, frame_ms, seconds);
        if (!settings.shared_cores) size_margin(gpu, on_gpu, floors[gpu], frame_ms, seconds);
    }
    if (settings.shared_cores) {
        on_cpu = {on_cpu.actual_ms + on_gpu.actual_ms, on_cpu.predicted_ms + on_gpu.predicted_ms,
                  on_cpu.variance_ms2 + on_gpu.variance_ms2};
        on_gpu = {};
    }
    size_margin(cpu, on_cpu, floors[cpu], frame_ms, seconds);

    // Frames that no levels could have saved are not the margin's fault, nor are those that wait for a higher clock.
    const Usage excess{{on_cpu.actual_ms - on_cpu.predicted_ms, on_gpu.actual_ms - on_gpu.predicted_ms}};
    const bool waits_for_clock = work[gpu] > frame_ms && on_gpu.actual_ms * clock_.planned_slowdown() < frame_ms;
    if ((floors + excess).longest_ms() <= frame_ms && !waits_for_clock)
        late_account_.add(work_ms > frame_ms, settings.late_share);
    missed_refreshes_.add(work_ms, frame.interval_ms, frame_ms, settings.late_share);
}

void Learner::gather(std::span<const Measurement> measurements, const FrameFinished& frame, int processor) {
    parts_.assign({{&other_.filters[processor], {}, on(frame.other, processor)}});
    for (const auto& [knob, sample] : measurements) {
        Model& model = models_[knob];
        double factor = 1;
        if (model.scaler >= 0 && (processor == cpu ? model.knob->scaled_by.cpu : model.knob->scaled_by.gpu))
            factor = models_[model.scaler].knob->levels[models_[model.scaler].level].factor;
        const CostFilter::Point point{sample.level, sample.workload, factor};
        if (processor == gpu && frame.gpu_timing != GpuTiming::none) model.views.follow(model.filters[gpu], point);
        parts_.push_back({&model.filters[processor], point, on(sample.cost, processor)});
    }
    for (Part& part : parts_) part.estimate = part.filter->estimate(part.point);
}

Learner::Totals Learner::learn_gpu(const FrameFinished& frame, const Settings& settings, double frame_ms,
                                   double seconds) {
    frames_without_gpu_ = 0;
    knows_gpu_shares_ = frame.gpu_timing == GpuTiming::per_knob;
    if (frame.gpu_timing == GpuTiming::total) {
        attribute(parts_, frame.other.gpu_ms / clock_.slowdown(), margins_[gpu].deviation());
        for (Part& part : parts_) part.ms *= clock_.slowdown();
    }
    if (!settings.shared_cores) remove_clock(frame_ms, frame.interval_ms, seconds);
    return observe(gpu, seconds);
}

/// Turns the parts' times into those at the highest clock.
void Learner::remove_clock(double frame_ms, double interval_ms, double seconds) {
    double total_ms = 0;
    samples_.clear();
    for (std::size_t i = 0; i < parts_.size(); ++i) {
        const int index = i == 0 ? max_knobs : int(owners_[i].model - models_.data());
        samples_.push_back({index, parts_[i].filter, parts_[i].point, parts_[i].ms});
        total_ms += parts_[i].ms;
    }
    // A frame that the GPU made late is an overload, however long it then waited for a refresh.
    const double load = total_ms / (total_ms > frame_ms ? frame_ms : std::max(frame_ms, interval_ms));
    const double change = std::isnan(total_ms) ? 0 : clock_.observe(samples_, load, seconds);
    if (change != 0) {
        other_.filters[gpu].shift(change);
        for (Model& model : models_) {
            model.filters[gpu].shift(change);
            model.views.shift(change);
        }
    }
    for (Part& part : parts_) {
        part.ms /= clock_.last_slowdown();
        if (change != 0) part.estimate = part.filter->estimate(part.point);
    }
}

Learner::Totals Learner::observe(int processor, double seconds) {
    Totals totals;
    double correction_sum = 0, settled_ms = 0;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
        const Part& part = parts_[i];
        const auto [model, runs] = owners_[i];
        totals.actual_ms += runs * part.ms;
        if (std::isnan(part.ms)) continue;
        const auto kind = model->alternations[processor].classify(*part.filter, part.point, part.ms, part.estimate.ms);
        // The errors so far were no noise.
        if (kind == Alternation::Frame::first_detected &&
            part.estimate.ms > totals.predicted_ms * tuning::negligible_share)
            margins_[processor] = {};
        if (kind != Alternation::Frame::heavy) {
            totals.predicted_ms += runs * part.ms;
            continue;
        }
        // The margin has to cover the error of the prediction that the frame was planned with, which is older.
        totals.predicted_ms += runs * part.estimate.ms * std::exp(-part.filter->recent_correction());
        totals.variance_ms2 += square(runs * part.estimate.ms) * part.estimate.variance;
        if (part.estimate.variance > 1 && part.ms > 2 * part.estimate.ms) totals.variance_ms2 += square(part.ms);
        const double correction = part.filter->observe(part.point, part.ms, seconds, part.extra_variance);
        if (!part.filter->is_informative(part.point.level) || part.estimate.variance > tuning::trend::settled_variance)
            continue;
        correction_sum += correction * part.estimate.ms;
        settled_ms += part.estimate.ms;
    }
    if (settled_ms > 0) follow_trend(processor, correction_sum / settled_ms, seconds);
    return totals;
}

/// The filters trail a load that keeps moving, unless they are moved along with it.
void Learner::follow_trend(int processor, double common_correction, double seconds) {
    const double expected = trends_[processor].slope() * seconds;
    trends_[processor].add(common_correction + expected, seconds, margins_[processor].deviation());
    other_.filters[processor].shift(expected);
    for (Model& model : models_) {
        // A knob that shows nothing of its own cost is taken to follow the others.
        CostFilter& filter = model.filters[processor];
        filter.shift(filter.is_informative(model.level) ? expected : expected + common_correction);
    }
}

void Learner::infer_gpu(const FrameFinished& frame, double cpu_ms, const Settings& settings, double frame_ms) {
    frames_without_gpu_ = std::min(frames_without_gpu_ + 1, tuning::attribution::missing_frames);
    const bool timings_may_return =
        other_.filters[gpu].has_learnt() && frames_without_gpu_ < tuning::attribution::missing_frames;
    if (timings_may_return || frame.interval_ms <= 0 || std::isnan(cpu_ms)) return;
    double predicted_ms = 0;
    for (const Part& part : parts_) predicted_ms += part.estimate.ms * clock_.slowdown();
    const double refresh_ms = settings.refresh_rate > 0 ? 1000 / settings.refresh_rate : 0;
    const double correction =
        interval_inference_.correction(predicted_ms, cpu_ms, frame.interval_ms, std::max(frame_ms, refresh_ms));
    other_.filters[gpu].shift(correction);
    for (Model& model : models_) model.filters[gpu].shift(correction);
}

void Learner::size_margin(int processor, const Totals& totals, double floor_ms, double frame_ms, double seconds) {
    const double scale = std::max(totals.predicted_ms, tuning::margin::least_scale * frame_ms);
    Margin& margin = margins_[processor];
    // The planner charges for the uncertainty of a level separately.
    const double most_uncertainty = scale * std::max(margin.deviation(), tuning::margin::least_uncertainty);
    if (std::isnan(totals.actual_ms) || totals.variance_ms2 > square(most_uncertainty)) return;
    const double excess = totals.actual_ms - totals.predicted_ms;
    margin.add(excess / scale, floor_ms + excess < frame_ms, seconds);
}

Profile Learner::save() const {
    Profile profile = profile_;
    for (int p = 0; p < processors; ++p) {
        if (!other_.filters[p].has_learnt()) continue;
        profile.other_ms[p] = other()[p];
        profile.deviation[p] = margins_[p].deviation();
    }
    for (const Model& model : models_) {
        if (!model.filters[cpu].has_learnt()) continue;
        Profile::Entry& entry = profile.knobs[model.knob->name] = {.workload = model.workload};
        for (int p = 0; p < processors; ++p) {
            const CostFilter& filter = model.filters[p];
            entry.exponent[p] = filter.exponent();
            for (int level = 0; filter.has_learnt() && level < std::ssize(model.knob->levels); ++level)
                entry.levels[p][level_key(*model.knob, level)] = filter.save(level);
        }
    }
    return profile;
}

void Learner::restore(Profile profile) {
    profile_ = std::move(profile);
    for (int p = 0; p < processors; ++p) {
        if (profile_.other_ms[p] <= 0) continue;
        const CostFilter::SavedLevel saved{{profile_.other_ms[p]}, 0, true};
        other_.filters[p].restore(std::array{std::optional(saved)}, 1, {});
        margins_[p].restore(profile_.deviation[p]);
    }
    for (Model& model : models_) restore(model);
    ++discoveries_;
}

void Learner::restore(Model& model) const {
    const auto found = profile_.knobs.find(model.knob->name);
    if (found == profile_.knobs.end()) return;
    const Profile::Entry& entry = found->second;
    model.workload = entry.workload;
    for (int p = 0; p < processors; ++p) {
        std::vector<std::optional<CostFilter::SavedLevel>> levels(model.knob->levels.size());
        for (int level = 0; level < std::ssize(levels); ++level) {
            const auto saved = entry.levels[p].find(level_key(*model.knob, level));
            if (saved != entry.levels[p].end()) levels[level] = saved->second;
        }
        model.filters[p].restore(levels, entry.exponent[p], entry.workload);
    }
}

}  // namespace tactus::control::detail
