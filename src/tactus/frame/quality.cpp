#include <algorithm>
#include <cmath>

#include <tactus/core/error.hpp>
#include <tactus/ecs/access.hpp>
#include <tactus/frame/quality.hpp>

namespace tactus {
namespace {

control::Workload scaled(control::Workload workload, double factor) {
    return {workload.first * factor, workload.second * factor, workload.runs && factor > 0};
}

}  // namespace

Quality::Quality(const control::Settings& settings) { set_settings(settings); }

void Quality::set_settings(const control::Settings& settings) {
    if (governor_.set_settings(settings)) return;
    misuse("the governor's settings are out of range: frame rate {}, late share {}, refresh rate {}, think rate {}",
           settings.frame_rate, settings.late_share, settings.refresh_rate, settings.think_rate);
}

void Quality::set_frame_rate(double frames_a_second) {
    control::Settings changed = settings();
    changed.frame_rate = frames_a_second;
    set_settings(changed);
}

void Quality::clear_limits() {
    for (int number = 0; number < governor_.knob_count(); ++number) {
        governor_.unpin(number);
        governor_.set_floor(number, 0);
        governor_.set_ceiling(number, static_cast<int>(governor_.knob(number).levels.size()) - 1);
    }
}

int Quality::knob(std::string_view name) const {
    std::string known;
    for (int number = 0; number < governor_.knob_count(); ++number) {
        if (governor_.knob(number).name == name) return number;
    }
    for (int number = 0; number < governor_.knob_count(); ++number) known += text(" '{}'", governor_.knob(number).name);
    misuse("no agent or adaptive system is called '{}'; there are:{}", name, known);
}

int Quality::level(std::string_view name) const {
    detail::check_wall("a quality level", "do what depends on it in a frame");
    return level(knob(name));
}

int Quality::level_count(std::string_view name) const {
    return static_cast<int>(governor_.knob(knob(name)).levels.size());
}

int Quality::checked_level(std::string_view name, int level) const {
    if (level < 0 || level >= level_count(name))
        misuse("'{}' has the levels 0 to {}, and no level {}", name, level_count(name) - 1, level);
    return level;
}

void Quality::pin(std::string_view name, int level) { governor_.pin(knob(name), checked_level(name, level)); }

void Quality::unpin(std::string_view name) { governor_.unpin(knob(name)); }

void Quality::set_floor(std::string_view name, int level) {
    governor_.set_floor(knob(name), checked_level(name, level));
}

void Quality::set_ceiling(std::string_view name, int level) {
    governor_.set_ceiling(knob(name), checked_level(name, level));
}

void Quality::set_weight(std::string_view name, double weight) {
    if (!governor_.set_weight(knob(name), weight)) misuse("'{}' cannot have the weight {}", name, weight);
}

void Quality::announce(std::string_view name, double factor, int frames) {
    const int number = knob(name);
    if (!std::isfinite(factor) || factor < 0 || !governor_.announce(number, scaled(latest_[number], factor), frames)) {
        misuse("'{}' cannot be announced to have {} times its work for {} frames", name, factor, frames);
    }
}

void Quality::simulate(const SimulatedMachine& machine) {
    for (const double slowdown : {machine.cpu_slowdown, machine.gpu_slowdown}) {
        if (!(slowdown >= 0.01 && slowdown <= 100)) misuse("a slowdown must be from 0.01 to 100, not {}", slowdown);
    }
    simulated_ = machine;
    has_simulated_times_ |= machine.cpu_slowdown != 1 || machine.gpu_slowdown != 1;
    if (simulates_sensors_.exchange(machine.conditions.has_value()) || machine.conditions)
        governor_.set_conditions(machine.conditions.value_or(control::Conditions{}));
}

Duration Quality::frame_interval() const {
    const control::Budget budget = governor_.budget();
    return from_seconds(budget.rate_divisor > 1 ? budget.frame_ms / 1000 : 1 / settings().frame_rate);
}

int Quality::add_knob(control::Knob knob) {
    // A system that was removed and comes back, as with a game's next level, keeps what has been learnt of it.
    for (int known = 0; known < governor_.knob_count(); ++known) {
        const control::Knob& old = governor_.knob(known);
        if (old.name == knob.name &&
            std::ranges::equal(old.levels, knob.levels, {}, &control::Level::name, &control::Level::name))
            return known;
    }
    int number = 0;
    try {
        number = governor_.add_knob(std::move(knob));
    } catch (const std::invalid_argument& error) {
        misuse("{}", error.what());
    }
    // Until it has told of its work, none is assumed.
    latest_.push_back({.runs = false});
    planned_.push_back({.runs = false});
    samples_.emplace_back();
    runs_.push_back(0);
    return number;
}

void Quality::begin_frame() {
    for (control::Workload& workload : planned_) workload.runs = false;
    std::ranges::fill(samples_, control::Sample{.workload = {0, 0}});
    std::ranges::fill(runs_, 0);
}

void Quality::expect_in_ticks(int knob, double ticks_a_second) {
    governor_.set_run_rate(knob, ticks_a_second);
    planned_[knob] = latest_[knob];
    planned_[knob].runs &= ticks_a_second > 0;
}

void Quality::set_workload(int knob, control::Workload workload) {
    latest_[knob] = workload;
    if (samples_[knob].level == control::not_run) planned_[knob] = workload;
}

void Quality::choose() { governor_.choose(planned_); }

void Quality::revise() {
    for (int number = 0; number < governor_.knob_count(); ++number) {
        if (samples_[number].level == control::not_run) continue;
        planned_[number] = samples_[number].workload;
        governor_.settle(number);
    }
    governor_.revise(planned_);
}

void Quality::record(int knob, int level, Duration took) {
    control::Sample& sample = samples_[knob];
    sample.level = level;
    sample.workload = latest_[knob];
    sample.cost.cpu_ms += to_milliseconds(took);
    ++runs_[knob];
}

double Quality::recorded_ms() const {
    double total = 0;
    for (const control::Sample& sample : samples_) total += sample.cost.cpu_ms;
    return total;
}

}  // namespace tactus
