#include <algorithm>
#include <cmath>
#include <utility>

#include <tactus/control/detail/thinking_side.hpp>

namespace tactus::control::detail {
namespace {

/// Of two levels that look the same the cheaper wins: a whole frame's time is worth this much of a knob's range.
constexpr double thrift = 0.05;
/// More than all other knobs could gain from the time that a last resort frees.
constexpr double last_resort_penalty = 2 * max_knobs;
constexpr double dormant_seconds = 2;
/// Where the floors overdraw a processor, levels that add less than this share of the frame to them are left alone.
constexpr double negligible_share = 0.02;
/// How many plans are made without waiting after a knob is first measured.
constexpr int young_plans = 12;

}  // namespace

ThinkingSide::ThinkingSide(Channels& channels, const Settings& settings)
    : channels_(channels), settings_(settings), learner_(1000 / settings.frame_rate) {}

void ThinkingSide::collect() {
    channels_.up.drain([&](const Message& message) {
        news_ = true;
        std::visit([&](const auto& content) { receive(content); }, message);
    });
}

void ThinkingSide::recall(Profile profile) {
    learner_.recall(std::move(profile));
    news_ = true;
}

void ThinkingSide::receive(const Offer& offer) {
    learner_.add(*offer.knob);
    setbacks_.add(*offer.knob);
    requests_.emplace_back();
    become_eager(2);
}

void ThinkingSide::receive(const Settings& settings) {
    if (settings.frame_rate != settings_.frame_rate || settings.refresh_rate != settings_.refresh_rate) divisor_ = {};
    settings_ = settings;
    setbacks_.end_rest();
    become_eager(2);
}

void ThinkingSide::receive(const Rules& rules) {
    Request& request = requests_[rules.knob];
    if (rules.all != request.rules.all) become_eager(2);
    request.rules = rules;
    setbacks_.end_rest();
    if (!request.last) levels_[rules.knob] = *rules.ordinary;
}

void ThinkingSide::receive(const Demand& demand) {
    Request& request = requests_[demand.knob];
    if (const int from = std::exchange(levels_[demand.knob], demand.level); from != demand.level)
        setbacks_.moved(demand.knob, from, demand.level, demand.reason, seconds_);
    request.peak = request.peak ? larger(*request.peak, demand.workload) : demand.workload;
    if (!demand.workload.runs && request.last) return;
    if (seconds_ - request.last_ran_seconds > dormant_seconds) request.resumed_seconds = seconds_;
    request.last = demand.workload;
    request.last_ran_seconds = seconds_;
}

void ThinkingSide::receive(const Chosen& chosen) {
    reserved_ = chosen.reserved;
    decisions_ = chosen.decisions;
}

void ThinkingSide::receive(const Measured& measured) { samples_.push_back(measured); }

void ThinkingSide::receive(const Finished& frame) {
    learner_.learn(samples_, frame, {settings_, divisor_.frame_ms(settings_), floors_});
    setbacks_.measured(samples_, frame, settings_.shared_cores);
    samples_.clear();
    plan_.reports = frame.reports;
}

void ThinkingSide::become_eager(int plans) { eager_plans_ = std::max(eager_plans_, plans); }

void ThinkingSide::think(double now_seconds) {
    if (std::isfinite(now_seconds)) {
        seconds_ += std::clamp(now_seconds - last_now_seconds_.value_or(now_seconds), 0.0, 60.0);
        last_now_seconds_ = now_seconds;
    } else {
        seconds_ += interval_seconds();
    }
    collect();
    if (!std::exchange(news_, false)) return;
    if (std::exchange(discoveries_, learner_.discoveries()) != learner_.discoveries()) become_eager(young_plans);

    price();
    Planner::Question question{.menu = menu_,
                               .doubt = doubt_,
                               .levels = levels_,
                               .other = (plan_.other + reserved_).folded(settings_.shared_cores),
                               .frame_ms = 1000 / settings_.frame_rate,
                               .now_seconds = seconds_,
                               .eager = eager_plans_ > 0};
    eager_plans_ = std::max(eager_plans_ - 1, 0);
    floors_ = find_floors(question.other);
    question.capacities = capacities(question.other);
    planned_seconds_ = seconds_;
    propose(question);
    channels_.down.draft() = plan_;
    channels_.down.publish();
}

void ThinkingSide::price() {
    const std::span subjects = learner_.subjects();
    plan_.knobs.resize(subjects.size());
    menu_.resize(subjects.size());
    doubt_.resize(subjects.size());
    plan_.shared_cores = settings_.shared_cores;
    for (int p = 0; p < processors; ++p) plan_.other[p] = learner_.other(p).ms;

    double range_sum = 0, ranged = 0;
    for (std::size_t k = 0; k < subjects.size(); ++k) {
        double least = HUGE_VAL, most = -HUGE_VAL;
        for (const Level& level : subjects[k].knob->levels)
            if (!level.last_resort) least = std::min(least, level.quality), most = std::max(most, level.quality);
        const double range = (most - least) * requests_[k].rules.weight;
        if (range > 0) range_sum += range, ++ranged;
    }
    plan_.value_per_quality = range_sum > 1e-100 ? ranged / range_sum : 1;
    for (int k = 0; k < std::ssize(subjects); ++k) price_knob(k);
}

void ThinkingSide::price_knob(int k) {
    const Learner::Subject& subject = learner_.subjects()[k];
    const Knob& knob = *subject.knob;
    Request& request = requests_[k];
    Plan::Entry& entry = plan_.knobs[k];
    for (int p = 0; p < processors; ++p) subject.filters[p].publish(entry.curves[p]);
    entry.driver = subject.driver;
    const double skipped_seconds = seconds_ - request.last_ran_seconds;
    entry.dormant =
        std::min(subject.idle_seconds, seconds_ - request.resumed_seconds) > dormant_seconds + 2 * skipped_seconds;

    // A knob that skips some frames, as physics does between ticks, has to fit in those where it runs.
    Workload workload = request.last.value_or(subject.workload);
    if (request.peak) workload = larger(workload, *std::exchange(request.peak, std::nullopt));
    workload.first = request.first.follow(workload.first, seconds_ - planned_seconds_);
    workload.second = request.second.follow(workload.second, seconds_ - planned_seconds_);
    if (entry.dormant || (request.last && skipped_seconds > dormant_seconds)) workload.runs = false;

    const Quote quote(entry.curves, workload);
    const double factor =
        subject.driver < 0 ? 1 : learner_.subjects()[subject.driver].knob->levels[levels_[subject.driver]].factor;
    Row& row = menu_[k];
    row.driver = subject.driver;
    for (int level = 0; level < std::ssize(knob.levels); ++level) {
        Option& option = row.options[level] = quote.option(knob, entry.curves, level, settings_.shared_cores);
        Use doubt = quote.expected(knob, entry.curves, level, factor);
        option.value = knob.levels[level].quality * request.rules.weight * plan_.value_per_quality -
                       thrift * std::min((doubt[cpu] + doubt[gpu]) * settings_.frame_rate / 1000, 2.0) -
                       (knob.levels[level].last_resort ? last_resort_penalty : 0);
        for (int p = 0; p < processors; ++p)
            doubt[p] *= doubt[p] > 1e-3 ? subject.filters[p].doubt({level, workload}) : 0;
        doubt_[k][level] = doubt.folded(settings_.shared_cores);
    }
    row.allowed = workload.runs ? request.rules.ordinary : LevelSet::only(request.rules.all.nearest(levels_[k]));
}

/// What a frame needs at the least. Admits the last resorts, and lowers the frame rate, when that is too much.
Use ThinkingSide::find_floors(const Use& other) {
    const double frame_ms = 1000 / settings_.frame_rate;
    const Use limit{{frame_ms, frame_ms, settings_.gpu_bytes_limit > 0 ? double(settings_.gpu_bytes_limit) : 1e30}};
    const auto least = [&] { return total_use(menu_, cheapest(menu_, limit - other)) + other; };
    const auto longest = [](const Use& use) { return std::max(use[cpu], use[gpu]); };
    // Guesses alone are no reason for either.
    const bool measured = plan_.reports > 0 || learner_.other(cpu).variance < 1;

    Use floors = least();
    const bool short_of_bytes = floors[memory] > limit[memory];
    if (needs_last_resorts_(measured && longest(floors) > frame_ms, seconds_, 0.25) || short_of_bytes)
        plan_.last_resorts = true;
    if (spares_last_resorts_(1.1 * longest(floors) < frame_ms && !short_of_bytes, seconds_, 1))
        plan_.last_resorts = false;
    if (plan_.last_resorts) {
        for (std::size_t k = 0; k < menu_.size(); ++k)
            if (menu_[k].allowed == requests_[k].rules.ordinary) menu_[k].allowed = requests_[k].rules.all;
        floors = least();
    }
    if (measured) divisor_.update(longest(floors), settings_, seconds_);
    plan_.overloaded = measured && longest(floors) > frame_ms;
    plan_.rate_divisor = divisor_.divisor();
    plan_.frame_ms = divisor_.frame_ms(settings_);
    return floors;
}

Capacities ThinkingSide::capacities(const Use& other) {
    const double frame_ms = 1000 / settings_.frame_rate;
    const double usable_ms =
        frame_ms * learner_.stutter_share() * std::min(heat_.usable_share(readings_), battery_.usable_share(readings_));
    Capacities result;
    for (int p = 0; p < processors; ++p) {
        const Margin::Shares margin = learner_.margin(p).shares(settings_.late_share * learner_.risk_factor());
        plan_.chance[p] = 1 + 1.3 * margin.safe;
        const double enterable = contention_[p].enterable_share(p == cpu ? readings_.cpu_load : readings_.gpu_load);
        // Where the floors leave no margin, nothing is gained by giving up what is known to cost next to nothing.
        const bool known = learner_.knows_gpu_shares() || (p == cpu && !settings_.shared_cores);
        const double slack = negligible_share * (frame_ms + floors_[p] - other[p]) *
                             (!known                  ? 1e-6
                              : floors_[p] > frame_ms ? 1
                                                      : 0.25);
        const double least = floors_[p] + slack;
        result.safe[p] = std::max(usable_ms / (1 + margin.safe), least);
        result.aim[p] = std::max(usable_ms / (1 + margin.aim), least);
        result.enter[p] = std::max(enterable * usable_ms / (1 + margin.enter), least);
        result.stay[p] = std::max(usable_ms / (1 + margin.stay), least + slack);
    }
    const double bytes =
        std::max(settings_.gpu_bytes_limit > 0 ? double(settings_.gpu_bytes_limit) : 1e30, floors_[memory]);
    result.safe[memory] = result.aim[memory] = result.stay[memory] = bytes;
    result.enter[memory] =
        short_of_memory_(readings_.memory_load) ? std::min(bytes, total_use(menu_, levels_)[memory]) : bytes;
    return result;
}

void ThinkingSide::give_reasons(const Planner::Question& question, const Use& before, const Use& after) {
    const auto gain = [&](std::size_t k) {
        const std::vector<Level>& levels = learner_.subjects()[k].knob->levels;
        return levels[plan_.levels[k]].quality - levels[levels_[k]].quality;
    };
    // What each move saves, and what the rises take and the falls free in all.
    std::array<Use, max_knobs> saved{};
    Use taken, freed;
    for (std::size_t k = 0; k < menu_.size(); ++k) {
        if (plan_.levels[k] == levels_[k]) continue;
        Levels without = plan_.levels;
        without[k] = levels_[k];
        saved[k] = total_use(menu_, without) + question.other - after;
        if (gain(k) > 0) taken = taken - saved[k];
        if (gain(k) < 0) freed += saved[k];
    }

    const Capacities& capacities = question.capacities;
    const double telling_ms = 1e-3 * question.frame_ms;
    for (std::size_t k = 0; k < menu_.size(); ++k) {
        const Resource most_moved = std::abs(saved[k][gpu]) > std::abs(saved[k][cpu]) ? gpu : cpu;
        const bool forced = !before.within(capacities.stay);
        // Levels that could stay are also left when their risk of lateness outweighs their quality.
        const bool risky = taken[most_moved] < telling_ms && !before.within(capacities.safe);
        Reason& reason = plan_.knobs[k].reason;
        if (gain(k) < 0 && (forced || risky)) {
            const Use& capacity = forced ? capacities.stay : capacities.safe;
            reason = reason_for(overdrawn(before, capacity, saved[k]), before, capacity, question.frame_ms,
                                settings_.shared_cores);
        } else {
            reason = reason_for(most_moved, after, capacities.stay, question.frame_ms, settings_.shared_cores);
            const bool unaided = freed[most_moved] < telling_ms || reason.predicted > reason.available;
            reason.cause = plan_.levels[k] == levels_[k] || (gain(k) > 0 && unaided) ? Cause::room : Cause::trade;
        }
    }
}

void ThinkingSide::propose(const Planner::Question& question) {
    const Capacities& capacities = question.capacities;
    const Use before = total_use(menu_, levels_) + question.other;
    setbacks_.update(before, capacities.enter, capacities.stay, question.frame_ms, seconds_);
    plan_.levels = planner_.plan(question, setbacks_);
    const Use after = total_use(menu_, plan_.levels) + question.other;
    setbacks_.proposed(menu_, levels_, plan_.levels, capacities.enter - after);
    plan_.stay = capacities.stay;
    plan_.grace = setbacks_.grace();
    plan_.aim = capacities.aim;
    plan_.decisions = decisions_;
    give_reasons(question, before, after);
    for (std::size_t k = 0; k < menu_.size(); ++k) {
        const Rules& rules = requests_[k].rules;
        const bool spent = plan_.levels[k] <= *rules.ordinary && std::popcount(rules.all.bits) > 1;
        plan_.knobs[k].importance_shift = !plan_.overloaded ? 0 : rules.weight > 1 ? 1 : spent ? -1 : 0;
    }
}

}  // namespace tactus::control::detail
