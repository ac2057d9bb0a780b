#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <tactus/control/governor.hpp>
#include <tactus/core/clock.hpp>

namespace tactus {

/// A machine for the engine to take this one for, so that a developer sees what a weaker one would be given.
struct SimulatedMachine {
    /// How many times as long its work would take, from 0.01 to 100. Frames do not really take any longer.
    double cpu_slowdown = 1, gpu_slowdown = 1;
    /// In place of what the sensors say.
    std::optional<control::Conditions> conditions;
};

/// The service through which a game stays in charge of the governor. Agents and adaptive systems go by their
/// names, and their levels by number, from 0 for the cheapest.
class Quality {
public:
    using Preset = control::Preset;

    explicit Quality(const control::Settings& settings = {});

    /// The frame rate, the share of frames that may be late, and the rest.
    const control::Settings& settings() const { return governor_.settings(); }
    void set_settings(const control::Settings& settings);
    void set_frame_rate(double frames_a_second);

    /// Holds everything at one end of what its floor and ceiling allow, or lets it all go. Pins stay.
    void set_preset(Preset preset) { governor_.set_preset(preset); }
    Preset preset() const { return governor_.preset(); }
    /// Takes away every pin, floor and ceiling.
    void clear_limits();

    int level(std::string_view name) const;
    int level_count(std::string_view name) const;
    void pin(std::string_view name, int level);
    void unpin(std::string_view name);
    void set_floor(std::string_view name, int level);
    void set_ceiling(std::string_view name, int level);
    /// How much its quality counts, where the others' counts 1.
    void set_weight(std::string_view name, double weight);
    /// Says that its work is about to be `factor` times what it is now, so that room is made before it comes.
    void announce(std::string_view name, double factor, int frames = 1);

    /// Counts time that was spent for it on another thread, such as a sound mixer's, as part of its cost in this frame.
    void charge(std::string_view name, Duration time) { charge(knob(name), time); }

    /// While this is set, as for a loading screen, the governor learns nothing from the frames.
    bool loading = false;
    /// Frames in which time's speed is 0 teach nothing either, unless this is set.
    bool learns_while_paused = false;

    /// The governor, the statistics and the trace then get that machine's times and sensors. `{}` is the real one.
    void simulate(const SimulatedMachine& machine);
    const SimulatedMachine& simulated() const { return simulated_; }
    /// Any thread may ask this one.
    bool simulates_sensors() const { return simulates_sensors_; }
    /// Whether any time has ever been simulated. The learnt costs are then not kept for the next run.
    bool has_simulated_times() const { return has_simulated_times_; }

    /// The time that a frame has: the target's, or more while not even the cheapest levels fit in that.
    Duration frame_interval() const;
    /// For the journal, and whatever else is not here.
    control::Governor& governor() { return governor_; }
    const control::Governor& governor() const { return governor_; }

    // For the schedule

    int add_knob(control::Knob knob);
    /// From here on, no knob runs in this frame unless it is expected or given a workload.
    void begin_frame();
    /// The knob will run once, with the workload that it last had.
    void expect(int knob) { planned_[knob] = latest_[knob]; }
    /// The knob runs in the tick, with the workload that it last had. Frames that have no tick keep room for it too.
    void expect_in_ticks(int knob, double ticks_a_second);
    void set_workload(int knob, control::Workload workload);
    void choose();
    /// Steps down what has not yet run, if the workloads given since `choose` will not fit.
    void revise();
    int level(int knob) const { return governor_.levels()[static_cast<std::size_t>(knob)]; }
    /// One run of the knob. Several threads may record at once, for different knobs.
    void record(int knob, int level, Duration took);
    /// What the latest tick took, with its agents.
    double tick_ms = 0;
    /// The CPU time that all knobs have had in this frame.
    double recorded_ms() const;
    /// More CPU time for the knob in this frame. A number that is no knob's is ignored.
    void charge(int knob, Duration time) {
        if (knob >= 0 && knob < std::ssize(samples_)) samples_[knob].cost.cpu_ms += to_milliseconds(time);
    }
    /// What ran in this frame, by knob, without GPU times. Costs are of all its runs, and workloads of the last.
    std::span<const control::Sample> samples() const { return samples_; }
    std::span<const int> runs() const { return runs_; }

private:
    int knob(std::string_view name) const;
    int checked_level(std::string_view name, int level) const;

    control::Governor governor_;
    SimulatedMachine simulated_;
    std::atomic<bool> simulates_sensors_ = false;
    bool has_simulated_times_ = false;
    /// As last told, and as the governor is given them in this frame.
    std::vector<control::Workload> latest_, planned_;
    std::vector<control::Sample> samples_;
    std::vector<int> runs_;
};

}  // namespace tactus
