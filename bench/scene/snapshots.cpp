#include <optional>

#include "common/dry_engine.hpp"
#include "cubes.hpp"

namespace tactus::bench {

void measure_snapshots(Suite& suite) {
    const std::string taking = "snapshot 100,000 entities", restoring = "restore a snapshot of 100,000 entities";
    if (!suite.wants(taking) && !suite.wants(restoring)) return;
    const std::unique_ptr<Engine> engine = start_dry_engine(0);
    World& world = engine->world();
    world.spawn(Camera{}, Transform::at(eye));
    // One in ten is a collider, with the others as its children.
    Entity parent;
    for (std::size_t i = 0; i < 100'000; ++i) {
        const Transform at = Transform::at(cube_start(i));
        if (i % 10 == 0) {
            parent = world.spawn(at, Model{shapes::cube}, Material{}, Collider::box({1, 1, 1}));
        } else {
            world.spawn(at, Model{shapes::cube}, Material{}, Parent{parent});
        }
    }
    engine->tick();
    engine->tick();

    std::optional<Snapshot> taken;
    const Snapshot kept = Snapshot::take(world).value();
    const Contender contenders[] = {
        {.name = taking, .run = [&] { taken = Snapshot::take(world).value(); }, .reset = [&] { taken.reset(); }},
        {.name = restoring, .run = [&] { kept.restore(world); }, .reset = [&] { engine->tick(); }},
    };
    const std::vector<double> nanoseconds = race(contenders, 15);
    suite.add({taking, "ms", nanoseconds[0] / 1e6});
    suite.add({restoring, "ms", nanoseconds[1] / 1e6});
}

}  // namespace tactus::bench
