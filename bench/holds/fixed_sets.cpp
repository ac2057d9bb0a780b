#include "fixed_sets.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <tactus/core/error.hpp>

namespace tactus::bench {
namespace {

class Search {
public:
    Search(Game& game, const Run& adapted, int most_runs) : game_(game), adapted_(adapted), runs_left_(most_runs) {
        for (const auto& [agent, levels] : adapted.levels) {
            lowest_[agent] = 0;
            highest_[agent] = int(levels.size()) - 1;
        }
    }

    FixedSet run(double target_fps) {
        // From the governor's lowest rate, up for as long as the lowest levels hold, and down until they do.
        int divisor = std::max(int(std::lround(target_fps / adapted_.lowest_held_fps)), 1);
        while (divisor > 1 && runs_left_ > 1 && holds(target_fps / (divisor - 1), lowest_)) --divisor;
        for (; runs_left_ > 0; ++divisor) {
            bisect(target_fps / divisor);
            if (best_->holds) break;
        }
        if (best_->holds) raise_each();
        return *best_;
    }

private:
    double quality(const LevelSet& levels) const {
        double sum = 0;
        for (const auto& [agent, level] : levels) sum += adapted_.levels.at(agent)[level].quality;
        return sum;
    }

    /// Plays the set, and keeps it if it is the best so far.
    bool holds(double fps, const LevelSet& levels) {
        --runs_left_;
        FixedSet tried{levels, game_.play_fixed(fps, levels)};
        tried.holds = tried.run.late <= (fps > 60 ? 0.01 : 0.003);
        const auto rank = [&](const FixedSet& set) {
            return set.holds ? std::pair(set.run.lowest_held_fps, quality(set.levels)) : std::pair(0.0, -set.run.late);
        };
        if (!best_ || rank(tried) > rank(*best_)) best_ = tried;
        return tried.holds;
    }

    /// Over the two ends and the sets that the governor ran, in the order of their quality.
    void bisect(double fps) {
        std::vector<LevelSet> ladder = adapted_.lasting_sets;
        ladder.insert(ladder.end(), {lowest_, highest_});
        std::ranges::sort(ladder, {}, [&](const LevelSet& levels) { return std::pair(quality(levels), levels); });
        ladder.erase(std::ranges::unique(ladder).begin(), ladder.end());
        // A fixed set has to fit the heaviest moment, so the best is likely one of the governor's lowest.
        std::size_t low = 0, high = ladder.size(), next = std::min<std::size_t>(1, high - 1);
        if (adapted_.quality > 0.97) next = high - 1;
        for (; low < high && runs_left_ > 0; next = (low + high - 1) / 2) {
            if (holds(fps, ladder[next])) {
                low = next + 1;
            } else {
                high = next;
            }
        }
    }

    void raise_each() {
        std::vector<std::string> open;
        for (const auto& [agent, level] : highest_) open.push_back(agent);
        while (runs_left_ > 0) {
            std::erase_if(open, [&](const std::string& agent) { return best_->levels[agent] == highest_[agent]; });
            if (open.empty()) return;
            const auto raised = [&](const std::string& agent) {
                LevelSet levels = best_->levels;
                ++levels[agent];
                return levels;
            };
            const auto next =
                std::ranges::max_element(open, {}, [&](const std::string& agent) { return quality(raised(agent)); });
            if (!holds(best_->run.lowest_held_fps, raised(*next))) open.erase(next);
        }
    }

    Game& game_;
    const Run& adapted_;
    int runs_left_;
    LevelSet lowest_, highest_;
    std::optional<FixedSet> best_;
};

}  // namespace

FixedSet find_best_fixed_set(Game& game, double target_fps, const Run& adapted, int most_runs) {
    return Search(game, adapted, most_runs).run(target_fps);
}

std::string describe(const LevelSet& levels, const Run& run) {
    std::string words;
    for (const auto& [agent, level] : levels) {
        const std::vector<Run::Level>& offered = run.levels.at(agent);
        if (level + 1 < std::ssize(offered))
            words += text("{}{} {}", words.empty() ? "" : ", ", agent, offered[level].name);
    }
    return words.empty() ? "every agent at its top" : words;
}

}  // namespace tactus::bench
