#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace tactus::bench {

/// A level for each agent that has several, by name.
using LevelSet = std::map<std::string, int>;

/// What one run's report says.
struct Run {
    struct Level {
        std::string name;
        double quality = 0;
    };

    /// Shares of the frames, against the rate that was held and against the target.
    double late = 0, late_at_target = 0;
    /// The mean over the run's time, and the lowest that lasted for a twentieth of it.
    double held_fps = 0, lowest_held_fps = 0;
    double longest_frame_ms = 0;
    /// The running levels' qualities, as a share of the top levels'.
    double quality = 0;
    /// In a minute. A reversal undoes an agent's last change within a second.
    double changes = 0, reversals = 0;
    /// From having a device.
    double loading_picture_seconds = 0, whole_scene_seconds = 0;

    /// Of the agents that ran and have several.
    std::map<std::string, std::vector<Level>> levels;
    /// The sets of levels that lasted for a quarter of a second.
    std::vector<LevelSet> lasting_sets;
};

/// A program that is built on Tactus and plays by itself.
class Game {
public:
    struct Setup {
        double seconds = 48;
        std::string size = "1920x1080";
        /// Where to keep each run's report and trace, if anywhere.
        std::filesystem::path traces;
    };

    /// The program, and then its own flags.
    Game(std::vector<std::string> command, Setup setup);

    const std::string& name() const { return name_; }
    /// Both are a player's first run: caches and the user's folder are empty. They throw if the game fails.
    Run play_adapting(double fps);
    Run play_fixed(double fps, const LevelSet& levels);

private:
    Run play(double fps, const std::vector<std::string>& flags);

    std::vector<std::string> command_;
    Setup setup_;
    std::string name_;
    int runs_ = 0;
    std::map<std::pair<double, LevelSet>, Run> fixed_runs_;
};

}  // namespace tactus::bench
