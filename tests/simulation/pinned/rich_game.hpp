#pragma once

#include <tactus/frame/schedule.hpp>
#include <tactus/simulation/simulation.hpp>

namespace tactus::tests {

/// A seeded game with some of everything that a tick computes, on the engine's plugins alone: characters, joints,
/// hulls, meshes, sensors, casts, a crowd, root motion, bones, tweens, scene switches, events, tags and players who
/// come and go.
class RichGame {
public:
    struct Options {
        std::string assets;
        std::uint64_t seed = 1;
        bool physics = true;
        unsigned threads = 1;
    };
    explicit RichGame(const Options& options);

    /// What the players do in a tick. Another `guess` is other input.
    static std::vector<Input::Sample> input_of(std::uint64_t tick, std::uint64_t guess = 0);
    void step(std::uint64_t guess = 0) { simulation->step(input_of(simulation->tick(), guess)); }
    void run_to(std::uint64_t tick) {
        while (simulation->tick() < tick) step();
    }

    std::vector<std::string> log;
    Services services;
    World world{services};
    Simulation* simulation = nullptr;
};

}  // namespace tactus::tests
