#pragma once

#include <vector>

#include <tactus/control/detail/learner.hpp>
#include <tactus/control/detail/planner.hpp>

namespace tactus::control::detail {

/// The cold path: collect, learn, price, weigh the conditions, plan, publish.
class ThinkingSide {
public:
    ThinkingSide(Channels& channels, const Settings& settings);

    void think(double now_seconds);
    /// Reads what the frame side has sent, and learns from it.
    void collect();
    void sense(const Conditions& conditions) noexcept { receive(Readings::from(conditions)); }
    double interval_seconds() const noexcept { return 1 / Battery::think_rate(readings_, settings_.think_rate); }

    Profile remember() const { return learner_.remember(); }
    void recall(Profile profile);

private:
    struct Request {
        Rules rules;
        /// The largest since the last plan, and the last that ran. Empty until the knob has been in a frame.
        std::optional<Workload> peak, last;
        double last_ran_seconds = 0, resumed_seconds = 0;
        Envelope first, second;
    };

    void receive(const Offer& offer);
    void receive(const Settings& settings);
    void receive(const Readings& readings) noexcept { readings_ = readings; }
    void receive(const Rules& rules);
    void receive(const Demand& demand);
    void receive(const Chosen& chosen);
    void receive(const Measured& measured);
    void receive(const Finished& frame);

    void become_eager(int plans);
    void price();
    void price_knob(int knob);
    Use find_floors(const Use& other);
    Capacities capacities(const Use& other);
    void give_reasons(const Planner::Question& question, const Use& before, const Use& after);
    void propose(const Planner::Question& question);

    Channels& channels_;
    Settings settings_;
    Readings readings_;
    Learner learner_;
    Planner planner_;
    Setbacks setbacks_;

    std::vector<Request> requests_;
    std::vector<Measured> samples_;
    Levels levels_{};
    Use reserved_, floors_;
    std::uint64_t decisions_ = 0;
    bool news_ = true;
    /// Only ever moves forward, whatever the caller's clock does.
    double seconds_ = 0, planned_seconds_ = 0;
    std::optional<double> last_now_seconds_;
    int eager_plans_ = 0, discoveries_ = 0;

    Heat heat_;
    Battery battery_;
    std::array<Contention, processors> contention_;
    Threshold short_of_memory_{0.9, 0.95};
    Dwell needs_last_resorts_, spares_last_resorts_;
    RateDivisor divisor_;

    std::vector<Row> menu_;
    std::vector<std::array<Use, max_levels>> doubt_;
    Plan plan_;
};

}  // namespace tactus::control::detail
