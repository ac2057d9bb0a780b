#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdio>
#include <optional>
#include <stdexcept>

#include <tactus/control/governor.h>
#include <tactus/control/governor.hpp>
#include <tactus/control/thinking_thread.hpp>

namespace control = tactus::control;

struct tactus_governor {
    explicit tactus_governor(const control::Settings& settings) : self(settings) {}

    control::Governor self;
    std::array<control::Workload, control::max_knobs> workloads;
    std::array<control::Sample, control::max_knobs> samples;
    std::atomic<double> gpu_celsius = NAN, gpu_limit_celsius = NAN;
    std::optional<control::ThinkingThread> thread;
};

namespace {

static_assert(TACTUS_CAUSE_GAME == int(control::Cause::game) && TACTUS_GPU_NONE == int(control::GpuTiming::none) &&
              TACTUS_PRESET_MAX == int(control::Preset::max));

// One for each thread, as errno is, since a failed create leaves no governor to keep it in.
thread_local std::array<char, 1024> last_error{};

/// Runs `work`, and turns an exception into `refusal` and the thread's last error.
template <class Value, class Work>
Value guarded(Value refusal, Work work) noexcept {
    try {
        return work();
    } catch (const std::exception& error) {
        std::snprintf(last_error.data(), last_error.size(), "%s", error.what());
        return refusal;
    }
}

template <class T>
T& given(T* pointer, const char* name) {
    if (!pointer) throw std::invalid_argument(std::string(name) + " is null");
    return *pointer;
}

/// Empty for a count that no knob may have, which is then refused.
template <class T>
std::span<const T> level_list(const T* levels, int count) {
    return {&given(levels, "levels"), std::size_t(count > 0 && count <= control::max_levels ? count : 0)};
}

int succeeded(const std::expected<void, std::string>& outcome) {
    if (!outcome) throw std::runtime_error(outcome.error());
    return 1;
}

control::Cost from_c(tactus_cost cost) { return {cost.cpu_ms, cost.gpu_ms}; }
tactus_cost to_c(control::Cost cost) { return {cost.cpu_ms, cost.gpu_ms}; }
control::Workload from_c(const tactus_workload& workload) { return {workload.first, workload.second, !workload.skips}; }

control::Conditions from_c(const tactus_governor& governor, const tactus_conditions& c) {
    return {c.temperature_celsius,
            c.temperature_limit_celsius,
            c.on_battery != 0,
            c.battery_charge,
            c.cpu_load,
            c.gpu_load,
            c.memory_load,
            governor.gpu_celsius.load(),
            governor.gpu_limit_celsius.load()};
}

control::Decision from_c(const tactus_decision& d) {
    return {d.frame,     d.knob,     d.from, d.to, control::Cause(d.cause), d.same_frame != 0, std::uint8_t(d.revision),
            d.predicted, d.available};
}

std::span<const control::Workload> from_c(tactus_governor& governor, const tactus_workload* workloads) {
    const std::size_t count = workloads ? governor.self.knob_count() : 0;
    for (std::size_t k = 0; k < count; ++k) governor.workloads[k] = from_c(workloads[k]);
    return {governor.workloads.data(), count};
}

}  // namespace

const char* tactus_governor_last_error() { return last_error.data(); }

tactus_governor* tactus_governor_create(double frame_ms, double late_share) {
    return guarded<tactus_governor*>(
        nullptr, [&] { return new tactus_governor({.frame_rate = 1000 / frame_ms, .late_share = late_share}); });
}

void tactus_governor_destroy(tactus_governor* governor) { delete governor; }

int tactus_governor_add_knob(tactus_governor* governor, const char* name, const tactus_level* levels, int count) {
    return guarded(-1, [&] {
        control::Knob knob{.name = &given(name, "name")};
        for (const tactus_level& level : level_list(levels, count))
            knob.levels.push_back({.quality = level.quality, .cost = {level.cpu_ms, level.gpu_ms}});
        return given(governor, "governor").self.add_knob(std::move(knob));
    });
}

int tactus_governor_add_full_knob(tactus_governor* governor, const tactus_knob* knob) {
    return guarded(-1, [&] {
        control::Knob copy{.name = &given(given(knob, "knob").name, "name")};
        if (knob->scaled_by) copy.scaled_by = {knob->scaled_by, knob->scales_cpu != 0, knob->scales_gpu != 0};
        for (const tactus_full_level& level : level_list(knob->levels, knob->level_count)) {
            copy.levels.push_back({level.name ? level.name : "", level.quality, from_c(level.cost),
                                   from_c(level.second_cost), from_c(level.fixed), level.gpu_bytes, level.factor,
                                   level.last_resort != 0});
        }
        return given(governor, "governor").self.add_knob(std::move(copy));
    });
}

int tactus_governor_knob_count(const tactus_governor* governor) { return governor ? governor->self.knob_count() : 0; }

int tactus_governor_level_count(const tactus_governor* governor, int knob) {
    return knob >= 0 && knob < tactus_governor_knob_count(governor) ? int(governor->self.knob(knob).levels.size()) : 0;
}

const char* tactus_governor_knob_name(const tactus_governor* governor, int knob) {
    return tactus_governor_level_count(governor, knob) > 0 ? governor->self.knob(knob).name.c_str() : nullptr;
}

int tactus_governor_get_level(const tactus_governor* governor, int knob, int level, tactus_full_level* result) {
    if (!result || level < 0 || level >= tactus_governor_level_count(governor, knob)) return 0;
    const control::Level& l = governor->self.knob(knob).levels[level];
    *result = {l.name.c_str(), l.quality,   to_c(l.cost), to_c(l.second_cost),
               to_c(l.fixed),  l.gpu_bytes, l.factor,     l.last_resort};
    return 1;
}

tactus_settings tactus_governor_settings(const tactus_governor* governor) {
    const control::Settings s = governor ? governor->self.settings() : control::Settings{};
    return {s.frame_rate, s.late_share, s.refresh_rate, s.gpu_bytes_limit, s.shared_cores, s.think_rate};
}

int tactus_governor_set_settings(tactus_governor* governor, const tactus_settings* settings) {
    return governor && settings &&
           governor->self.set_settings({settings->frame_rate, settings->late_share, settings->refresh_rate,
                                        settings->gpu_bytes_limit, settings->shared_cores != 0, settings->think_rate,
                                        governor->self.settings().paced});
}

void tactus_governor_set_paced(tactus_governor* governor, int paced) {
    if (!governor) return;
    control::Settings settings = governor->self.settings();
    settings.paced = paced != 0;
    governor->self.set_settings(settings);
}

void tactus_governor_set_gpu_temperature(tactus_governor* governor, double celsius, double limit_celsius) {
    if (!governor) return;
    governor->gpu_celsius = celsius;
    governor->gpu_limit_celsius = limit_celsius;
}

tactus_conditions tactus_governor_no_conditions() { return {NAN, NAN, 0, NAN, NAN, NAN, NAN}; }

void tactus_governor_set_conditions(tactus_governor* governor, const tactus_conditions* conditions) {
    if (governor && conditions) governor->self.set_conditions(from_c(*governor, *conditions));
}

void tactus_governor_levels(const tactus_governor* governor, int* levels) {
    if (governor && levels) std::ranges::copy(governor->self.levels(), levels);
}

void tactus_governor_choose(tactus_governor* governor, const double* workloads, int* levels) {
    if (!governor) return;
    const std::size_t count = workloads ? governor->self.knob_count() : 0;
    for (std::size_t k = 0; k < count; ++k) governor->workloads[k] = {workloads[k]};
    governor->self.choose({governor->workloads.data(), count});
    tactus_governor_levels(governor, levels);
}

void tactus_governor_choose_full(tactus_governor* governor, const tactus_workload* workloads, int* levels) {
    if (governor) governor->self.choose(from_c(*governor, workloads));
    tactus_governor_levels(governor, levels);
}

int tactus_governor_settle(tactus_governor* governor, int knob) { return governor && governor->self.settle(knob); }

void tactus_governor_revise(tactus_governor* governor, const tactus_workload* workloads, int* levels) {
    if (governor) governor->self.revise(from_c(*governor, workloads));
    tactus_governor_levels(governor, levels);
}

void tactus_governor_report(tactus_governor* governor, const tactus_knob_sample* knobs, double other_cpu_ms,
                            double other_gpu_ms) {
    if (!governor) return;
    const std::size_t count = knobs ? governor->self.knob_count() : 0;
    for (std::size_t k = 0; k < count; ++k)
        governor->samples[k] = {knobs[k].level, {knobs[k].workload}, {knobs[k].cpu_ms, knobs[k].gpu_ms}};
    governor->self.report({.knobs = {governor->samples.data(), count}, .other = {other_cpu_ms, other_gpu_ms}});
}

void tactus_governor_report_full(tactus_governor* governor, const tactus_frame_report* frame) {
    if (!governor || !frame || frame->gpu_timing < 0 || frame->gpu_timing > TACTUS_GPU_NONE) return;
    const std::size_t count = frame->knobs ? governor->self.knob_count() : 0;
    for (std::size_t k = 0; k < count; ++k)
        governor->samples[k] = {frame->knobs[k].level, from_c(frame->knobs[k].workload), from_c(frame->knobs[k].cost)};
    governor->self.report({{governor->samples.data(), count},
                           from_c(frame->other),
                           control::GpuTiming(frame->gpu_timing),
                           frame->interval_ms,
                           !frame->teaches_nothing});
}

tactus_budget tactus_governor_budget(const tactus_governor* governor) {
    const control::Budget budget = governor ? governor->self.budget() : control::Budget{};
    return {to_c(budget.predicted), budget.frame_ms, budget.rate_divisor};
}

int tactus_governor_importance_shift(const tactus_governor* governor, int knob) {
    return governor ? governor->self.importance_shift(knob) : 0;
}

int tactus_governor_pin(tactus_governor* governor, int knob, int level) {
    return governor && governor->self.pin(knob, level);
}

int tactus_governor_unpin(tactus_governor* governor, int knob) { return governor && governor->self.unpin(knob); }

int tactus_governor_set_floor(tactus_governor* governor, int knob, int level) {
    return governor && governor->self.set_floor(knob, level);
}

int tactus_governor_set_ceiling(tactus_governor* governor, int knob, int level) {
    return governor && governor->self.set_ceiling(knob, level);
}

int tactus_governor_set_weight(tactus_governor* governor, int knob, double weight) {
    return governor && governor->self.set_weight(knob, weight);
}

int tactus_governor_set_preset(tactus_governor* governor, int preset) {
    if (!governor || preset < 0 || preset > TACTUS_PRESET_MAX) return 0;
    governor->self.set_preset(control::Preset(preset));
    return 1;
}

int tactus_governor_set_run_rate(tactus_governor* governor, int knob, double runs_a_second) {
    return governor && governor->self.set_run_rate(knob, runs_a_second);
}

int tactus_governor_announce(tactus_governor* governor, int knob, tactus_workload workload, int frames) {
    return governor && governor->self.announce(knob, from_c(workload), frames);
}

int tactus_governor_reserve(tactus_governor* governor, tactus_cost cost, int frames) {
    return governor && governor->self.reserve(from_c(cost), frames);
}

uint64_t tactus_governor_decision_count(const tactus_governor* governor) {
    return governor ? governor->self.decision_count() : 0;
}

size_t tactus_governor_journal(const tactus_governor* governor, uint64_t first, tactus_decision* decisions,
                               size_t capacity) {
    if (!governor || !decisions) return 0;
    return guarded<size_t>(0, [&] {
        size_t count = 0;
        for (const control::Decision& d : governor->self.journal(first)) {
            if (count == capacity) break;
            decisions[count++] = {d.frame,      d.knob,     d.from,      d.to,       int(d.cause),
                                  d.same_frame, d.revision, d.predicted, d.available};
        }
        return count;
    });
}

size_t tactus_governor_explain(const tactus_governor* governor, const tactus_decision* decision, char* text,
                               size_t capacity) {
    if (!text) capacity = 0;
    if (capacity > 0) *text = '\0';
    return guarded<size_t>(0, [&] {
        const std::string words = given(governor, "governor").self.explain(from_c(given(decision, "decision")));
        return size_t(std::snprintf(text, capacity, "%s", words.c_str()));
    });
}

int tactus_governor_replay(tactus_governor* governor, const tactus_decision* decisions, size_t count) {
    return guarded(0, [&] {
        std::vector<control::Decision> journal(count);
        for (size_t i = 0; i < count; ++i) journal[i] = from_c((&given(decisions, "decisions"))[i]);
        given(governor, "governor").self.replay(std::move(journal));
        return 1;
    });
}

int tactus_governor_start_thread(tactus_governor* governor, void (*before_think)(void* context), void* context) {
    return guarded(0, [&] {
        if (given(governor, "governor").thread) throw std::logic_error("the governor's thread is running already");
        governor->thread.emplace(governor->self, [before_think, context] {
            if (before_think) before_think(context);
        });
        return 1;
    });
}

void tactus_governor_stop_thread(tactus_governor* governor) {
    if (governor) governor->thread.reset();
}

void tactus_governor_think(tactus_governor* governor, double now_seconds) {
    guarded(0, [&] {
        if (governor) governor->self.think(now_seconds);
        return 1;
    });
}

double tactus_governor_think_interval_seconds(const tactus_governor* governor) {
    return governor ? governor->self.think_interval_seconds() : 0;
}

void tactus_governor_sense(tactus_governor* governor, const tactus_conditions* conditions) {
    if (governor && conditions) governor->self.sense(from_c(*governor, *conditions));
}

int tactus_governor_save_profile(tactus_governor* governor, const char* path) {
    return guarded(0, [&] { return succeeded(given(governor, "governor").self.save_profile(&given(path, "path"))); });
}

int tactus_governor_load_profile(tactus_governor* governor, const char* path) {
    return guarded(0, [&] { return succeeded(given(governor, "governor").self.load_profile(&given(path, "path"))); });
}
