#pragma once

#include <tactus/app/engine.hpp>
#include <tactus/simulation/simulation.hpp>

namespace tactus {

/// A game's simulation with no window, GPU, sound or frames, for tests and servers. It runs `setup` and `shutdown`, and
/// the ticks that are asked of `simulation`, which give the states that an Engine's give.
class SimulationHost {
public:
    /// Of the settings, those about frames and files to write do not count.
    static Result<std::unique_ptr<SimulationHost>> start(Settings settings, const AppRecipe& app);
    ~SimulationHost();

    World& world() { return world_; }
    App& app() { return *app_; }
    Simulation& simulation() { return world_.resource<Simulation>(); }
    /// What the game has passed to `quit`, if it has called that.
    std::optional<int> exit_code() const;

private:
    SimulationHost() = default;

    Services services_;
    World world_{services_};
    std::unique_ptr<App> app_;
    bool set_up_ = false;
};

}  // namespace tactus
