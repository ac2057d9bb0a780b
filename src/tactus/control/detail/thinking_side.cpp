#include <algorithm>
#include <cmath>
#include <utility>

#include <tactus/control/detail/floors.hpp>
#include <tactus/control/detail/thinking_side.hpp>

namespace tactus::control::detail {
namespace {

double bytes_limit(const Settings& settings) {
    return settings.gpu_bytes_limit > 0 ? double(settings.gpu_bytes_limit) : 1e30;
}

}  // namespace

ThinkingSide::ThinkingSide(Channels& channels, const Settings& settings)
    : channels_(channels), settings_(settings), learner_(1000 / settings.frame_rate) {}

void ThinkingSide::collect() {
    channels_.up.drain([&](const Message& message) {
        has_news_ = true;
        std::visit([&](const auto& content) { receive(content); }, message);
    });
}

void ThinkingSide::restore(Profile profile) {
    learner_.restore(std::move(profile));
    has_news_ = true;
}

void ThinkingSide::receive(const NewKnob& added) {
    knobs_.push_back(added.knob);
    learner_.add(*added.knob);
    backoff_.add(*added.knob);
    requests_.emplace_back();
    skip_regret(tuning::planner::plans_after_change);
}

void ThinkingSide::receive(const Settings& settings) {
    if (settings.frame_rate != settings_.frame_rate || settings.refresh_rate != settings_.refresh_rate) rate_ = {};
    settings_ = settings;
    backoff_.end_cooldown();
    skip_regret(tuning::planner::plans_after_change);
}

void ThinkingSide::receive(Preset preset) {
    if (preset != preset_) rate_ = {};
    preset_ = preset;
}

void ThinkingSide::receive(const Rules& rules) {
    Request& request = requests_[rules.knob];
    if (rules.all != request.rules.all) skip_regret(tuning::planner::plans_after_change);
    if (rules.all != request.rules.all || rules.weight != request.rules.weight) backoff_.end_cooldown();
    request.rules = rules;
    if (!request.last) levels_[rules.knob] = *rules.ordinary;
}

void ThinkingSide::receive(const Demand& demand) {
    Request& request = requests_[demand.knob];
    if (levels_[demand.knob] != demand.level)
        backoff_.moved(demand.knob, levels_[demand.knob], demand.level, demand.reason, seconds_);
    levels_[demand.knob] = demand.level;
    request.peak = request.peak ? larger(*request.peak, demand.workload) : demand.workload;
    if (!demand.workload.runs && request.last) return;
    if (seconds_ - request.last_ran_seconds > tuning::dormant_seconds) request.resumed_seconds = seconds_;
    request.last = demand.workload;
    request.last_ran_seconds = seconds_;
}

void ThinkingSide::receive(const FrameChosen& chosen) {
    reserved_ = chosen.reserved;
    if (decisions_ == 0) started_seconds_ = seconds_;
    decisions_ = chosen.decisions;
}

void ThinkingSide::receive(const FrameFinished& frame) {
    FrameFinished finished = frame;
    // It may have been paced at the lower rate that has just been left, and would look like a missed refresh.
    if (frame.reports < first_report_at_rate_) finished.interval_ms = 0;
    learner_.learn(measurements_, finished, settings_, plan_, floors_);
    measurements_.clear();
    knows_intervals_ |= frame.interval_ms > 0;
    plan_.reports = frame.reports;
}

void ThinkingSide::skip_regret(int plans) { plans_without_regret_ = std::max(plans_without_regret_, plans); }

double ThinkingSide::interval_seconds() const noexcept {
    // The first frames run on guesses, so the sooner their measurements are used the fewer are late.
    const bool starting =
        plan_.reports < tuning::planner::first_reports && decisions_ > 0 && seconds_ - started_seconds_ < 1;
    return 1 / (sensors_.think_rate(settings_.think_rate) * (starting ? tuning::planner::first_think_rate_factor : 1));
}

void ThinkingSide::advance_clock(double now_seconds) {
    if (!std::isfinite(now_seconds)) {
        seconds_ += interval_seconds();
        return;
    }
    constexpr double longest_step_seconds = 60;
    seconds_ += std::clamp(now_seconds - last_now_seconds_.value_or(now_seconds), 0.0, longest_step_seconds);
    last_now_seconds_ = now_seconds;
}

void ThinkingSide::think(double now_seconds) {
    advance_clock(now_seconds);
    collect();
    if (!has_news_) return;
    has_news_ = false;
    if (discoveries_ != learner_.discoveries()) skip_regret(tuning::planner::plans_after_discovery);
    discoveries_ = learner_.discoveries();

    const int count = int(knobs_.size());
    plan_.knobs.resize(count);
    menu_.resize(count);
    uncertainty_.resize(count);
    plan_.shared_cores = settings_.shared_cores;
    plan_.knows_gpu_shares = learner_.knows_gpu_shares();
    plan_.measured = learner_.has_learnt();
    plan_.other = learner_.other();
    plan_.value_per_quality = value_per_quality();
    const Usage other = (plan_.other + reserved_).folded(settings_.shared_cores);
    for (int k = 0; k < count; ++k) {
        follow_workload(k);
        price(k);
    }
    const bool overloaded = select_rate(other);
    admit_last_resorts(other);
    const Capacities limits = capacities(other);
    propose({menu_, uncertainty_, levels_, other, limits, plan_.frame_ms, seconds_, plans_without_regret_ > 0});
    for (int k = 0; k < count; ++k) {
        const Rules& rules = requests_[k].rules;
        const bool at_floor = plan_.levels[k] <= *rules.ordinary && std::popcount(rules.all.bits) > 1;
        const int shift = rules.weight > 1 ? 1 : -int(at_floor);
        plan_.knobs[k].importance_shift = overloaded ? shift : 0;
    }

    plans_without_regret_ = std::max(plans_without_regret_ - 1, 0);
    planned_seconds_ = seconds_;
    channels_.down.draft() = plan_;
    channels_.down.publish();
}

double ThinkingSide::value_per_quality() const {
    double range_sum = 0, knobs_with_range = 0;
    for (std::size_t k = 0; k < knobs_.size(); ++k) {
        double least = HUGE_VAL, most = -HUGE_VAL;
        for (const Level& level : knobs_[k]->levels) {
            if (level.last_resort) continue;
            least = std::min(least, level.quality);
            most = std::max(most, level.quality);
        }
        const double range = (most - least) * requests_[k].rules.weight;
        if (!(range > 0)) continue;
        range_sum += range;
        ++knobs_with_range;
    }
    return range_sum > 1e-100 ? knobs_with_range / range_sum : 1;
}

void ThinkingSide::follow_workload(int knob) {
    const Learner::Model& model = learner_.models()[knob];
    Request& request = requests_[knob];
    Plan::Entry& entry = plan_.knobs[knob];
    model.publish(entry.curves);
    entry.scaler = model.scaler;
    const double skipped_seconds = seconds_ - request.last_ran_seconds;
    entry.dormant = std::min(model.idle_seconds, seconds_ - request.resumed_seconds) >
                    tuning::dormant_seconds + 2 * skipped_seconds;

    // A knob that skips some frames has to fit in those where it runs.
    Workload& workload = request.workload;
    workload = request.last.value_or(model.workload);
    if (request.peak) workload = larger(workload, *request.peak);
    request.peak.reset();
    const Usage cost = Prices(*knobs_[knob], entry.curves, workload).expected(levels_[knob], 1);
    const CostFilter& dominant = model.filters[cost[gpu] > cost[cpu] ? gpu : cpu];
    const bool matters = dominant.workload_change({levels_[knob], workload}, request.unheld) > tuning::negligible_share;
    request.unheld = workload;
    workload.first = request.first.follow(workload.first, seconds_ - planned_seconds_, matters);
    workload.second = request.second.follow(workload.second, seconds_ - planned_seconds_, matters);
    if (entry.dormant || (request.last && skipped_seconds > tuning::dormant_seconds)) workload.runs = false;
}

void ThinkingSide::price(int knob) {
    const Learner::Model& model = learner_.models()[knob];
    const Request& request = requests_[knob];
    const std::vector<Level>& levels = knobs_[knob]->levels;
    const Prices prices(*knobs_[knob], plan_.knobs[knob].curves, request.workload, plan_.knobs[knob].runs);
    const double factor = model.scaler < 0 ? 1 : knobs_[model.scaler]->levels[levels_[model.scaler]].factor;
    const double target_ms = 1000 / settings_.frame_rate;
    Row& row = menu_[knob];
    row.scaler = model.scaler;
    for (int level = 0; level < std::ssize(levels); ++level) {
        const Usage expected = prices.expected(level, factor);
        Option& option = row.options[level] = prices.option(level, settings_.shared_cores);
        option.value = levels[level].quality * request.rules.weight * plan_.value_per_quality -
                       tuning::planner::time_penalty * std::min((expected[cpu] + expected[gpu]) / target_ms, 2.0) -
                       (levels[level].last_resort ? last_resort_penalty : 0);
        Usage uncertainty;
        for (int p = 0; p < processors; ++p) {
            if (expected[p] < tuning::filter::timer_resolution_ms) continue;
            uncertainty[p] = expected[p] * model.filters[p].uncertainty({level, request.workload});
        }
        uncertainty_[knob][level] = uncertainty.folded(settings_.shared_cores);
    }
    row.allowed = request.workload.runs ? request.rules.all : LevelSet::only(request.rules.all.nearest(levels_[knob]));
}

bool ThinkingSide::select_rate(const Usage& other) {
    const double target_ms = 1000 / settings_.frame_rate;
    const Levels lowest = cheapest(menu_, Usage{{target_ms, target_ms, bytes_limit(settings_)}} - other);
    const auto floors_in = [&](double frame_ms) {
        Usage floors = other;
        for (int k = 0; k < std::ssize(menu_); ++k) {
            const Option& option = menu_[k].options[lowest[k]];
            const double runs = runs_per_frame(requests_[k].rules.runs_a_second, frame_ms);
            floors += (option.own + option.coupled * coupling_factor(menu_, lowest, k)) * (runs / plan_.knobs[k].runs);
        }
        return floors;
    };
    const auto floor_ms = [&](double frame_ms, double risk) {
        Usage floors = floors_in(frame_ms);
        const double expected_ms = floors.longest_ms();
        for (int p = 0; p < processors; ++p) floors[p] *= 1 + learner_.margin(p).quantile(risk);
        // Errors that are large shares of light frames predict a margin that the heavy ones do not need.
        return std::max(expected_ms, std::min(floors.longest_ms(), learner_.recent_work().quantile_ms(risk)));
    };
    // A preset asks for a look and not for adaptation, so the rate stays the target's.
    if (plan_.measured && settings_.paced && preset_ == Preset::automatic) {
        rate_.update(floor_ms, settings_, seconds_);
    } else {
        rate_ = {};
    }
    const bool overloaded = plan_.measured && floors_in(target_ms).longest_ms() > target_ms;
    plan_.rate_is_lowered = rate_.is_lowered();
    plan_.rate_divisor = rate_.divisor();
    if (rate_.frame_ms(settings_) < plan_.paced_ms)
        first_report_at_rate_ = plan_.reports + tuning::rate::settling_frames;
    plan_.paced_ms = rate_.frame_ms(settings_);

    // A caller that does not know its intervals is not pacing by them. One that does not pace has frames as long as
    // the floors make them, and the other processor may as well use that time.
    double frame_ms = knows_intervals_ ? plan_.paced_ms : target_ms;
    if (overloaded && !settings_.paced) frame_ms = floors_in(target_ms).longest_ms();
    if (std::abs(frame_ms - plan_.frame_ms) > tuning::negligible_share * frame_ms && settings_.paced) {
        backoff_.end_cooldown();
        skip_regret(tuning::planner::plans_after_change);
    }
    plan_.frame_ms = frame_ms;
    for (int k = 0; k < std::ssize(menu_); ++k) {
        const double runs = runs_per_frame(requests_[k].rules.runs_a_second, settings_.paced ? frame_ms : target_ms);
        if (runs == plan_.knobs[k].runs) continue;
        plan_.knobs[k].runs = runs;
        price(k);
    }
    return overloaded;
}

void ThinkingSide::admit_last_resorts(const Usage& other) {
    std::array<LevelSet, max_knobs> ordinary{};
    bool in_use = false;
    for (std::size_t k = 0; k < menu_.size(); ++k) {
        ordinary[k] = requests_[k].workload.runs ? requests_[k].rules.ordinary : menu_[k].allowed;
        in_use |= !ordinary[k].has(levels_[k]) && menu_[k].allowed.has(levels_[k]);
    }
    for (int p = 0; p < processors; ++p)
        plan_.floor_limit[p] = plan_.frame_ms / (1 + learner_.margin(p).quantile(tuning::rate::smooth_risk));
    plan_.floor_limit[memory] = bytes_limit(settings_);
    Usage limit = plan_.floor_limit;
    // A last resort is not left for levels that would only just fit.
    for (int p = 0; in_use && p < processors; ++p) limit[p] /= tuning::rate::spare;
    floors_ = find_floors(menu_, std::span(ordinary).first(menu_.size()), other, limit).usage;
}

Capacities ThinkingSide::capacities(const Usage& other) {
    Capacities result;
    for (int p = 0; p < processors; ++p) {
        const double usable_ms = plan_.frame_ms * learner_.usable_share() * sensors_.usable_share(p);
        const Margin::Shares margin = learner_.margin(p).shares(settings_.late_share * learner_.risk_factor());
        plan_.chance[p] = 1 + tuning::hitch::chance_margins * margin.safe;
        result.safe[p] = usable_ms / (1 + margin.safe);
        result.aim[p] = usable_ms / (1 + margin.aim);
        result.enter[p] = usable_ms / (1 + margin.enter);
        result.stay[p] = usable_ms / (1 + margin.stay);
    }

    allow_for_clock(result, other);

    const Usage slack = negligible_time(floors_, other, plan_.frame_ms,
                                        !settings_.shared_cores || plan_.knows_gpu_shares, plan_.knows_gpu_shares);
    for (Usage* capacity : {&result.safe, &result.aim, &result.enter, &result.stay}) {
        (*capacity)[memory] = bytes_limit(settings_);
        *capacity = larger(*capacity, floors_ + slack * (capacity == &result.stay ? 2 : 1));
    }
    if (sensors_.memory_is_full())
        result.enter[memory] = std::min(result.enter[memory], total_usage(menu_, levels_)[memory]);
    return result;
}

void ThinkingSide::allow_for_clock(Capacities& result, const Usage& other) {
    using namespace tuning::clock;
    GpuClock& clock = learner_.clock();
    const double slowdown = clock.planned_slowdown();
    const double full_ms = plan_.frame_ms * learner_.usable_share() * sensors_.usable_share(gpu) / clock.slowdown();
    plan_.gpu_slowdown = clock.slowdown();
    plan_.planned_gpu_slowdown = slowdown;
    // Frames that are late until the clock has risen are no surge.
    if (clock.needs_saturation()) plan_.chance[gpu] = HUGE_VAL;
    // Giving up levels because the driver has stretched them would only let it lower the clock again.
    const auto stretched = [&](double ms, double share) {
        return std::max(ms / slowdown, std::min(ms, share * full_ms));
    };
    const bool is_low_noise = learner_.margin(gpu).deviation() < most_noise;
    const bool is_stretched = is_low_noise && clock.is_slowed() && !clock.needs_saturation();
    result.safe[gpu] = is_stretched ? stretched(result.safe[gpu], stretched_safe) : result.safe[gpu] / slowdown;
    result.stay[gpu] = is_stretched ? stretched(result.stay[gpu], stretched_stay) : result.stay[gpu] / slowdown;
    result.aim[gpu] /= slowdown;
    result.enter[gpu] /= slowdown;
    const double probe_ms =
        std::max(result.stay[gpu], std::min(probe_stretch * result.stay[gpu], probe_load * full_ms));
    clock.note_demand(settings_.probes_clock && is_low_noise && sensors_.usable_share(gpu) == 1 &&
                          wants_gpu_time(result.enter - other - total_usage(menu_, levels_)),
                      probe_ms > saturated * full_ms);
    const std::optional<double> excess = clock.probe_excess();
    // A probe's levels are entered and left at once.
    if (excess != last_probe_excess_) skip_regret(1);
    last_probe_excess_ = excess;
    if (excess) {
        result.safe[gpu] = result.aim[gpu] = result.enter[gpu] = probe_ms + *excess * full_ms;
        result.stay[gpu] = result.enter[gpu] * overloaded;
    }
}

/// Whether some better level lacks only GPU time.
bool ThinkingSide::wants_gpu_time(const Usage& room) const {
    for (int k = 0; k < std::ssize(menu_); ++k) {
        const Option& present = menu_[k].options[levels_[k]];
        for (const int level : menu_[k].allowed) {
            const Option& option = menu_[k].options[level];
            const Usage extra =
                option.own - present.own + (option.coupled - present.coupled) * coupling_factor(menu_, levels_, k);
            const double least_ms = tuning::negligible_share * plan_.frame_ms;
            if (option.value > present.value && extra[gpu] > std::max(room[gpu], least_ms) &&
                extra[cpu] <= std::max(room[cpu], least_ms))
                return true;
        }
    }
    return false;
}

void ThinkingSide::propose(const Planner::Problem& problem) {
    if (last_probe_excess_ && problem.at_once) {
        for (Row& row : menu_) {
            for (const int level : row.allowed) {
                Option& option = row.options[level];
                const Usage time = option.own + option.coupled;
                if (time[gpu] > time[cpu])
                    option.value += tuning::clock::probe_value * time[gpu] * plan_.gpu_slowdown / plan_.frame_ms;
            }
        }
    }
    const Capacities& capacities = problem.capacities;
    const Usage before = total_usage(menu_, levels_) + problem.other;
    backoff_.update(before, capacities.enter, capacities.stay, problem.frame_ms, seconds_);
    plan_.levels = planner_.plan(problem, backoff_);
    backoff_.planned(menu_, levels_, plan_.levels, capacities.enter - total_usage(menu_, plan_.levels) - problem.other);
    plan_.stay = capacities.stay;
    plan_.aim = capacities.aim;
    plan_.decisions = decisions_;
    const std::array reasons = reasons_for({menu_, knobs_, levels_, plan_.levels, problem.other, capacities.safe,
                                            capacities.stay, problem.frame_ms, settings_.shared_cores});
    for (std::size_t k = 0; k < menu_.size(); ++k) plan_.knobs[k].reason = reasons[k];
}

}  // namespace tactus::control::detail
