#pragma once

#include <functional>
#include <memory>
#include <string>

#include <tactus/app/settings.hpp>
#include <tactus/core/error.hpp>

namespace tactus {

/// The game's side of `./dev run --watch`, and a service while that runs. The two exchange files in a folder:
///
/// | `state`   | from the game: its last good moment, for the next process |
/// | `quit`    | from the game: it has ended on purpose                    |
/// | `restart` | for the game: a new build is ready                        |
/// | `error`   | for the game to show, for as long as the file is there    |
/// | `notice`  | the same, for some seconds                                |
class Watch {
public:
    /// Null without `Settings::watch_folder`, and in a browser. It puts the window where the last one was.
    static std::unique_ptr<Watch> open(Settings& settings);
    virtual ~Watch() = default;

    // For the engine, in this order.

    virtual void before_setup(World& world) = 0;
    virtual void after_setup() = 0;
    virtual void end_frame() = 0;
    virtual void finish(bool has_quit) = 0;
    /// Its state is written, and it should end.
    bool restarting = false;

    // A host that wraps the window shows the message and resumes the game itself.

    std::string message;
    /// Goes on from the last build's moment, if there is one.
    virtual void resume() = 0;
    /// Whether there is a game to hand over.
    bool playing = true;
    /// While this is set, as after an exception, the last good state is not replaced.
    bool broken = false;
    /// What the last process's `take_host_state` gave.
    std::string host_state;
    std::function<std::string()> take_host_state;
};

/// Has the world's scenes follow their files, if the settings say so. It does nothing in a browser.
void follow_scene_files(World& world, const Settings& settings);

}  // namespace tactus
