#pragma once

#include <vector>

#include <tactus/control/detail/menu.hpp>
#include <tactus/control/detail/setbacks.hpp>

namespace tactus::control::detail {

/// What all work together may use, for each of `Margin::Shares`.
struct Capacities {
    Use safe, aim, enter, stay;
};

/// Decides when a change of levels is worth making.
///
/// Levels are worth their quality less a penalty for the risk of late frames. Those that no longer fit are replaced at
/// once. Otherwise the planner adds up what it loses by keeping them, and moves when that has paid for the move: a
/// large gain is taken at once, a small one when it has lasted, and one that comes and goes never.
class Planner {
public:
    /// One moment's facts. The menu's values are without charges.
    struct Question {
        Menu menu;
        /// By row and level: one standard deviation of the time on each processor, from not knowing the level.
        std::span<const std::array<Use, max_levels>> doubt;
        Levels levels{};
        /// The work that belongs to no knob.
        Use other;
        Capacities capacities;
        double frame_ms = 0, now_seconds = 0;
        /// Little is settled yet, so nothing is gained by waiting.
        bool eager = false;
    };

    /// The levels to run next.
    Levels plan(const Question& question, const Setbacks& setbacks);

    /// The value, of an average knob's range, that the frame thread counts for changing one more knob.
    static double forced_charge();

private:
    void price_changes(const Question& question, const Setbacks& setbacks, double tenure_seconds);

    std::vector<Row> menu_;
    Levels levels_{};
    double last_seconds_ = 0, changed_seconds_ = 0;
    /// The value that has been lost by not moving, times seconds.
    double regret_ = 0;
};

}  // namespace tactus::control::detail
