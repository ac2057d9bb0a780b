#pragma once

#include <tactus/app/host.hpp>

namespace tactus {

int launch(int argc, const char* const* argv, void (*configure)(Settings&), const AppRecipe& app,
           std::unique_ptr<Host> host = linked_host());

/// Reads the command line, runs the game until it ends, and returns the exit code: 0 for success, 1 for a failure
/// that it has explained on standard error, 2 for wrong usage. `arguments` go to the game's constructor.
template <class Game, class... Arguments>
int launch(int argc, const char* const* argv, Arguments&&... arguments) {
    return launch(argc, argv, Game::configure, AppRecipe::of<Game>(std::forward<Arguments>(arguments)...));
}

}  // namespace tactus
