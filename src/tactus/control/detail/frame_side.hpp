#pragma once

#include <memory>
#include <vector>

#include <tactus/control/detail/chooser.hpp>
#include <tactus/control/detail/journal.hpp>
#include <tactus/control/governor.hpp>

namespace tactus::control::detail {

/// The hot path. Its functions are those of `Governor`, which documents them.
class FrameSide {
public:
    FrameSide(Channels& channels, const Settings& settings);

    int add_knob(Knob knob);
    std::span<const Dial> dials() const noexcept { return dials_; }
    const Settings& settings() const noexcept { return settings_; }
    bool set_settings(const Settings& settings) noexcept;
    void set_conditions(const Conditions& conditions) noexcept;

    /// Null unless the knob exists and has this level.
    Dial* find(int knob, int level = 0) noexcept;
    /// Derives the dial's rules from its floor, ceiling and pin.
    void apply_limits(Dial& dial, double weight) noexcept;
    void reserve(const Cost& cost, int frames) noexcept;

    void choose(std::span<const Workload> workloads) noexcept;
    void revise(std::span<const Workload> workloads) noexcept;
    void report(const FrameReport& frame) noexcept;

    std::span<const int> levels() const noexcept { return {levels_.data(), dials_.size()}; }
    Budget budget() const noexcept;
    Cost expected_cost(int knob, int level) const noexcept;
    int importance_shift(int knob) const noexcept;
    const Journal& journal() const noexcept { return journal_; }
    void replay(std::vector<Decision> journal);

private:
    const Plan& plan() const noexcept { return channels_.down.current(); }
    double frame_ms() const noexcept { return 1000 / settings_.frame_rate; }
    /// What the levels may use without a step down.
    Use allowance() const noexcept;
    void decide(std::span<const Workload> workloads, bool new_plan) noexcept;
    void record(const Levels& next, const Levels& limited, const Levels& planned, const Use& planned_use) noexcept;
    Reason emergency(int knob, const Levels& planned, const Use& planned_use, int to) const noexcept;
    void follow_script() noexcept;
    /// Sends whatever the thinking side has not been told of the knobs and settings. False while the channel is full.
    bool catch_up() noexcept;

    Channels& channels_;
    Settings settings_;
    Readings readings_;
    std::vector<std::unique_ptr<const Knob>> knobs_;
    std::vector<Dial> dials_;
    Levels levels_{};
    Chooser chooser_;
    Overruns overruns_;
    Use reserved_;
    int reserved_frames_ = 0;
    std::uint64_t frames_ = 0, reports_ = 0, last_late_report_ = 0;
    std::uint8_t revision_ = 0;

    std::size_t knobs_offered_ = 0;
    std::uint64_t unsent_rules_ = 0;
    bool unsent_settings_ = false, unsent_readings_ = false;

    Journal journal_{Governor::journal_capacity};
    std::vector<Decision> script_;
    std::size_t script_position_ = 0;
};

}  // namespace tactus::control::detail
