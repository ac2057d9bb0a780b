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
    // The chooser looks at the dials between frames.
    dials_.reserve(max_knobs);
    knobs_.reserve(max_knobs);
}

int FrameSide::add_knob(Knob knob) {
    std::vector<const Knob*> others;
    others.reserve(dials_.size());
    for (const Dial& dial : dials_) others.push_back(dial.knob);
    check(knob, others);
    const int index = int(dials_.size());
    chooser_.resize(dials_.size() + 1);
    const Knob& kept = *knobs_.emplace_back(std::make_unique<const Knob>(std::move(knob)));
    Dial& dial = dials_.emplace_back(
        Dial{.knob = &kept, .rules = {.knob = index, .all = {}}, .ceiling = int(kept.levels.size()) - 1});
    apply_limits(dial, 1);
    return index;
}

bool FrameSide::set_settings(const Settings& settings) noexcept {
    if (fault_in(settings)) return false;
    unsent_settings_ |= settings != settings_;
    settings_ = settings;
    catch_up();
    return true;
}

void FrameSide::set_conditions(const Conditions& conditions) noexcept {
    readings_ = Readings::from(conditions);
    unsent_readings_ = true;
    catch_up();
}

Dial* FrameSide::find(int knob, int level) noexcept {
    if (knob < 0 || knob >= std::ssize(dials_)) return nullptr;
    return level >= 0 && level < std::ssize(dials_[knob].knob->levels) ? &dials_[knob] : nullptr;
}

void FrameSide::apply_limits(Dial& dial, double weight) noexcept {
    const LevelSet all = dial.pin >= 0 ? LevelSet::only(dial.pin) : LevelSet::range(dial.floor, dial.ceiling);
    if (all == dial.rules.all && weight == dial.rules.weight) return;
    LevelSet ordinary;
    for (const int level : all)
        if (!dial.knob->levels[level].last_resort) ordinary.bits |= LevelSet::only(level).bits;
    dial.rules = {dial.rules.knob, ordinary.bits != 0 ? ordinary : all, all, weight};
    if (!dial.started) levels_[dial.rules.knob] = *dial.rules.ordinary;
    unsent_rules_ |= std::uint64_t{1} << dial.rules.knob;
    catch_up();
}

void FrameSide::reserve(const Cost& cost, int frames) noexcept {
    reserved_ = Use::from(cost);
    reserved_frames_ = frames;
}

bool FrameSide::catch_up() noexcept {
    if (unsent_rules_ == 0 && !unsent_settings_ && !unsent_readings_) return true;
    auto& up = channels_.up;
    if (!up.has_room(2 * dials_.size() + 2)) return false;
    if (std::exchange(unsent_settings_, false)) up.push(settings_);
    if (std::exchange(unsent_readings_, false)) up.push(readings_);
    while (knobs_offered_ < dials_.size()) up.push(Offer{dials_[knobs_offered_++].knob});
    for (; unsent_rules_ != 0; unsent_rules_ &= unsent_rules_ - 1)
        up.push(dials_[std::countr_zero(unsent_rules_)].rules);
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
    for (Dial& dial : dials_) {
        dial.settled = false;
        if (dial.announced_frames > 0) {
            --dial.announced_frames;
        } else {
            dial.announced.runs = false;
        }
    }
    decide(workloads, channels_.down.take());
}

void FrameSide::revise(std::span<const Workload> workloads) noexcept {
    if (frames_ == 0) return choose(workloads);
    if (revision_ < UINT8_MAX) ++revision_;
    decide(workloads, false);
}

Use FrameSide::allowance() const noexcept {
    if (plan().grace.within({})) return plan().stay;
    // A late frame ends a trial, and what the game announces is never doubted.
    const bool announced =
        !reserved_.within({}) || std::ranges::any_of(dials_, [](const Dial& dial) { return dial.announced.runs; });
    return announced || last_late_report_ > plan().reports ? plan().stay : plan().stay + plan().grace;
}

void FrameSide::decide(std::span<const Workload> workloads, bool new_plan) noexcept {
    const int count = int(dials_.size());
    for (int k = 0; k < count; ++k) {
        Dial& dial = dials_[k];
        if (k < std::ssize(workloads) && !dial.settled && (!workloads[k].runs || is_sound(workloads[k])))
            dial.given = workloads[k].runs ? workloads[k] : Workload{.runs = false};
        dial.workload = larger(dial.given, dial.announced);
    }
    chooser_.quote(plan(), dials_, reserved_);

    if (!script_.empty()) {
        follow_script();
    } else {
        const auto limit = [&](Levels levels, int planned) {
            for (int k = 0; k < count; ++k) {
                const Dial& dial = dials_[k];
                if (k >= planned || dial.settled) levels[k] = levels_[k];
                if (dial.settled) continue;
                if (!dial.allowed(plan()).has(levels[k])) levels[k] = dial.allowed(plan()).nearest(levels[k]);
                if (overruns_.tripped()) levels[k] = std::min(levels[k], *dial.rules.ordinary);
            }
            return levels;
        };
        const Levels limited = limit(levels_, 0);
        Levels planned = limited;
        Use use = chooser_.use(limited);
        if (new_plan && plan().decisions == journal_.count()) {
            const Levels proposed = limit(plan().levels, int(plan().knobs.size()));
            if (proposed != limited) {
                // The workload may have outgrown the plan on its way down here.
                const Use proposed_use = chooser_.use(proposed);
                if (proposed_use.within(plan().stay) || !use.within(plan().stay))
                    planned = proposed, use = proposed_use;
            }
        }
        Levels next = planned;
        if (!plan().knobs.empty() && !use.within(allowance())) chooser_.step_down(next, use, frame_ms());
        record(next, limited, planned, use);
    }

    if (!catch_up() || !channels_.up.has_room(dials_.size() + 1)) return;
    for (int k = 0; k < count; ++k) channels_.up.push(Demand{k, levels_[k], dials_[k].workload, dials_[k].reason});
    channels_.up.push(Chosen{reserved_, journal_.count()});
    channels_.up.end_batch();
}

Reason FrameSide::emergency(int knob, const Levels& planned, const Use& planned_use, int to) const noexcept {
    const Use& stay = plan().stay;
    Use saved;
    if (planned_use[cpu] > stay[cpu] && planned_use[gpu] > stay[gpu]) {
        Levels moved = planned;
        moved[knob] = to;
        saved = planned_use - chooser_.use(moved);
    }
    return reason_for(overdrawn(planned_use, stay, saved), planned_use, stay, frame_ms(), plan().shared_cores);
}

/// Journals each knob's net move, under the last of the steps that moved it that way.
void FrameSide::record(const Levels& next, const Levels& limited, const Levels& planned,
                       const Use& planned_use) noexcept {
    for (int k = 0; k < std::ssize(dials_); ++k) {
        Dial& dial = dials_[k];
        const int from = levels_[k], to = next[k];
        if (from == to && dial.started) continue;
        const bool raises = dial.knob->levels[to].quality > dial.knob->levels[from].quality;
        const bool same_frame = dial.started && to != planned[k] && !raises;
        if (!dial.started) {
            dial.reason = {Cause::start};
        } else if (same_frame) {
            dial.reason = emergency(k, planned, planned_use, to);
        } else if (!dial.rules.all.has(from) && to == limited[k]) {
            dial.reason = {Cause::game};
        } else if (overruns_.tripped() && to < from) {
            dial.reason = {Cause::overruns};
        } else {
            dial.reason = k < std::ssize(plan().knobs) ? plan().knobs[k].reason : Reason{Cause::game};
        }
        journal_.add({frames_ - 1, k, dial.started ? from : to, to, dial.reason.cause, same_frame, revision_,
                      dial.reason.predicted, dial.reason.available});
        dial.started = true;
        levels_[k] = to;
    }
}

void FrameSide::replay(std::vector<Decision> journal) {
    if (!std::ranges::is_sorted(journal, {}, moment))
        throw std::invalid_argument("the journal's decisions are not in the order of their frames");
    for (const Decision& decision : journal) {
        const bool yet_to_come = decision.knob >= std::ssize(dials_) && decision.knob < max_knobs;
        if (yet_to_come || find(decision.knob, decision.to)) continue;
        throw std::invalid_argument("the journal names level " + std::to_string(decision.to) + " of knob " +
                                    std::to_string(decision.knob) + ", which this governor lacks");
    }
    script_ = std::move(journal);
    script_position_ = 0;
}

void FrameSide::follow_script() noexcept {
    for (; script_position_ < script_.size(); ++script_position_) {
        const Decision& decision = script_[script_position_];
        if (moment(decision) > std::pair(frames_ - 1, revision_)) break;
        if (Dial* dial = find(decision.knob, decision.to)) {
            dial->started = true;
            dial->reason = {Cause::game};
            levels_[decision.knob] = decision.to;
            journal_.add(decision);
        }
    }
}

void FrameSide::report(const FrameReport& frame) noexcept {
    if (!frame.teaches) return overruns_.add(false, frame_ms());
    ++reports_;
    auto& up = channels_.up;
    const bool sending = catch_up() && up.has_room(dials_.size() + 1);
    const Cost other{time_or_nan(frame.other.cpu_ms),
                     frame.gpu_timing == GpuTiming::none ? 0 : time_or_nan(frame.other.gpu_ms)};
    Use total = Use::from(other);
    for (int k = 0; k < std::ssize(frame.knobs); ++k) {
        const Sample& sample = frame.knobs[k];
        if (!find(k, sample.level)) continue;
        Sample checked{sample.level, dials_[k].given, {NAN, NAN}};
        if (is_sound(sample.workload)) {
            checked.workload = sample.workload;
            checked.cost = {time_or_nan(sample.cost.cpu_ms), time_or_nan(sample.cost.gpu_ms)};
        }
        checked.workload.runs = true;
        if (frame.gpu_timing != GpuTiming::per_knob) checked.cost.gpu_ms = 0;
        total += Use::from(checked.cost);
        if (sending) up.push(Measured{k, checked});
    }
    if (sending) {
        up.push(Finished{other, frame.gpu_timing, is_time(frame.interval_ms) ? frame.interval_ms : 0, reports_});
        up.end_batch();
    }

    total = total.folded(settings_.shared_cores);
    const bool unforeseen = (total[cpu] > frame_ms() || total[gpu] > frame_ms()) && !plan().overloaded;
    if (unforeseen) last_late_report_ = reports_;
    overruns_.add(unforeseen, frame_ms());
    if (unforeseen && !plan().knobs.empty()) chooser_.note_late(plan(), dials_, frame, reports_, frame_ms());
}

Budget FrameSide::budget() const noexcept {
    const Use expected = chooser_.expected(levels_);
    const bool slowed = plan().rate_divisor > 1;
    return {{expected[cpu], expected[gpu]},
            slowed ? std::max(plan().frame_ms, frame_ms()) : frame_ms(),
            plan().rate_divisor};
}

Cost FrameSide::expected_cost(int knob, int level) const noexcept {
    const Use expected = chooser_.expected(levels_, knob, level);
    return {expected[cpu], expected[gpu]};
}

int FrameSide::importance_shift(int knob) const noexcept {
    return knob >= 0 && knob < std::ssize(plan().knobs) ? plan().knobs[knob].importance_shift : 0;
}

}  // namespace tactus::control::detail
