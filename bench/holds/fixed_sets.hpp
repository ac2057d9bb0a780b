#pragma once

#include "game.hpp"

namespace tactus::bench {

struct FixedSet {
    LevelSet levels;
    Run run;
    /// Whether few enough of its frames were late: 0.3% up to 60 a second, and 1% above.
    bool holds = false;
};

/// Searches for the fixed levels that hold the highest fraction of `target_fps`, and of those the best looking, in at
/// most `most_runs` runs. It starts from what the governor did in `adapted`. If none holds, it gives the least late.
FixedSet find_best_fixed_set(Game& game, double target_fps, const Run& adapted, int most_runs);

/// Such as "render lit 60%, shadows medium", of the agents that are not at their top.
std::string describe(const LevelSet& levels, const Run& run);

}  // namespace tactus::bench
