#include <algorithm>

#include <tactus/app/detail/frame_ledger.hpp>

namespace tactus::detail {

void FrameLedger::begin_frame(Duration now, const Pacer::Slot& slot) {
    if (settled_ < ended_) record(ended_ - 1).interval = slot.previous_span.value_or(now - record(ended_ - 1).start);
    while (settled_ < ended_ &&
           (settled_ < gpu_finished_ || !record(settled_).outcome.shown || ended_ - settled_ == records_.size())) {
        settle_oldest();
    }
    record(ended_).start = now;
    record(ended_).slot = slot;
}

void FrameLedger::end_frame(const Outcome& outcome) {
    Record& frame = record(ended_++);
    frame.outcome = outcome;
    frame.interval = frame.gpu = {};
    frame.target = from_seconds(1 / quality_.settings().frame_rate);
    frame.held = quality_.frame_interval();
    frame.gpu_timing = control::GpuTiming::none;
    frame.samples.assign_range(quality_.samples());
    frame.runs.assign_range(quality_.runs());
    warn(outcome);
    if (frame.held > frame.target && !told_of_rate_) tell_of_lowered_rate(frame);
    if (telemetry_.trace) trace_frame(*telemetry_.trace, frame);
}

void FrameLedger::gpu_finished(const GpuFrameTime& time) {
    if (time.frame < settled_ || time.frame >= ended_) return;
    gpu_finished_ = time.frame + 1;
    if (!time.known) return;
    Record& frame = record(time.frame);
    frame.gpu = time.total;
    frame.gpu_timing = time.passes.empty() ? control::GpuTiming::total : control::GpuTiming::per_knob;
    for (const GpuPassTime& pass : time.passes) {
        if (pass.owner >= 0 && pass.owner < std::ssize(frame.samples) &&
            frame.samples[pass.owner].level != control::not_run) {
            frame.samples[pass.owner].cost.gpu_ms += to_milliseconds(pass.time);
        }
        telemetry_.pass_timing(pass.name).add(pass.time, time.frame);
        if (telemetry_.trace) telemetry_.trace->gpu_span(pass.name, frame.start + frame.outcome.cpu, pass.time);
    }
}

void FrameLedger::close() {
    while (settled_ < ended_) settle_oldest();
}

void FrameLedger::slow_down(Record& frame) const {
    const SimulatedMachine& machine = quality_.simulated();
    if (machine.cpu_slowdown == 1 && machine.gpu_slowdown == 1) return;
    const Duration cpu = frame.outcome.cpu = from_seconds(to_seconds(frame.outcome.cpu) * machine.cpu_slowdown);
    frame.gpu = from_seconds(to_seconds(frame.gpu) * machine.gpu_slowdown);
    for (control::Sample& sample : frame.samples)
        sample.cost = {sample.cost.cpu_ms * machine.cpu_slowdown, sample.cost.gpu_ms * machine.gpu_slowdown};
    const Duration work = quality_.settings().shared_cores ? cpu + frame.gpu : std::max(cpu, frame.gpu);
    if (frame.interval != Duration{}) frame.interval = std::max(frame.interval, work);
}

void FrameLedger::teach_governor(Record& frame) {
    control::Cost other{to_milliseconds(frame.outcome.cpu), to_milliseconds(frame.gpu)};
    for (std::size_t knob = 0; knob < frame.samples.size(); ++knob) {
        control::Sample& sample = frame.samples[knob];
        if (sample.level == control::not_run) continue;
        // Knobs that ran side by side can add up to more than the frame.
        other = {std::max(0.0, other.cpu_ms - sample.cost.cpu_ms), std::max(0.0, other.gpu_ms - sample.cost.gpu_ms)};
        // The governor is told what one tick costs, so the ticks that catch up after a hitch teach it nothing new.
        sample.cost = {sample.cost.cpu_ms / frame.runs[knob], sample.cost.gpu_ms / frame.runs[knob]};
    }
    quality_.governor().report(
        {frame.samples, other, frame.gpu_timing, to_milliseconds(frame.interval), frame.outcome.teaches});
}

bool FrameLedger::count(const Record& frame, bool missed_refresh) {
    frames_at_level_.resize(std::max(frames_at_level_.size(), frame.samples.size()));
    for (std::size_t knob = 0; knob < frame.samples.size(); ++knob) {
        frames_at_level_[knob].resize(quality_.governor().knob(static_cast<int>(knob)).levels.size());
        const int level = frame.samples[knob].level;
        if (level != control::not_run) ++frames_at_level_[knob][static_cast<std::size_t>(level)];
    }
    const Duration cpu = frame.outcome.cpu;
    const Duration work = quality_.settings().shared_cores ? cpu + frame.gpu : std::max(cpu, frame.gpu);
    // An interval that is known from the display is whole refreshes, and one more than was meant shows.
    const double refresh_rate = frame.slot.deadline ? quality_.settings().refresh_rate : 0;
    const auto longest = [&](Duration allowed) {
        if (refresh_rate <= 0) return allowed * 3 / 2;
        return std::max(allowed, from_seconds(1 / refresh_rate)) + from_seconds(0.5 / refresh_rate);
    };
    const auto misses = [&](Duration allowed) {
        return frame.outcome.shown && (work > allowed || frame.interval > longest(allowed) || missed_refresh);
    };
    auto rate = std::ranges::find(rates_, frame.held, &Rate::interval);
    if (rate == rates_.end()) {
        // A game may set a new target in every frame.
        if (rates_.size() == most_rates) rates_.erase(std::ranges::min_element(rates_, {}, &Rate::frames));
        rate = rates_.insert(rates_.end(), {frame.held});
    }
    const bool late = misses(frame.held);
    ++rate->frames;
    ++telemetry_.frames;
    if (late) {
        ++rate->late_frames;
        ++telemetry_.late_frames;
    }
    if (misses(frame.target) || (frame.outcome.shown && frame.held > frame.target)) ++telemetry_.late_frames_at_target;
    return late;
}

void FrameLedger::settle_oldest() {
    Record& frame = record(settled_++);
    const bool missed_refresh = pacer_.note_frame(frame.slot, frame.outcome.submitted, frame.gpu);
    slow_down(frame);
    teach_governor(frame);
    remember(frame, count(frame, missed_refresh));
    const Duration cpu = frame.outcome.cpu;
    telemetry_.cpu_ms.add(to_milliseconds(cpu));
    if (settled_ < ended_ || frame.interval != Duration{}) telemetry_.frame_ms.add(to_milliseconds(frame.interval));
    if (frame.gpu_timing != control::GpuTiming::none) telemetry_.gpu_ms.add(to_milliseconds(frame.gpu));
    if (Trace* trace = telemetry_.trace.get()) {
        trace->value("cpu_ms", frame.start, to_milliseconds(cpu));
        trace->value("budget_ms", frame.start, to_milliseconds(frame.held));
        trace->value("gpu_ms", frame.start, to_milliseconds(frame.gpu));
        if (frame.interval != Duration{}) trace->value("frame_ms", frame.start, to_milliseconds(frame.interval));
    }
}

void FrameLedger::remember(const Record& frame, bool late) {
    const auto ms = [](Duration time) { return static_cast<float>(to_milliseconds(time)); };
    FrameHistory::Frame kept{settled_ - 1,       ms(frame.outcome.cpu), ms(frame.gpu),
                             ms(frame.interval), ms(frame.held),        late};
    kept.levels.fill(control::not_run);
    for (std::size_t knob = 0; knob < frame.samples.size(); ++knob)
        kept.levels[knob] = static_cast<std::int8_t>(frame.samples[knob].level);
    history_.add(kept);
}

void FrameLedger::tell_of_lowered_rate(const Record& frame) {
    told_of_rate_ = true;
    const double tick_ms = quality_.tick_ms;
    const bool mostly_ticks = tick_ms > to_milliseconds(frame.target) / 2;
    log_.note("not even the lowest levels fit {:.4g} frames a second{}, so a steady {:.4g} is held until they do",
              1 / to_seconds(frame.target), mostly_ticks ? text(" beside the {:.1f} ms of a tick", tick_ms) : "",
              1 / to_seconds(frame.held));
}

void FrameLedger::warn(const Outcome& outcome) {
    const Record& frame = record(ended_ - 1);
    // Nobody has been playing during the first frame.
    if (ended_ <= 2) told_dropped_ = outcome.dropped;
    if (outcome.dropped > told_dropped_ && frame.start >= quiet_of_dropping_until_) {
        log_.note("the game fell behind, and {:.2f} s of its time were dropped",
                  to_seconds(outcome.dropped - told_dropped_));
        told_dropped_ = outcome.dropped;
        quiet_of_dropping_until_ = frame.start + std::chrono::seconds(30);
    }
    if (!outcome.teaches) return;
    // A machine on which every frame is long has no use for a line about each.
    const Timing* culprit = outcome.cpu > 2 * std::max(frame.held, usual_cpu_) ? telemetry_.dearest() : nullptr;
    if (culprit && frame.start >= next_long_frame_warning_) {
        log_.warning("frame {} took {:.1f} ms, of which '{}' took {:.1f} ms", ended_ - 1, to_milliseconds(outcome.cpu),
                     culprit->name, to_milliseconds(culprit->latest));
        next_long_frame_warning_ = frame.start + std::chrono::seconds(1);
    }
    usual_cpu_ += (std::min(outcome.cpu, 4 * std::max(frame.held, usual_cpu_)) - usual_cpu_) / 16;
}

void FrameLedger::trace_frame(Trace& trace, const Record& frame) {
    const control::Governor& governor = quality_.governor();
    for (const control::Decision& decision : governor.journal(traced_decisions_)) {
        trace.moment(governor.explain(decision), frame.start);
        trace.value(governor.knob(decision.knob).name + " level", frame.start, decision.to);
    }
    traced_decisions_ = governor.decision_count();
    for (std::size_t knob = 0; knob < frame.samples.size(); ++knob) {
        const control::Sample& sample = frame.samples[knob];
        if (sample.level == control::not_run) continue;
        const std::string& name = governor.knob(static_cast<int>(knob)).name;
        trace.value(name + " workload", frame.start, sample.workload.first);
        if (sample.workload.second != 0) trace.value(name + " second workload", frame.start, sample.workload.second);
    }
    for (const auto& [name, counter] : telemetry_.counters())
        trace.value(name, frame.start, static_cast<double>(counter.value()));
    for (const auto& [name, gauge] : telemetry_.gauges()) trace.value(name, frame.start, gauge.value());
}

}  // namespace tactus::detail
