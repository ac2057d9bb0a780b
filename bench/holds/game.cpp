#include "game.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#include <nlohmann/json.hpp>

#include <tactus/core/error.hpp>

#include "support/run_program.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::bench {
namespace {

using Json = nlohmann::json;

/// Returns the run's length in seconds.
double read_rates(const Json& report, Run& run) {
    const auto seconds_of = [](const Json& rate) {
        return rate.at("frames").get<double>() / rate.at("fps").get<double>();
    };
    double seconds = 0;
    for (const Json& rate : report.at("rates")) seconds += seconds_of(rate);
    run.held_fps = report.at("frames").get<double>() / seconds;
    run.lowest_held_fps = report.at("held_fps");
    for (const Json& rate : report.at("rates")) {
        if (seconds_of(rate) > seconds / 20)
            run.lowest_held_fps = std::min<double>(run.lowest_held_fps, rate.at("fps"));
    }
    return seconds;
}

void read_levels(const Json& report, Run& run) {
    double earned = 0, possible = 0;
    for (const Json& agent : report.at("agents")) {
        std::vector<Run::Level> levels;
        double frames = 0;
        for (const Json& level : agent.at("levels")) {
            levels.push_back({level.at("name"), level.at("quality")});
            frames += level.at("frames").get<double>();
            earned += level.at("frames").get<double>() * levels.back().quality;
        }
        possible += frames * std::ranges::max(levels, {}, &Run::Level::quality).quality;
        if (frames > 0 && levels.size() > 1) run.levels[agent.at("name")] = levels;
    }
    run.quality = possible > 0 ? earned / possible : 1;
}

void read_decisions(const Json& report, double minutes, Run& run) {
    struct Move {
        double frame = 0;
        int direction = 0;
    };
    std::map<std::string, Move> last_moves;
    LevelSet levels;
    double since = 0;
    const auto end_set = [&](double frame) {
        if (frame - since > run.held_fps / 4) run.lasting_sets.push_back(levels);
        since = frame;
    };
    for (const Json& decision : report.at("decisions")) {
        const std::string agent = decision.at("agent");
        if (!run.levels.contains(agent)) continue;
        const int from = decision.at("from"), to = decision.at("to");
        const Move move{decision.at("frame"), int(to > from) - int(to < from)};
        end_set(move.frame);
        levels[agent] = to;
        // Nobody sees a change before the first frame.
        if (move.direction == 0 || move.frame == 0) continue;
        Move& last = last_moves[agent];
        run.changes += 1 / minutes;
        if (last.direction == -move.direction && move.frame - last.frame < run.held_fps) run.reversals += 1 / minutes;
        last = move;
    }
    end_set(report.at("frames"));
}

Run read_report(const Json& report) {
    const double frames = report.at("frames");
    Run run{.late = report.at("late_frames").get<double>() / frames,
            .late_at_target = report.at("late_frames_at_target").get<double>() / frames,
            .longest_frame_ms = report.at("frame_ms").at("max"),
            .loading_picture_seconds = report.at("gauges").value("loading_picture_seconds", 0.0),
            .whole_scene_seconds = report.at("gauges").value("whole_scene_seconds", 0.0)};
    const double seconds = read_rates(report, run);
    read_levels(report, run);
    read_decisions(report, seconds / 60, run);
    return run;
}

}  // namespace

Game::Game(std::vector<std::string> command, Setup setup)
    : command_(std::move(command)),
      setup_(std::move(setup)),
      name_(std::filesystem::path(command_.at(0)).filename().string()) {}

Run Game::play_adapting(double fps) { return play(fps, {"--quality", "auto"}); }

Run Game::play_fixed(double fps, const LevelSet& levels) {
    const std::pair key(fps, levels);
    if (const auto known = fixed_runs_.find(key); known != fixed_runs_.end()) return known->second;
    // A preset keeps the rate at the target.
    std::vector<std::string> flags{"--quality", "max"};
    for (const auto& [agent, level] : levels) flags.insert(flags.end(), {"--pin", text("{}={}", agent, level)});
    return fixed_runs_[key] = play(fps, flags);
}

Run Game::play(double fps, const std::vector<std::string>& flags) {
    const tests::ScratchFolder scratch;
    const std::string empty = scratch.path.string();
    const std::string stem = text("{}-{}-{}-{}", name_, ++runs_, fps, flags[1] == "auto" ? "auto" : "fixed");
    const std::string files = ((setup_.traces.empty() ? scratch.path : setup_.traces) / stem).string();
    // A game that has another tick rate, or is paused, is stopped by the clock.
    constexpr double tick_rate = 60, start_up_seconds = 30;
    std::vector<std::string> words{"env",
                                   "XDG_CACHE_HOME=" + empty,
                                   "XDG_DATA_HOME=" + empty,
                                   "__GL_SHADER_DISK_CACHE_PATH=" + empty,
                                   "MESA_SHADER_CACHE_DIR=" + empty,
                                   "timeout",
                                   "--preserve-status",
                                   "--signal=INT",
                                   text("{}", 2 * setup_.seconds + start_up_seconds)};
    words.append_range(command_);
    words.append_range(flags);
    words.insert(words.end(), {"--headless", "--size", setup_.size, "--target-fps", text("{}", fps), "--ticks",
                               text("{}", std::lround(tick_rate * setup_.seconds)), "--report", files + ".report"});
    if (!setup_.traces.empty()) words.insert(words.end(), {"--trace", files + ".trace"});

    const tests::Outcome outcome = tests::run_program(words);
    if (outcome.exit_code != 0)
        throw std::runtime_error(text("{} ended with code {}:\n{}", command_[0], outcome.exit_code, outcome.errors));
    try {
        return read_report(Json::parse(std::ifstream(files + ".report")));
    } catch (const Json::exception& error) {
        throw std::runtime_error(text("{} wrote no report of this version of Tactus: {}", command_[0], error.what()));
    }
}

}  // namespace tactus::bench
