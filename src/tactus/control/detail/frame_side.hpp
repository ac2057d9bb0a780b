#pragma once

#include <memory>
#include <vector>

#include <tactus/control/detail/frame_prices.hpp>
#include <tactus/control/detail/journal.hpp>
#include <tactus/control/governor.hpp>

namespace tactus::control::detail {

/// The hot path. Its functions are those of `Governor`, which documents them.
class FrameSide {
public:
    FrameSide(Channels& channels, const Settings& settings);

    int add_knob(Knob knob);
    std::span<const KnobState> knobs() const noexcept { return states_; }
    const Settings& settings() const noexcept { return settings_; }
    bool set_settings(const Settings& settings) noexcept;
    void set_conditions(const Conditions& conditions) noexcept;
    Preset preset() const noexcept { return preset_; }
    void set_preset(Preset preset) noexcept;

    /// Null unless the knob exists and has this level.
    KnobState* find(int knob, int level = 0) noexcept;
    /// After a change to what the game has set.
    void update_rules(KnobState& state) noexcept;
    void reserve(const Cost& cost, int frames) noexcept;

    void choose(std::span<const Workload> workloads) noexcept;
    void revise(std::span<const Workload> workloads) noexcept;
    void report(const FrameReport& frame) noexcept;

    std::span<const int> levels() const noexcept { return {levels_.data(), states_.size()}; }
    Budget budget() const noexcept;
    Cost expected_cost(int knob, int level) const noexcept;
    int importance_shift(int knob) const noexcept;
    const Journal& journal() const noexcept { return journal_; }
    void replay(std::vector<Decision> journal);

private:
    const Plan& plan() const noexcept { return channels_.down.current(); }
    double target_ms() const noexcept { return 1000 / settings_.frame_rate; }
    void decide(std::span<const Workload> workloads, bool new_plan) noexcept;
    void change_levels(bool new_plan) noexcept;
    /// The nearest levels that the rules allow, with the first `count` knobs from `wanted` unless they have run.
    Levels within_rules(const Levels& wanted, int count) const noexcept;
    void record(const Levels& next, const Levels& limited, const Levels& planned) noexcept;
    Reason step_down_reason(int knob, const Levels& planned, int to) const noexcept;
    void follow_replay() noexcept;
    /// Sends whatever the thinking side has not been told of the knobs and settings. False while the channel is full.
    bool send_changes() noexcept;

    Channels& channels_;
    Settings settings_;
    Preset preset_ = Preset::automatic;
    Readings readings_;
    std::vector<std::unique_ptr<const Knob>> knobs_;
    std::vector<KnobState> states_;
    Levels levels_{};
    FramePrices prices_;
    ReportScreen screen_;
    std::vector<Measurement> measurements_;
    Usage reserved_;
    int reserved_frames_ = 0;
    std::uint64_t frames_ = 0, reports_ = 0;
    std::uint8_t revision_ = 0;

    std::size_t knobs_sent_ = 0;
    std::uint64_t unsent_rules_ = 0;
    bool unsent_settings_ = false, unsent_readings_ = false;

    Journal journal_{Governor::journal_capacity};
    std::vector<Decision> replayed_;
    std::size_t replay_position_ = 0;
};

}  // namespace tactus::control::detail
