#pragma once

#include <cstddef>
#include <cstdint>
#include <expected>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tactus/control/decision.hpp>
#include <tactus/control/knob.hpp>
#include <tactus/control/report.hpp>
#include <tactus/control/settings.hpp>

namespace tactus::control {

/// What the governor expects of the current frame.
struct Budget {
    /// For the chosen levels and everything else, without the margin.
    Cost predicted;
    /// The interval to pace frames at: the target's, or a whole number of refreshes when even the floors do not fit.
    /// Levels are chosen for it if reports have their intervals.
    double frame_ms = 0;
    /// 1 while the target is held. Otherwise `frame_ms` is this many refreshes.
    int rate_divisor = 1;
};

/// Learns what each level of each knob costs, and picks the best set that fits the frame.
///
/// It has a frame side and a thinking side, each for one thread at a time, which may be the same thread. They share
/// two wait-free channels and nothing else. The frame side's `noexcept` functions neither wait nor allocate, and
/// return false for arguments that they refuse.
class Governor {
public:
    /// Throws `std::invalid_argument` for settings that are out of range.
    explicit Governor(const Settings& settings = {});
    ~Governor();
    Governor(const Governor&) = delete;
    Governor& operator=(const Governor&) = delete;

    // The frame side.

    /// Returns the knob's index; they count up from zero. Allowed at any time. The knob stays at its lowest ordinary
    /// level until the next `think`. Throws `std::invalid_argument`, naming the fault.
    int add_knob(Knob knob);
    int knob_count() const noexcept;
    /// Throws `std::out_of_range`.
    const Knob& knob(int index) const;

    const Settings& settings() const noexcept;
    bool set_settings(const Settings& settings) noexcept;
    /// For sensors that are read on the frame thread; see also `sense`.
    void set_conditions(const Conditions& conditions) noexcept;

    /// Starts a frame and returns its levels. Both spans go by knob index, and knobs past the end of `workloads` keep
    /// their last. The result is the governor's own array, which later calls update.
    std::span<const int> choose(std::span<const Workload> workloads) noexcept;
    /// The knob has run in this frame, so `revise` must leave it alone.
    bool settle(int knob) noexcept;
    /// Steps the unsettled knobs down if fresher workloads no longer fit this frame.
    std::span<const int> revise(std::span<const Workload> workloads) noexcept;
    /// Reports come in frame order, and may be a few frames late. Hitches are dropped, as are times that are NaN,
    /// negative or absurd.
    void report(const FrameReport& frame) noexcept;

    std::span<const int> levels() const noexcept;
    Budget budget() const noexcept;
    /// What has been learnt: the time that the level would take in this frame, with the other knobs as they are.
    /// Zero for a level that does not exist, or a knob that is not running.
    Cost expected_cost(int knob, int level) const noexcept;
    /// The level that the knob is pinned to, or -1.
    int pinned(int knob) const noexcept;
    /// -1, 0 or +1: how far the knob's work should move in importance while frames are overloaded.
    int importance_shift(int knob) const noexcept;

    /// Pins, floors and ceilings hold from the next `choose` or `revise`. A pin overrides the other two.
    bool pin(int knob, int level) noexcept;
    bool unpin(int knob) noexcept;
    /// A floor above the ceiling raises the ceiling, and the other way round.
    bool set_floor(int knob, int level) noexcept;
    bool set_ceiling(int knob, int level) noexcept;
    /// Holds every knob at one end of what its floor and ceiling allow, at the target rate, or lets them all go.
    void set_preset(Preset preset) noexcept;
    Preset preset() const noexcept;
    /// For a knob that runs so many times a second at any frame rate, as a fixed tick does. Its workload and its
    /// reported cost are then those of one run, and room is kept for the frames with the most runs. With zero, as at
    /// first, it runs once a frame.
    bool set_run_rate(int knob, double runs_a_second) noexcept;
    /// Multiplies the knob's qualities; 1 at first.
    bool set_weight(int knob, double weight) noexcept;
    /// Treats the knob's workload as at least this for the next `frames` calls of `choose`.
    bool announce(int knob, const Workload& workload, int frames = 1) noexcept;
    /// Keeps time free, for the next `frames` calls of `choose`, for work that belongs to no knob.
    bool reserve(const Cost& cost, int frames = 1) noexcept;

    /// The journal keeps this many of the newest decisions.
    static constexpr std::size_t journal_capacity = 8192;
    /// How many decisions there have ever been.
    std::uint64_t decision_count() const noexcept;
    /// The kept decisions, oldest first, leaving out the `first` that were ever made.
    std::vector<Decision> journal(std::uint64_t first = 0) const;
    /// Such as "shadows 3 → 2: GPU predicted 17.9 ms of 16.7".
    std::string explain(const Decision& decision) const;
    /// From now on levels change as in this journal and in no other way, whatever the timings. An empty journal ends
    /// the replay. Throws `std::invalid_argument` if the decisions are out of order.
    void replay(std::vector<Decision> journal);

    // The thinking side.

    /// Learns from the reports so far and publishes a plan. `now_seconds` is any steady clock.
    void think(double now_seconds);
    /// How long to wait before the next `think`.
    double think_interval_seconds() const noexcept;
    /// For sensors that are read on the thinking thread.
    void sense(const Conditions& conditions) noexcept;

    /// Writes the learnt costs, atomically, and creates the folder. The error names the file and the cause.
    std::expected<void, std::string> save_profile(const std::string& path);
    /// Takes the costs of the knobs and levels whose names match, including knobs that are added later. A missing file
    /// is no error. A damaged one changes nothing. Call `think` once after it, and the first frame starts right.
    std::expected<void, std::string> load_profile(const std::string& path);

private:
    struct Sides;
    std::unique_ptr<Sides> sides_;
};

}  // namespace tactus::control
