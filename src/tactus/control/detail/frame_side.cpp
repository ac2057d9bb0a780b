#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include <tactus/control/detail/checks.hpp>
#include <tactus/control/detail/frame_side.hpp>

namespace tactus::control::detail {
namespace {

double time_or_nan(double ms) { return is_time(ms) ? ms : NAN; }

auto moment(const Decision& decision) { return std::pair(decision.frame, decision.revision); }

}  // namespace

FrameSide::FrameSide(Channels& channels, const Settings& settings) : channels_(channels), settings_(settings) {
    if (const char* fault = fault_in(settings)) throw std::invalid_argument(std::string("the governor's ") + fault);
    // The prices point at the states between frames, and reporting must not allocate.
    states_.reserve(max_knobs);
    knobs_.reserve(max_knobs);
    measurements_.reserve(max_knobs);
}

int FrameSide::add_knob(Knob knob) {
    std::vector<const Knob*> others;
    others.reserve(states_.size());
    for (const KnobState& state : states_) others.push_back(state.knob);
    check(knob, others);
    const int index = int(states_.size());
    prices_.resize(states_.size() + 1);
    const Knob& kept = *knobs_.emplace_back(std::make_unique<const Knob>(std::move(knob)));
    states_.push_back({.knob = &kept, .ceiling = int(kept.levels.size()) - 1, .rules = {.knob = index, .all = {}}});
    update_rules(states_.back());
    return index;
}

bool FrameSide::set_settings(const Settings& settings) noexcept {
    if (fault_in(settings)) return false;
    unsent_settings_ |= settings != settings_;
    settings_ = settings;
    send_changes();
    return true;
}

void FrameSide::set_conditions(const Conditions& conditions) noexcept {
    readings_ = Readings::from(conditions);
    unsent_readings_ = true;
    send_changes();
}

void FrameSide::set_preset(Preset preset) noexcept {
    unsent_settings_ |= preset != preset_;
    preset_ = preset;
    for (KnobState& state : states_) update_rules(state);
    send_changes();
}

KnobState* FrameSide::find(int knob, int level) noexcept {
    if (knob < 0 || knob >= std::ssize(states_)) return nullptr;
    return level >= 0 && level < std::ssize(states_[knob].knob->levels) ? &states_[knob] : nullptr;
}

void FrameSide::update_rules(KnobState& state) noexcept {
    const Rules rules = state.derive_rules(preset_);
    if (rules == state.rules) return;
    state.rules = rules;
    if (!state.started) levels_[rules.knob] = *rules.ordinary;
    unsent_rules_ |= std::uint64_t{1} << rules.knob;
    send_changes();
}

void FrameSide::reserve(const Cost& cost, int frames) noexcept {
    reserved_ = Usage::from(cost);
    reserved_frames_ = frames;
}

bool FrameSide::send_changes() noexcept {
    if (unsent_rules_ == 0 && !unsent_settings_ && !unsent_readings_) return true;
    auto& up = channels_.up;
    if (!up.has_room(2 * states_.size() + 3)) return false;
    if (unsent_settings_) {
        up.push(settings_);
        up.push(preset_);
    }
    if (unsent_readings_) up.push(readings_);
    unsent_settings_ = unsent_readings_ = false;
    for (; knobs_sent_ < states_.size(); ++knobs_sent_) up.push(NewKnob{states_[knobs_sent_].knob});
    for (; unsent_rules_ != 0; unsent_rules_ &= unsent_rules_ - 1)
        up.push(states_[std::countr_zero(unsent_rules_)].rules);
    up.end_batch();
    return true;
}

void FrameSide::choose(std::span<const Workload> workloads) noexcept {
    ++frames_;
    revision_ = 0;
    if (reserved_frames_ > 0) {
        --reserved_frames_;
    } else {
        reserved_ = {};
    }
    for (KnobState& state : states_) {
        state.settled = false;
        if (state.announced_frames > 0) {
            --state.announced_frames;
        } else {
            state.announced.runs = false;
        }
    }
    decide(workloads, channels_.down.take());
}

void FrameSide::revise(std::span<const Workload> workloads) noexcept {
    if (frames_ == 0) return choose(workloads);
    if (revision_ < UINT8_MAX) ++revision_;
    decide(workloads, false);
}

void FrameSide::decide(std::span<const Workload> workloads, bool new_plan) noexcept {
    const int count = int(states_.size());
    for (int k = 0; k < count; ++k) {
        KnobState& state = states_[k];
        if (k < std::ssize(workloads) && !state.settled && (!workloads[k].runs || is_valid(workloads[k])))
            state.given = workloads[k].runs ? workloads[k] : Workload{.runs = false};
        state.workload = larger(state.given, state.announced);
    }
    if (new_plan) screen_.follow(plan(), states_);
    prices_.update(plan(), states_, reserved_, screen_.surge(plan()));
    if (replayed_.empty()) {
        change_levels(new_plan);
    } else {
        follow_replay();
    }

    if (!send_changes() || !channels_.up.has_room(states_.size() + 1)) return;
    for (int k = 0; k < count; ++k) channels_.up.push(Demand{k, levels_[k], states_[k].workload, states_[k].reason});
    channels_.up.push(FrameChosen{reserved_, journal_.count()});
    channels_.up.end_batch();
}

Levels FrameSide::within_rules(const Levels& wanted, int count) const noexcept {
    Levels levels = levels_;
    for (int k = 0; k < std::ssize(states_); ++k) {
        const KnobState& state = states_[k];
        if (state.settled) continue;
        if (k < count) levels[k] = wanted[k];
        if (!state.rules.all.has(levels[k])) levels[k] = state.rules.ordinary.nearest(levels[k]);
    }
    return levels;
}

void FrameSide::change_levels(bool new_plan) noexcept {
    const Levels limited = within_rules(levels_, 0);
    Levels planned = limited;
    bool fits = prices_.usage(limited).within(plan().stay);
    if (new_plan && plan().decisions == journal_.count()) {
        const Levels proposed = within_rules(plan().levels, int(plan().knobs.size()));
        // The workload may have outgrown the plan on its way down here.
        const bool proposal_fits = proposed == limited ? fits : prices_.usage(proposed).within(plan().stay);
        if (proposal_fits || !fits) {
            planned = proposed;
            fits = proposal_fits;
        }
    }
    record(fits || plan().knobs.empty() ? planned : prices_.step_down(planned), limited, planned);
}

Reason FrameSide::step_down_reason(int knob, const Levels& planned, int to) const noexcept {
    const Usage usage = prices_.usage(planned);
    Levels moved = planned;
    moved[knob] = to;
    const Resource resource = overdrawn(usage, plan().stay, usage - prices_.usage(moved));
    return reason_for(resource, usage, plan().stay, plan().frame_ms, plan().shared_cores);
}

/// Journals each knob's net move, under the last of the steps that moved it that way.
void FrameSide::record(const Levels& next, const Levels& limited, const Levels& planned) noexcept {
    for (int k = 0; k < std::ssize(states_); ++k) {
        KnobState& state = states_[k];
        const int from = levels_[k], to = next[k];
        if (from == to && state.started) continue;
        const bool raises = state.knob->levels[to].quality > state.knob->levels[from].quality;
        const bool same_frame = state.started && to != planned[k] && !raises;
        if (!state.started) {
            state.reason = {Cause::start};
        } else if (same_frame) {
            state.reason = step_down_reason(k, planned, to);
        } else if ((!state.rules.all.has(from) && to == limited[k]) || k >= std::ssize(plan().knobs)) {
            state.reason = {Cause::game};
        } else {
            state.reason = plan().knobs[k].reason;
        }
        journal_.add({frames_ - 1, k, state.started ? from : to, to, state.reason.cause, same_frame, revision_,
                      state.reason.predicted, state.reason.available});
        state.started = true;
        levels_[k] = to;
    }
}

void FrameSide::replay(std::vector<Decision> journal) {
    if (!std::ranges::is_sorted(journal, {}, moment))
        throw std::invalid_argument("the journal's decisions are not in the order of their frames");
    for (const Decision& decision : journal) {
        const bool yet_to_come = decision.knob >= std::ssize(states_) && decision.knob < max_knobs;
        if (yet_to_come || find(decision.knob, decision.to)) continue;
        throw std::invalid_argument("the journal names level " + std::to_string(decision.to) + " of knob " +
                                    std::to_string(decision.knob) + ", which this governor lacks");
    }
    replayed_ = std::move(journal);
    replay_position_ = 0;
}

void FrameSide::follow_replay() noexcept {
    for (; replay_position_ < replayed_.size(); ++replay_position_) {
        const Decision& decision = replayed_[replay_position_];
        if (moment(decision) > std::pair(frames_ - 1, revision_)) break;
        if (KnobState* state = find(decision.knob, decision.to)) {
            state->started = true;
            state->reason = {Cause::game};
            levels_[decision.knob] = decision.to;
            journal_.add(decision);
        }
    }
}

void FrameSide::report(const FrameReport& frame) noexcept {
    if (!frame.teaches) return;
    ++reports_;
    measurements_.clear();
    for (int k = 0; k < std::ssize(frame.knobs); ++k) {
        const Sample& sample = frame.knobs[k];
        if (!find(k, sample.level)) continue;
        Sample checked{sample.level, states_[k].given, {NAN, NAN}};
        if (is_valid(sample.workload)) {
            checked.workload = sample.workload;
            checked.cost = {time_or_nan(sample.cost.cpu_ms), time_or_nan(sample.cost.gpu_ms)};
        }
        checked.workload.runs = true;
        if (frame.gpu_timing != GpuTiming::per_knob) checked.cost.gpu_ms = 0;
        measurements_.push_back({k, checked});
    }
    const Cost other{time_or_nan(frame.other.cpu_ms),
                     frame.gpu_timing == GpuTiming::none ? 0 : time_or_nan(frame.other.gpu_ms)};
    const FrameFinished finished{other, frame.gpu_timing, is_time(frame.interval_ms) ? frame.interval_ms : 0, reports_};
    if (!screen_.admit(plan(), states_, measurements_, finished, target_ms())) return;

    auto& up = channels_.up;
    if (!send_changes() || !up.has_room(measurements_.size() + 1)) return;
    for (const Measurement& measurement : measurements_) up.push(measurement);
    up.push(finished);
    up.end_batch();
}

Budget FrameSide::budget() const noexcept {
    const Usage expected = prices_.expected(levels_);
    // A plan may be older than the settings or the preset.
    const bool lowered = plan().rate_is_lowered && preset_ == Preset::automatic && plan().paced_ms > target_ms();
    return {{expected[cpu], expected[gpu]}, lowered ? plan().paced_ms : target_ms(), lowered ? plan().rate_divisor : 1};
}

Cost FrameSide::expected_cost(int knob, int level) const noexcept {
    const Usage expected = prices_.expected(levels_, knob, level);
    return {expected[cpu], expected[gpu]};
}

int FrameSide::importance_shift(int knob) const noexcept {
    return knob >= 0 && knob < std::ssize(plan().knobs) ? plan().knobs[knob].importance_shift : 0;
}

}  // namespace tactus::control::detail
