#pragma once

#include <memory>

#include <tactus/app/engine.hpp>

namespace tactus {

/// A tool that can run a game in place of `launch`'s own loop.
class Host {
public:
    virtual ~Host() = default;

    /// After `App::configure` and before the command line is read, to add flags.
    virtual void configure(Settings& settings) = 0;
    /// Returns the exit code, or nothing to leave the game to `launch`.
    virtual std::optional<int> run(const Settings& settings, const AppRecipe& app) = 0;
};

/// The host that `launch` offers each game to. The engine's definition is weak and returns null, so a library gives
/// every game that links it a host by defining this.
std::unique_ptr<Host> linked_host();

/// Whether SIGINT or SIGTERM has come since `launch` began.
bool interrupted();

}  // namespace tactus
