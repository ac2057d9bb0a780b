#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <tactus/ecs/access.hpp>
#include <tactus/ecs/commands.hpp>
#include <tactus/frame/names.hpp>

namespace tactus {

class Schedule;
class System;
struct Timing;
namespace detail {
class AgentDriver;
class Planner;
class Runner;
}  // namespace detail

/// What has become of an entry in this frame. For one in the tick it is the latest tick that counts.
enum class Completion { not_run, ran, skipped, failed };

/// One named item of the schedule. Its settings chain, and hold from the next run of the schedule.
class Entry {
public:
    Entry(const Entry&) = delete;
    ~Entry();

    const std::string& name() const { return name_; }
    const std::string& phase() const { return phase_; }

    Entry& in(std::string_view phase);
    /// The other entry is in the same phase or an earlier one.
    Entry& after(std::string_view other);
    Entry& before(std::string_view other);
    /// As `after`, and it is skipped whenever the other did not run.
    Entry& needs(std::string_view other);
    Entry& importance(Importance importance);
    /// Breaks ties of importance: higher runs first. After that, the order of adding decides.
    Entry& priority(int priority);
    /// It runs in every mode until it is given some.
    Entry& in_mode(std::string_view mode);
    Entry& enabled(bool enabled);
    /// A second switch, for a tool that hosts the game and must leave the game's own as it is.
    Entry& suspended(bool suspended);

    bool enabled() const { return enabled_; }
    bool suspended() const { return suspended_; }
    /// Those given to `in_mode`.
    const std::vector<std::string>& modes() const { return modes_; }

    /// For a system that takes `World&`: it touches only what it declares here, and so need not run alone.
    /// These are components, resources, or `Events<E>`.
    template <class... Ts>
    Entry& reads() {
        (declared_.read<Ts>(), ...);
        return declare();
    }
    template <class... Ts>
    Entry& writes() {
        (declared_.write<Ts>(), ...);
        return declare();
    }
    /// Lambdas that capture something are kept from running together, since the schedule cannot see what they
    /// share. This says that no other system touches what this one captures, or that it is safe to.
    Entry& isolated();

    /// For an adaptive system: how much work it has, such as thousands of characters. It is 1 without this.
    Entry& workload(std::function<double(const World&)> estimate);

private:
    friend Schedule;
    friend detail::Planner;
    friend detail::Runner;

    enum class Kind { hook, system, flow, agent };

    Entry(std::string name, std::string_view phase, Kind kind, bool& schedule_changed);
    Entry& declare();
    Entry& changed();
    /// Works `access_` out from the systems and the declarations.
    void settle_access();

    std::string name_, phase_;
    Kind kind_;
    std::vector<std::string> after_, before_, needs_, modes_;
    Importance importance_ = Importance::normal;
    int priority_ = 0;
    bool enabled_ = true, suspended_ = false, declares_ = false, isolated_ = false;
    /// The engine's own entries may touch in a tick what a game's must not.
    bool of_game_ = false;
    Access declared_, access_;
    bool& schedule_changed_;

    /// Shared with the world's queue while they wait there.
    std::shared_ptr<Commands> commands_ = std::make_shared<Commands>();
    /// One, or one for each level.
    std::vector<std::unique_ptr<System>> systems_;
    std::unique_ptr<detail::AgentDriver> agent_;
    /// Runs once, before the entry first does.
    std::function<void()> initialize_;
    std::function<double(const World&)> workload_;
    /// With the governor, or -1.
    int knob_ = -1, importance_shift_ = 0;

    Timing* timing_ = nullptr;
    std::atomic<Completion> completion_{Completion::not_run};
    int skips_in_a_row_ = 0;
};

}  // namespace tactus
