#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <tactus/app/flags.hpp>
#include <tactus/frame/pacer.hpp>
#include <tactus/frame/quality.hpp>
#include <tactus/platform/window_settings.hpp>

namespace tactus {

class Window;
class World;
namespace detail {
class TickSwitch;
}

/// How an engine starts. `App::configure` sets them, and the command line then has its say. A running game reads
/// them as a const resource.
struct Settings {
    /// What the game's files are kept under in the user's data and cache folders. With no name, learnt costs are not
    /// kept. `launch` starts with the program's.
    std::string name;
    WindowSettings window;
    bool headless = false;
    /// Starts with the performance overlay shown, in a build that has the UI.
    bool overlay = false;
    /// For a host that stands between the game and the window: what it returns is the Window that the engine has.
    std::function<std::unique_ptr<Window>(std::unique_ptr<Window>)> wrap_window;

    /// The target. With 0 it is the display's rate, or the whole fraction of it that is nearest above 60.
    double frame_rate = 0;
    /// The share of frames that may be late.
    double late_share = 0.003;
    Quality::Preset quality = Quality::Preset::automatic;
    /// Agents and adaptive systems to pin once `setup` has run, and their levels.
    std::vector<std::pair<std::string, int>> pins;
    /// Without this, `vsync` or `capped`, as the window's settings say.
    std::optional<Pacing> pacing;
    /// How many frames the GPU may be given before the oldest is done, from 1 to 3. Fewer is less input lag.
    unsigned frames_in_flight = 2;

    /// The main thread and its workers. With 0 there is one for each core.
    unsigned threads = 0;
    /// Runs the governor between frames instead of on a thread of its own.
    bool inline_governor = false;
    /// Runs on the governor's thread, before each of its thoughts. If it blocks for two seconds, shutting down does not
    /// wait for it.
    std::function<void()> before_thinking;
    /// Draws on the CPU even where there is a GPU.
    bool software_gpu = false;
    /// Without it, frames do all their work but the GPU's, and show nothing: for bots and tests.
    bool draws = true;

    /// The folder where asset paths start, or a pack, if not the one that `find_asset_root` finds.
    std::string asset_root;
    /// Whether paths must stay under that root.
    bool confine_assets = true;
    /// The UserFolder, if not the one for `name` under XDG_DATA_HOME. A test run writes to a folder that is named
    /// here, and otherwise to a copy.
    std::string user_folder;

    /// Stops after this many.
    std::optional<std::uint64_t> frames, ticks;
    /// Above 0, game time moves by exactly one over this in each frame, and nothing waits for the clock.
    double virtual_fps = 0;
    /// The files to write, if any.
    std::string screenshot, report, trace, record;
    /// A recording whose ticks to run again. It sets the seed, and the run ends with it.
    std::string replay;
    /// The simulation's state: a file to take it from after `setup`, and one to write it to at the end.
    std::string read_state, write_state;
    /// Where `./dev run --watch` and the game leave each other word.
    std::string watch_folder;
    /// Whether the open scene follows its file and its prefabs' as they change on disk. It never does in a match, a
    /// recording or a replay.
    bool reload_scenes = true;
    /// Runs every tick twice, across a restore, and stops with the system, entity and field that first differ.
    bool run_twice = false;
    /// Of the world's Random.
    std::uint64_t seed = 0;

    /// For a game that has called `enable_online`.
    struct Online {
        /// Both must be the same for everyone in a room. Without the first, it is `name`.
        std::string game, version;
        int most_players = 16;
        /// The match runs at this many times the tick rate.
        double speed = 1;
        /// Where the relay is, and where to run one in this process, such as "0.0.0.0:7777".
        std::string relay, host;
        /// With either of these the game goes online as it starts. With a number of players it makes the room, if
        /// there is none, and the match starts when that many have come.
        std::string room;
        int players = 0;
        bool watch = false;
        /// What the others see.
        std::string player_name;
        /// Makes the network worse: "ROUND_TRIP,JITTER,LOSS", in milliseconds and percent.
        std::string lag;

        /// `enable_online` sets it, so that other games link none of that.
        void (*install)(World&, detail::TickSwitch*) = nullptr;
    } online;

    Flags flags;
    /// Those that the command line named, the engine's included, such as "--quality".
    std::vector<std::string> given_flags;

    /// Whether a frame should wait for its assets, because its picture matters more than its timing.
    bool waits_for_assets() const { return virtual_fps > 0 || !screenshot.empty(); }
};

}  // namespace tactus
