#pragma once

#include <deque>
#include <functional>
#include <random>
#include <vector>

#include <governor/gpu_driver.hpp>

#include <tactus/control/governor.hpp>

namespace tactus::control {

/// A knob whose levels cost `step`, twice that and so on, each worth a little less more than the last.
Knob ladder(std::string name, int levels, Cost step);

/// A simulated game around a governor that thinks inline.
class Game {
public:
    struct Tally {
        int frames = 0, late = 0, changes = 0;
    };

    explicit Game(const Settings& settings = {}) : governor(settings) {}
    /// The knob really costs what `truth` says, and the governor is told `guess`.
    int add(const Knob& truth, const Knob& guess);
    int add(const Knob& truth) { return add(truth, truth); }
    /// Adds "resolution", at 2 ms of GPU a level, and "crowd", at 2 ms of CPU a level. Each has ten.
    void add_usual_knobs();

    /// Adds a knob with one level that runs 60 times a second, whatever the frame rate.
    void add_ticks(double cpu_ms);

    /// Plays for this much simulated time.
    Tally play(double duration);
    Tally play_frames(int frames);
    int level(int knob) const { return governor.levels()[knob]; }

    Governor governor;
    std::vector<Knob> knobs;
    std::vector<Workload> workloads;
    Cost other{1, 1}, slowdown{1, 1};
    double noise = 0.01, exponent = 1;
    GpuTiming gpu_timing = GpuTiming::per_knob;
    bool teaches = true, thinks = true, vsync = true;
    std::size_t report_delay = 2;
    /// Runs before each frame.
    std::function<void()> script;
    /// May spoil a report on its way.
    std::function<void(std::vector<Sample>&, FrameReport&)> tamper;
    bench::GpuDriver driver{{}};
    std::mt19937 random{1};
    double seconds = 0;
    Cost last_cost;

private:
    void play_frame(Tally& tally);
    Cost cost_of(int knob);

    std::deque<std::pair<std::vector<Sample>, FrameReport>> pending_;
    double next_thought_seconds_ = 0, ticks_run_ = 0;
    int tick_knob_ = -1;
};

inline constexpr int resolution = 0, crowd = 1;

}  // namespace tactus::control
