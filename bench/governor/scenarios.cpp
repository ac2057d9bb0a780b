#include <cmath>

#include "plant.hpp"

namespace tactus::bench {
namespace {

double there_and_back(double t, double period) { return 1 - std::fabs(2 * std::fmod(t / period, 1.0) - 1); }

/// Whether an event is due. If so, the next comes after a wait in this range.
bool due(double t, Weather& w, Dice& dice, double soonest, double latest) {
    if (t < w.until) return false;
    w.until = t + dice.uniform(soonest, latest);
    return true;
}

/// The camera wanders and now and then cuts. The workload explains only part of the cost.
void wander(double t, Weather& w, Dice& dice) {
    const bool cut = due(t, w, dice, 4, 12);
    for (const int k : {render, shadows, animation}) {
        w.workload[k] = cut ? dice.uniform(0.7, 2.0) : std::clamp(w.workload[k] * dice.jitter(0.006), 0.6, 2.2);
        if (cut) w.unseen[k] = dice.uniform(0.85, 1.15);
    }
}

void crowd(double t, Weather& w, Dice&) { w.workload[render] = w.workload[animation] = 1 + 2 * there_and_back(t, 60); }

void explosions(double t, Weather& w, Dice& dice) {
    w.workload[debris] = due(t, w, dice, 3, 9) ? 5 : 1 + (w.workload[debris] - 1) * 0.985;
    w.workload[render] = w.workload[audio] = 0.8 + 0.2 * w.workload[debris];
}

auto steady(Cost slowdown, double noise = 0.03) {
    return [=](double, Weather& w, Dice&) { w.slowdown = slowdown, w.noise = noise; };
}

/// Makes a load's costs grow as a power of the workloads.
auto bent(void (*step)(double, Weather&, Dice&), double exponent, double slowdown) {
    return [=](double t, Weather& w, Dice& dice) {
        step(t, w, dice);
        w.slowdown = {slowdown, slowdown};
        for (int k = 0; k < knob_count; ++k) w.unseen[k] = std::pow(w.workload[k], exponent - 1);
    };
}

/// Cuts between views of which the heaviest has five times the work of the lightest.
void sharp_cuts(double t, Weather& w, Dice& dice) {
    if (!due(t, w, dice, 4, 12)) return;
    const double view = dice.uniform(0.4, 2.0);
    for (const int k : {render, shadows}) {
        w.workload[k] = view * dice.uniform(0.9, 1.1);
        w.unseen[k] = dice.uniform(0.9, 1.1);
    }
}

/// The simulation ticks 60 times a second, so only some frames have a tick. Nothing says which.
auto ticking(double hz) {
    return [=](double t, Weather& w, Dice&) {
        const double frame = std::round(t * hz);
        const bool ticks = std::floor((frame + 1) * 60 / hz) > std::floor(frame * 60 / hz);
        w.slowdown = {0.85, 1};
        w.tick_ms = ticks ? 300 / hz : 0;
    };
}

/// Every 30 seconds, from the first frame on, a frame stalls for 30 to 200 ms: outside the knobs, or in one.
void rare_hitches(double t, Weather& w, Dice& dice) {
    w.slowdown = {1.2, 1.2};
    if (!due(t, w, dice, 30, 30)) return;
    const double stall_ms = dice.uniform(30, 200);
    if (dice.uniform() < 0.5) {
        w.hitch_ms = stall_ms;
    } else {
        w.stall[dice.uniform() < 0.5 ? render : animation] = stall_ms / 5;
    }
}

}  // namespace

std::vector<Scenario> standard_scenarios() {
    return {
        {"steady", 60, steady({1.3, 1.3}), true},
        {"cpu-bound", 60, steady({1.6, 0.6}), true},
        {"noisy", 60, steady({1.2, 1.2}, 0.10), true},
        {"hitches", 60,
         [](double, Weather& w, Dice& dice) {
             w.slowdown = {1.2, 1.2};
             if (dice.uniform() < 1.0 / 200) w.hitch_ms = dice.uniform(20, 80);
         },
         true},
        {"crowd-ramp", 60, crowd},
        {"explosions", 60, explosions},
        {"camera-cuts", 60, wander},
        {"thermal", 60,
         [](double t, Weather& w, Dice&) { w.slowdown = Cost{1, 1} * (1 + 0.8 * there_and_back(t, 120)); }},
        {"busy-neighbour", 60,
         [](double t, Weather& w, Dice& dice) {
             if (due(t, w, dice, 6, 14)) w.slowdown = w.slowdown.cpu > 1 ? Cost{1, 1} : Cost{1.7, 1.4};
         }},
        {"144hz", 144, wander},
    };
}

std::vector<Scenario> further_scenarios() {
    return {
        {"30hz", 30, wander},
        {"240hz", 240, explosions},
        {"superlinear", 60, bent(wander, 1.6, 0.9)},
        {"sublinear", 60, bent(explosions, 0.6, 1.3)},
        {"overhead", 60,
         [](double t, Weather& w, Dice& dice) {
             if (!due(t, w, dice, 3, 9)) return;
             for (const int k : {render, shadows, animation, debris}) {
                 w.workload[k] = dice.uniform(0.01, 3);
                 w.unseen[k] = 0.5 + 0.6 / w.workload[k];
             }
         }},
        {"flicker", 60,
         [](double, Weather& w, Dice& dice) {
             for (const int k : {render, shadows, debris}) w.workload[k] = 1.3 * dice.jitter(0.1);
         }},
        {"unseen-drift", 60,
         [](double, Weather& w, Dice& dice) {
             w.noise = 0.015, w.slowdown = {1.3, 1.3};
             for (const int k : {render, shadows, animation})
                 w.unseen[k] = std::pow(w.unseen[k], 0.998) * dice.jitter(0.012);
         }},
        {"heavy-tails", 60,
         [](double, Weather& w, Dice& dice) {
             w.slowdown = {1.2, 1.2};
             // Pareto delays, as from a scheduler.
             if (dice.uniform() < 0.05) w.hitch_ms = 0.4 * std::pow(1 - dice.uniform(), -1 / 1.5);
         },
         true},
        {"wild-guesses", 60, wander, false,
         [](Menu& guess, Dice& dice) {
             for (auto& knob : guess) {
                 const Cost wrong{std::pow(100, dice.uniform(-1, 1)), std::pow(100, dice.uniform(-1, 1))};
                 for (Level& level : knob) level.cost = level.cost * wrong * dice.jitter(0.25);
             }
         }},
        {"no-timestamps", 60, wander, false, {}, true},
    };
}

std::vector<Scenario> machine_scenarios() {
    const ClockPolicy cold_and_slow{.first_clock = 0.35, .least_clock = 0.35, .raise_window_ms = 32, .step = 0.05};
    return {
        {.name = "intel-clock", .step = steady({0.7, 0.6}), .constant = true, .clock = intel_policy},
        {.name = "cold-clock", .step = steady({0.7, 0.6}), .constant = true, .clock = cold_and_slow},
        {.name = "intel-cuts", .step = wander, .clock = intel_policy},
        {.name = "nvidia-cuts", .step = sharp_cuts, .clock = nvidia_policy},
        {.name = "late-workloads", .step = sharp_cuts, .workload_lag = 3},
        {.name = "rare-hitches", .step = rare_hitches, .constant = true},
        {.name = "ticks-120hz", .hz = 120, .step = ticking(120), .constant = true},
        {.name = "ticks-144hz", .hz = 144, .step = ticking(144), .constant = true},
    };
}

}  // namespace tactus::bench
