#include "timings.hpp"

#include <chrono>
#include <cmath>

#include <tactus/control/detail/solver.hpp>
#include <tactus/control/detail/tuning.hpp>
#include <tactus/control/governor.hpp>

#include "plant.hpp"

namespace tactus::bench {
namespace {

namespace detail = control::detail;
constexpr int many_knobs = 32, many_levels = 8;
/// Each case is the same every time, and its quickest run is the one that nothing interrupted.
constexpr int repeats = 3;

double microseconds(FunctionRef<void()> work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

void add_spread(Suite& suite, const std::string& name, std::vector<double> times) {
    if (times.empty()) return;
    std::ranges::sort(times);
    suite.add({name + ", median", "us", times[times.size() / 2]});
    suite.add({name + ", 99th percentile", "us", times[times.size() * 99 / 100]});
}

/// Uneven steps with diminishing returns, on all three resources. The top levels would take two frames.
control::Knob some_knob(int index, int knobs, Dice& dice) {
    control::Knob knob{.name = std::to_string(index)};
    const double cpu_ms = dice.uniform(0, 8.0 / knobs), gpu_ms = dice.uniform(0, 8.0 / knobs),
                 worth = dice.uniform(0.5, 1.5);
    double size = 0;
    for (int level = 0; level < many_levels; ++level) {
        size += dice.uniform(0.5, 1.5);
        knob.levels.push_back({.quality = worth * std::sqrt(size),
                               .cost = {cpu_ms * size * dice.jitter(0.1), gpu_ms * size * dice.jitter(0.1)},
                               .gpu_bytes = std::uint64_t(size * dice.uniform(1e6, 8e6))});
    }
    return knob;
}

/// From nothing, with no earlier choice to start from, which is the hardest case.
void time_solver(Suite& suite, Dice& dice) {
    std::vector<double> times;
    detail::Solver solver;
    double exact = 0, worst_gap = 0, worst_loss = 0;
    constexpr int problems = 100;
    for (int problem = 0; problem < problems; ++problem) {
        std::vector<detail::Row> menu(many_knobs);
        for (detail::Row& row : menu) {
            row.allowed = detail::LevelSet::range(0, many_levels - 1);
            for (int l = 0; const control::Level& level : some_knob(0, many_knobs, dice).levels)
                row.options[l++] = {
                    {{level.cost.cpu_ms, level.cost.gpu_ms, double(level.gpu_bytes)}}, {}, level.quality};
        }
        const detail::Room room{{{dice.uniform(8, 24), dice.uniform(8, 24), dice.uniform(4e8, 1e9)}}};
        detail::Solution solution;
        times.push_back(HUGE_VAL);
        for (int repeat = 0; repeat < repeats; ++repeat)
            times.back() = std::min(times.back(), microseconds([&] {
                                        solution = solver.solve(menu, room, {}, detail::tuning::planner::plan_steps);
                                    }));
        const double best = solver.solve(menu, room, solution.levels, 2'000'000).bound;
        exact += best <= solution.value + 1e-8 ? 1 : 0;
        worst_gap = std::max(worst_gap, 1 - solution.value / solution.bound);
        worst_loss = std::max(worst_loss, 1 - solution.value / best);
    }
    add_spread(suite, "solve 32x8 from nothing", times);
    suite.add({"solve 32x8 from nothing, proved the best", "%", 100 * exact / problems});
    suite.add({"solve 32x8 from nothing, worst possible loss", "%", 100 * worst_loss});
    suite.add({"solve 32x8 from nothing, widest stated bound", "%", 100 * worst_gap});
}

struct Times {
    std::vector<double> thoughts, frames, steps_down;
};

Times play_large(int knobs, Dice dice) {
    control::Governor governor({.gpu_bytes_limit = 700'000'000});
    for (int k = 0; k < knobs; ++k) governor.add_knob(some_knob(k, knobs, dice));
    std::vector<control::Workload> workloads(knobs);
    std::vector<control::Sample> samples(knobs);
    Times times;
    auto& [thoughts, frames, steps_down] = times;
    for (int frame = 0; frame < 7200; ++frame) {
        if (frame % 3 == 0) thoughts.push_back(microseconds([&] { governor.think(frame / 60.0); }));
        for (control::Workload& workload : workloads) workload.first *= dice.jitter(0.005);
        // Every second or so, a few knobs' work leaps.
        for (int i = 0; i < 4 && frame % 70 == 0; ++i) workloads[dice.engine() % knobs].first = dice.uniform(0.6, 2.4);

        const std::uint64_t decisions = governor.decision_count();
        const double time = microseconds([&] {
            governor.report({samples, {3, 1}});
            governor.choose(workloads);
        });
        frames.push_back(time);
        if (std::ranges::any_of(governor.journal(decisions), &control::Decision::same_frame))
            steps_down.push_back(time);
        for (int k = 0; k < knobs; ++k) {
            const int level = governor.levels()[k];
            const control::Cost cost = governor.knob(k).levels[level].cost;
            const double scale = workloads[k].first * dice.jitter(0.03);
            samples[k] = {level, workloads[k], {cost.cpu_ms * scale, cost.gpu_ms * scale}};
        }
    }
    return times;
}

void time_governor(Suite& suite, int knobs, const Dice& dice) {
    const std::string size = std::to_string(knobs) + "x8";
    if (!suite.wants("think " + size) && !suite.wants("report and choose " + size)) return;
    Times least = play_large(knobs, dice);
    for (int repeat = 1; repeat < repeats; ++repeat) {
        const Times again = play_large(knobs, dice);
        for (const auto list : {&Times::thoughts, &Times::frames, &Times::steps_down})
            for (std::size_t i = 0; i < (least.*list).size(); ++i)
                (least.*list)[i] = std::min((least.*list)[i], (again.*list).at(i));
    }
    add_spread(suite, "think " + size, least.thoughts);
    add_spread(suite, "report and choose " + size, least.frames);
    add_spread(suite, "report and choose " + size + ", stepping down", least.steps_down);
}

}  // namespace

void time_large_menus(Suite& suite) {
    Dice dice{std::mt19937_64{suite.seed()}};
    if (suite.wants("solve 32x8")) time_solver(suite, dice);
    for (const int knobs : {8, many_knobs}) time_governor(suite, knobs, dice);
}

}  // namespace tactus::bench
