#include <cstdio>

#include <tactus/core/error.hpp>

#include "referee.hpp"
#include "showcase.hpp"
#include "timings.hpp"
#include "town.hpp"

namespace tactus::bench {
namespace {

constexpr int runs = 5;
constexpr std::array player_names{"tactus",    "best preset",       "resolution only",  "stepper",
                                  "envelopes", "oracle, 2.7 sigma", "oracle, 3.1 sigma"};
constexpr std::size_t rival_count = 4;
using Scores = std::array<Score, player_names.size()>;

Scores play_all(const Scenario& scenario, std::uint64_t& seed) {
    Scores scores;
    for (int run = 0; run < runs; ++run) {
        const Plant plant = make_plant(scenario, seed++);
        const Hindsight limit = look_back(plant);
        const std::array players{make_tactus(plant, scenario.gpu_total_only),
                                 make_preset(limit.preset),
                                 make_resolution_only(plant, limit.preset),
                                 make_stepper(plant, limit.preset),
                                 make_envelopes(plant),
                                 make_oracle(plant, 2.7),
                                 make_oracle(plant, 3.1)};
        for (std::size_t i = 0; i < players.size(); ++i) scores[i].add(play(plant, limit, *players[i]), 1.0 / runs);
    }
    return scores;
}

void print_line(const std::string& label, const Scores& scores) {
    std::printf("%-15s", label.c_str());
    for (const Score& s : scores) std::printf("| %5.2f %5.1f %5.0f ", 100 * s.late, 100 * s.quality, s.changes);
    std::puts("");
}

struct Outcome {
    Scores mean;
    /// Tactus's, in its worst scenario and its worst constant one.
    double worst_late = 0, constant_changes = 0;
};

Outcome referee(const std::vector<Scenario>& scenarios, std::uint64_t seed) {
    std::printf("late frames %%, quality as %% of perfect foresight, level changes a minute\n%-15s", "");
    for (const char* name : player_names) std::printf("| %-18s", name);
    std::puts("");
    Outcome outcome;
    for (const Scenario& scenario : scenarios) {
        const Scores scores = play_all(scenario, seed);
        for (std::size_t i = 0; i < scores.size(); ++i) outcome.mean[i].add(scores[i], 1 / double(scenarios.size()));
        outcome.worst_late = std::max(outcome.worst_late, scores[0].late);
        if (scenario.constant) outcome.constant_changes = std::max(outcome.constant_changes, scores[0].changes);
        print_line(scenario.name, scores);
    }
    print_line("mean", outcome.mean);
    std::puts("");
    return outcome;
}

void add_rows(Suite& suite, const std::string& name, const Outcome& outcome) {
    const Score& ours = outcome.mean[0];
    for (std::size_t i = 1; i <= rival_count; ++i) {
        const Score& rival = outcome.mean[i];
        suite.add({name + ", late frames", "%", 100 * ours.late, player_names[i], 100 * rival.late});
        suite.add({name + ", quality", "%", 100 * ours.quality, player_names[i], 100 * rival.quality, true});
        suite.add({name + ", changes", "a minute", ours.changes, player_names[i], rival.changes});
    }
    suite.add({name + ", late frames in the worst scenario", "%", 100 * outcome.worst_late});
    suite.add({name + ", changes under constant load", "a minute", outcome.constant_changes});
    suite.add({name + ", report and choose", "us", ours.frame_thread_us});
}

/// The rivals know neither coupled costs nor second workloads, so they do not play this load.
void add_showcase_rows(Suite& suite, const std::string& name) {
    constexpr std::array slowdowns{0.9, 1.0, 1.05, 1.1, 1.2};
    constexpr double seconds = 120, counted_minutes = (seconds - 1) / 60, weight = 1.0 / slowdowns.size();
    Score mean;
    double undone = 0;
    for (auto seed = unsigned(suite.seed()); const double slowdown : slowdowns) {
        const showcase::Run run = showcase::play({seconds, seed++, slowdown});
        mean.add({run.late, run.quality, run.changes / counted_minutes}, weight);
        undone += weight * run.undone_upgrades / counted_minutes;
    }
    suite.add({name + ", late frames", "%", 100 * mean.late});
    suite.add({name + ", quality", "%", 100 * mean.quality});
    suite.add({name + ", changes", "a minute", mean.changes});
    suite.add({name + ", upgrades undone", "a minute", undone});
}

void add_town_rows(Suite& suite, const std::string& name) {
    constexpr std::array slowdowns{0.85, 0.92, 1.0, 1.07, 1.15};
    constexpr double seconds = 60, weight = 1.0 / slowdowns.size();
    Score mean;
    for (auto seed = unsigned(suite.seed()); const double slowdown : slowdowns) {
        const town::Run run = town::play({.seconds = seconds, .seed = seed++, .slowdown = slowdown});
        mean.add({run.late, run.quality, double(run.changes)}, weight);
    }
    suite.add({name + ", late frames", "%", 100 * mean.late});
    suite.add({name + ", share of the top quality", "%", 100 * mean.quality});
    suite.add({name + ", changes", "a minute", mean.changes});
}

void add_missed_thresholds(std::string& missed, const char* loads, const Outcome& outcome) {
    const Score& ours = outcome.mean[0];
    const auto require = [&](bool holds, const char* threshold) {
        if (!holds) missed += text("{}{}, on the {}", missed.empty() ? "" : "; ", threshold, loads);
    };
    require(ours.late <= late_share, "at most 0.3% of frames late");
    require(outcome.worst_late <= 0.01, "at most 1% late in the worst scenario");
    require(ours.quality >= 0.94, "at least 94% quality");
    require(ours.changes <= 40, "at most 40 changes a minute");
    require(outcome.constant_changes <= 8, "at most 8 changes a minute under constant load");
    require(ours.frame_thread_us <= 5, "at most 5 us on the frame thread");
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
    using namespace tactus::bench;
    std::string missed;
    const int code = Suite::main(argc, argv, "The governor against its rivals, on simulated games", [&](Suite& suite) {
        std::vector<std::pair<std::string, Outcome>> outcomes;
        if (suite.wants("govern standard loads")) {
            outcomes.emplace_back("govern standard loads", referee(standard_scenarios(), suite.seed()));
            add_missed_thresholds(missed, "standard loads", outcomes.back().second);
        }
        if (suite.wants("govern further loads"))
            outcomes.emplace_back("govern further loads", referee(further_scenarios(), suite.seed()));
        if (suite.wants("govern machine loads")) {
            outcomes.emplace_back("govern machine loads", referee(machine_scenarios(), suite.seed()));
            add_missed_thresholds(missed, "machine loads", outcomes.back().second);
        }
        for (const auto& [name, outcome] : outcomes) add_rows(suite, name, outcome);
        if (const std::string name = "govern further loads, showcase"; suite.wants(name))
            add_showcase_rows(suite, name);
        if (const std::string name = "govern further loads, town"; suite.wants(name)) add_town_rows(suite, name);
        time_large_menus(suite);
    });
    if (code != 0 || missed.empty()) return code;
    std::fprintf(stderr, "error: the governor missed these thresholds: %s\n", missed.c_str());
    return 1;
}
