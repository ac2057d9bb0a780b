#pragma once

#include <vector>

#include <tactus/control/detail/backoff.hpp>
#include <tactus/control/detail/solver.hpp>

namespace tactus::control::detail {

/// What all work together may use, for each of `Margin::Shares`.
struct Capacities {
    Usage safe, aim, enter, stay;
};

/// Decides when a change of levels is worth making.
///
/// Levels are worth their quality less a penalty for the risk of late frames. Those that no longer fit are replaced at
/// once. Otherwise the planner adds up its regret, the value that it loses by keeping them, and moves when that has
/// paid for the move: a large gain is taken at once, a small one when it has lasted, and one that comes and goes never.
class Planner {
public:
    /// One moment's facts. The menu's values are without switching costs.
    struct Problem {
        Menu menu;
        /// By row and level: one standard deviation of the estimated time on each processor.
        std::span<const std::array<Usage, max_levels>> uncertainty;
        Levels levels{};
        /// The work that belongs to no knob.
        Usage other;
        Capacities capacities;
        double frame_ms = 0, now_seconds = 0;
        /// Little is settled yet, so nothing is gained by waiting for regret.
        bool at_once = false;
    };

    /// The levels to run next.
    Levels plan(const Problem& problem, const Backoff& backoff);

private:
    void price_changes(const Problem& problem, const Backoff& backoff, double dwell_seconds);
    Room room_for(const Problem& problem, const Usage& usage) const;

    Solver solver_;
    std::vector<Row> menu_;
    Levels levels_{};
    double last_seconds_ = 0, changed_seconds_ = 0;
    /// The value that has been lost by not moving, times seconds.
    double regret_ = 0;
};

}  // namespace tactus::control::detail
