#pragma once

#include <atomic>
#include <exception>

#include <tactus/core/workers.hpp>
#include <tactus/frame/detail/planner.hpp>
#include <tactus/frame/quality.hpp>
#include <tactus/frame/telemetry.hpp>
#include <tactus/frame/time.hpp>

namespace tactus::detail {

/// Runs the compiled schedule.
class Runner {
public:
    explicit Runner(Schedule& schedule);

    void compile();
    void run_frame();
    void run_ticks();
    void run_tick();
    std::string_view failed_entry() const { return failed_entry_; }

private:
    /// What one step of the running group leaves for the main thread.
    struct alignas(64) Progress {
        std::atomic<std::uint32_t> waiting{0};
        Duration took{};
        std::exception_ptr failure;
    };

    const std::function<void(const std::string&)>& watcher() const {
        return world_.in_tick() ? schedule_.after_tick_system : schedule_.after_system;
    }
    /// Also makes room for, and initialises, whatever is new in it.
    void plan_tick();
    void choose_levels();
    void run_phase(PhasePlan& phase);
    void run_shared(Group& group);
    /// Both return the time that running the steps together saved, or would have.
    Duration run_in_series(const Group& group);
    Duration run_in_parallel(const Group& group);
    void submit(std::uint32_t step);
    void run_from(std::uint32_t step);
    void run_agents(Group& group);

    /// Whether the step should run, given the time. If not, it is marked as skipped.
    bool admit(const Step& step, Duration now);
    /// Runs a system, hook or flow that starts at `now`, which it moves to the end.
    void run_system(const Step& step, Duration& now);
    void hand_over_commands(const Step& step);
    [[noreturn]] void fail(Entry& entry, const std::exception_ptr& failure);

    Schedule& schedule_;
    World& world_;
    Time& time_;
    const Clock& clock_;
    Workers& workers_;
    Quality& quality_;
    Telemetry& telemetry_;

    std::vector<PhasePlan> phases_;
    PhasePlan tick_;
    /// The running entries that have levels.
    std::vector<Entry*> adaptive_;
    /// A knob with one level, through which the governor learns what a tick costs apart from its agents.
    int tick_knob_ = -1;
    Duration deadline_{};
    bool running_ = false;
    /// The schedule has changed, and only the tick has been planned since.
    bool frame_stale_ = false;
    std::string failed_entry_;

    const Group* group_ = nullptr;
    std::vector<Progress> progress_;
    std::atomic<std::uint32_t> unfinished_{0};
    std::vector<std::uint32_t> admitted_agents_;
};

}  // namespace tactus::detail
