// What a rollback costs, beside the same ticks without one.
#include <tactus/app/simulation_host.hpp>
#include <tactus/tactus.hpp>

#include "cases.hpp"

namespace tactus::bench {
#ifdef TACTUS_PHYSICS
namespace {

/// Stacks of two crates that never sleep, and still colliders to one side.
struct Depot : App {
    Depot(int bodies, int still) : bodies(bodies), still(still) {}

    void setup(World& world) override {
        world.spawn(Transform{.position = {0, -0.5F, 0}, .scale = {400, 1, 400}}, Collider{});
        for (int i = 0; i < still; ++i)
            world.spawn(Transform::at(glm::ivec3{300 + i % 100 * 3, 0, i / 100 * 3}), Collider{});
        for (int i = 0; i < bodies; ++i) {
            const Vec3 place = Vec3(glm::ivec3{i / 2 % 32, i % 2, i / 64}) * Vec3{1.5F, 1.2F, 1.5F} + Vec3{0, 0.6F, 0};
            world.spawn(Transform::at(place), Collider{}, Body{.can_sleep = false});
        }
    }

    int bodies, still;
};

void measure_depot(Suite& suite, int bodies, int still) {
    const std::string name = text("rollback of 8 ticks, {} bodies among {} still", bodies, still);
    if (!suite.wants(name)) return;
    const auto start = [&] {
        auto host = SimulationHost::start({.threads = 1}, AppRecipe::of<Depot>(bodies, still)).value();
        while (host->simulation().tick() < 60) host->simulation().step();
        return host;
    };
    // The plain one has never captured, so it does not even track its changes.
    const auto plain = start(), once = start(), always = start();
    Simulation::State kept = once->simulation().capture();
    std::vector<Simulation::State> window(8, always->simulation().capture());
    const Contender contenders[] = {
        {.name = "the ticks alone",
         .run =
             [&] {
                 for (int tick = 0; tick < 8; ++tick) plain->simulation().step();
             }},
        // Both capture and restore find all that 8 ticks have changed.
        {.name = "one capture",
         .run =
             [&] {
                 const Simulation::State latest = once->simulation().capture();
                 once->simulation().restore(kept);
                 for (int tick = 0; tick < 8; ++tick) once->simulation().step();
             }},
        {.name = "a capture in each tick",
         .run =
             [&] {
                 always->simulation().restore(Simulation::State(window.front()));
                 for (Simulation::State& state : window) {
                     state = always->simulation().capture();
                     always->simulation().step();
                 }
             }},
    };
    const std::vector<double> nanoseconds = race(contenders, 41);
    for (const std::size_t i : {1, 2})
        suite.add({text("{}, {}", name, contenders[i].name), "ms", nanoseconds[i] / 1e6, contenders[0].name,
                   nanoseconds[0] / 1e6});
}

}  // namespace

void measure_rollback(Suite& suite) {
    measure_depot(suite, 100, 10'000);
    measure_depot(suite, 2000, 0);
    measure_depot(suite, 2000, 10'000);
}
#else
void measure_rollback(Suite& /*suite*/) {}
#endif

}  // namespace tactus::bench
