#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "gpu_driver.hpp"

// A simulated game on a simulated machine: what every level of every knob would cost in every frame.
namespace tactus::bench {

enum KnobIndex { render, shadows, post, animation, debris, audio };
inline constexpr int knob_count = 6;

template <class T>
using PerKnob = std::array<T, knob_count>;
using Levels = PerKnob<int>;

struct Cost {
    double cpu = 0, gpu = 0;

    Cost operator+(Cost o) const { return {cpu + o.cpu, gpu + o.gpu}; }
    Cost operator-(Cost o) const { return {cpu - o.cpu, gpu - o.gpu}; }
    Cost operator*(Cost o) const { return {cpu * o.cpu, gpu * o.gpu}; }
    Cost operator*(double scale) const { return {cpu * scale, gpu * scale}; }
    /// The two processors overlap.
    double frame() const { return std::max(cpu, gpu); }
};

struct Level {
    double quality = 0;
    Cost cost;
};
using Menu = PerKnob<std::vector<Level>>;

/// The same draws on every standard library.
struct Dice {
    std::mt19937_64 engine;

    double uniform(double low = 0, double high = 1) { return low + (high - low) * double(engine() >> 11) * 0x1p-53; }
    double normal();
    double jitter(double sigma);
};

/// What a scenario sets. It keeps its values from one frame to the next.
struct Weather {
    /// The controller is told this before the frame.
    PerKnob<double> workload{1, 1, 1, 1, 1, 1};
    /// It is never told this.
    PerKnob<double> unseen{1, 1, 1, 1, 1, 1};
    Cost slowdown{1, 1};
    double hitch_ms = 0, noise = 0.03, until = 0;
    /// CPU time in this frame that belongs to no knob, and is no hitch.
    double tick_ms = 0;
    /// A hitch inside a knob: how many times as long it takes in this frame.
    PerKnob<double> stall{1, 1, 1, 1, 1, 1};
};

struct Scenario {
    std::string name;
    double hz = 60;
    std::function<void(double seconds, Weather&, Dice&)> step;
    /// The load never changes, so neither should the levels.
    bool constant = false;
    /// Spoils the guesses further.
    std::function<void(Menu&, Dice&)> misguess;
    /// Tactus gets only the frame's whole GPU time. The rivals still get each knob's.
    bool gpu_total_only = false;
    /// By default the clock stays at its highest.
    ClockPolicy clock;
    /// The controller is told the workloads of this many frames ago.
    int workload_lag = 0;
};

struct Frame {
    PerKnob<double> workload{};
    PerKnob<Cost> scale;
    Cost other;
    /// The same without noise and hitches, and how much noise there is.
    PerKnob<Cost> mean_scale;
    Cost mean_other;
    double noise = 0;
};

struct Plant {
    double frame_ms = 0;
    Menu truth, guess;
    std::vector<Frame> frames;
    ClockPolicy clock;

    /// At the GPU's highest clock.
    Cost cost(const Frame& frame, int knob, int level) const { return truth[knob][level].cost * frame.scale[knob]; }
};

/// Two minutes of a game that has its own menu for each seed.
Plant make_plant(const Scenario& scenario, std::uint64_t seed);

/// The loads that the thresholds are set on.
std::vector<Scenario> standard_scenarios();
/// Other rates, curves, noise and guesses.
std::vector<Scenario> further_scenarios();
/// What real machines add: GPU clocks that follow the load, late workloads, rare hitches and alternating frames.
std::vector<Scenario> machine_scenarios();

}  // namespace tactus::bench
