#pragma once

#include <vector>

#include <tactus/control/detail/envelope.hpp>
#include <tactus/control/detail/learner.hpp>
#include <tactus/control/detail/planner.hpp>
#include <tactus/control/detail/rate_selector.hpp>

namespace tactus::control::detail {

/// The cold path: collect, learn, price, pick a rate, plan, publish.
class ThinkingSide {
public:
    ThinkingSide(Channels& channels, const Settings& settings);

    void think(double now_seconds);
    /// Reads what the frame side has sent, and learns from it.
    void collect();
    void sense(const Conditions& conditions) noexcept { receive(Readings::from(conditions)); }
    double interval_seconds() const noexcept;

    Profile save() const { return learner_.save(); }
    void restore(Profile profile);

private:
    /// What the frame side has asked of one knob.
    struct Request {
        Rules rules;
        /// The largest since the last plan, and the last that ran. Empty until the knob has been in a frame.
        std::optional<Workload> peak, last;
        double last_ran_seconds = 0, resumed_seconds = 0;
        Envelope first, second;
        /// What is planned for, and what that was before the envelopes.
        Workload workload, unheld;
    };

    void receive(const NewKnob& added);
    void receive(const Settings& settings);
    void receive(Preset preset);
    void receive(const Readings& readings) noexcept { sensors_.update(readings); }
    void receive(const Rules& rules);
    void receive(const Demand& demand);
    void receive(const FrameChosen& chosen);
    void receive(const Measurement& measurement) { measurements_.push_back(measurement); }
    void receive(const FrameFinished& frame);

    void skip_regret(int plans);
    void advance_clock(double now_seconds);
    void follow_workload(int knob);
    double value_per_quality() const;
    /// Fills in the knob's row of the menu, with its last resorts.
    void price(int knob);
    /// Returns whether the floors overrun the target.
    bool select_rate(const Usage& other);
    void admit_last_resorts(const Usage& other);
    Capacities capacities(const Usage& other);
    /// Turns the GPU's capacities into times at its highest clock.
    void allow_for_clock(Capacities& result, const Usage& other);
    bool wants_gpu_time(const Usage& room) const;
    void propose(const Planner::Problem& problem);

    Channels& channels_;
    Settings settings_;
    Preset preset_ = Preset::automatic;
    SensorLimits sensors_;
    Learner learner_;
    RateSelector rate_;
    std::uint64_t first_report_at_rate_ = 0;
    Planner planner_;
    Backoff backoff_;

    std::vector<const Knob*> knobs_;
    std::vector<Request> requests_;
    std::vector<Measurement> measurements_;
    Levels levels_{};
    Usage reserved_, floors_;
    std::uint64_t decisions_ = 0;
    bool has_news_ = true, knows_intervals_ = false;
    /// Only ever moves forward, whatever the caller's clock does.
    double seconds_ = 0, planned_seconds_ = 0, started_seconds_ = 0;
    std::optional<double> last_now_seconds_, last_probe_excess_;
    int plans_without_regret_ = 0, discoveries_ = 0;

    std::vector<Row> menu_;
    std::vector<std::array<Usage, max_levels>> uncertainty_;
    Plan plan_;
};

}  // namespace tactus::control::detail
