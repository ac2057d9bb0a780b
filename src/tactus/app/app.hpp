#pragma once

#include <memory>
#include <vector>

#include <tactus/app/settings.hpp>
#include <tactus/core/services.hpp>
#include <tactus/frame/agent.hpp>

namespace tactus {

/// What a game can do once the window is open and before the engine's defaults exist.
struct Bootstrap {
    const Settings& settings;
    /// A Log, Clock, Workers, Assets or Gpu that is provided here is used instead of the engine's own.
    Services& services;
    std::vector<std::unique_ptr<Agent>> agents;

    /// It stands in for the engine's agent of the same name.
    template <class AgentType>
    void replace_agent() {
        agents.push_back(std::make_unique<AgentType>());
    }
};

/// A game. It may have any of these.
class App {
public:
    virtual ~App() = default;

    /// These two run before the game is constructed, so they are static: hide them with the game's own.
    static void configure(Settings& /*settings*/) {}
    static void bootstrap(Bootstrap& /*bootstrap*/) {}

    virtual void setup(World& /*world*/) {}
    /// Once a frame, before the schedule.
    virtual void update(World& /*world*/) {}
    /// Once a tick, before physics. Its queries see only simulated entities.
    virtual void fixed_update(World& /*world*/) {}
    virtual void shutdown(World& /*world*/) {}
};

/// Makes this frame the last. `launch` returns `exit_code`.
void quit(World& world, int exit_code = 0);

/// For what a game cannot go on without: `or_throw(scenes.open("level.scene"))`. `launch` logs the error and returns 1.
template <class T>
T or_throw(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}

}  // namespace tactus
