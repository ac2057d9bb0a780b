// Plays whole games with the governor, beside the best fixed set of levels:
//     ./dev bench holds "build/crypt/crypt --bot" "build/town/town --arrivals 1"
#include <algorithm>
#include <cstdio>
#include <optional>

#include <CLI/CLI.hpp>

#include <tactus/core/error.hpp>

#include "common/suite.hpp"
#include "fixed_sets.hpp"

namespace tactus::bench {
namespace {

struct Options {
    std::vector<std::string> games;
    std::vector<double> rates{60, 120, 144};
    int runs = 3, fixed_runs = 8;
    Game::Setup setup;
};

void add_options(CLI::App& command, Options& options) {
    command.add_option("GAME", options.games, "A program that plays by itself, with its flags, in one argument");
    command.add_option("--rates", options.rates, "The targets, with commas between them")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::Range(1.0, 10'000.0));
    command.add_option("--runs", options.runs, "Each figure is the median of this many")->check(CLI::Range(1, 99));
    command.add_option("--fixed-runs", options.fixed_runs, "How many runs the search for a fixed set may take")
        ->check(CLI::Range(0, 999));
    command.add_option("--seconds", options.setup.seconds, "Of play, in each run")->check(CLI::Range(0.1, 3600.0));
    command.add_option("--size", options.setup.size, "Of the picture");
    command.add_option("--traces", options.setup.traces, "Keep each run's report and trace in this folder")
        ->check(CLI::ExistingDirectory);
}

/// Splits at spaces outside quotes. A program whose path has spaces needs none.
std::vector<std::string> words_of(const std::string& game) {
    if (std::filesystem::is_regular_file(game)) return {game};
    std::vector<std::string> words = CLI::detail::split_up(game);
    CLI::detail::remove_quotes(words);
    if (words.empty()) throw std::runtime_error("a game needs a program");
    return words;
}

void measure(Suite& suite, Game& game, double fps, const Options& options) {
    const std::string name = text("{} at {}", game.name(), fps);
    if (!suite.wants(name)) return;
    std::vector<Run> runs;
    runs.reserve(options.runs);
    for (int run = 0; run < options.runs; ++run) runs.push_back(game.play_adapting(fps));
    const auto median_by = [&](double Run::* figure) -> Run {
        std::ranges::sort(runs, {}, figure);
        return runs[runs.size() / 2];
    };
    const Run typical = median_by(&Run::quality);
    std::optional<FixedSet> fixed;
    if (options.fixed_runs > 0) fixed = find_best_fixed_set(game, fps, typical, options.fixed_runs);

    const auto add = [&](const char* figure_name, const char* unit, double Run::* figure, double scale, bool compare,
                         bool higher_is_better = false) {
        Row row{text("{}, {}", name, figure_name), unit, scale * (median_by(figure).*figure)};
        if (fixed && compare) {
            row.peer_name = fixed->holds ? "best fixed set" : "least late fixed set";
            row.peer = scale * (fixed->run.*figure);
            row.higher_is_better = higher_is_better;
        }
        suite.add(row);
    };
    add("rate held", "fps", &Run::held_fps, 1, true, true);
    add("late frames", "%", &Run::late, 100, true);
    add("late against the target", "%", &Run::late_at_target, 100, false);
    add("longest frame", "ms", &Run::longest_frame_ms, 1, true);
    add("quality", "%", &Run::quality, 100, true, true);
    add("changes", "a minute", &Run::changes, 1, true);
    add("reversals", "a minute", &Run::reversals, 1, true);
    add("loading picture", "s", &Run::loading_picture_seconds, 1, false);
    add("whole scene", "s", &Run::whole_scene_seconds, 1, false);
    if (fixed) std::puts(text("{}, the fixed set: {}\n", name, describe(fixed->levels, typical)).c_str());
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
    using namespace tactus::bench;
    Options options;
    const auto play_all = [&](Suite& suite) {
        const std::filesystem::path showcase = std::filesystem::absolute(argv[0]).replace_filename("showcase");
        std::vector<Game> games{{{showcase.string(), "--load", "12"}, options.setup}};
        for (const std::string& game : options.games) games.emplace_back(words_of(game), options.setup);
        for (Game& game : games) {
            for (const double fps : options.rates) measure(suite, game, fps, options);
        }
    };
    return Suite::main(argc, argv, "Whole games with the governor, beside the best fixed set of levels", play_all,
                       [&](CLI::App& command) { add_options(command, options); });
}
