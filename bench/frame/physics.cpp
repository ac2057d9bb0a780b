// A whole frame with one tick of physics, against Jolt's own step of the same scene.
#include "cases.hpp"

#ifdef TACTUS_PHYSICS
#include <random>
#include <thread>

#include "bare_jolt/bare_jolt.hpp"
#include "common/dry_engine.hpp"

namespace tactus::bench {
namespace {

constexpr Vec3 floor_size{200, 1, 200};

/// Eight loose layers of tilted crates, which land on each other and topple.
std::vector<Crate> falling_crates() {
    std::mt19937 random(5);
    const auto some = [&] { return std::uniform_real_distribution(-1.0F, 1.0F)(random); };
    std::vector<Crate> crates;
    for (int i = 0; i < 5000; ++i) {
        const Vec3 place{i % 25 - 12, i / 625, i / 25 % 25 - 12};
        const Quat tilt{1, 0.1F * some(), some(), 0.1F * some()};
        crates.push_back({place * Vec3{2, 1.4F, 2} + Vec3{0.2F * some(), 1, 0.2F * some()}, glm::normalize(tilt)});
    }
    return crates;
}

std::unique_ptr<Engine> start_with_floor(unsigned threads) {
    std::unique_ptr<Engine> engine = start_dry_engine(threads);
    engine->world().spawn(Transform::at({0, -floor_size.y / 2, 0}), Collider::box(floor_size));
    return engine;
}

Contender ticks_of(Engine& engine, int ticks = 1) {
    return {"Tactus", [&engine, ticks] {
                for (int i = 0; i < ticks; ++i) engine.tick();
            }};
}

/// Returns the nanoseconds of bare Jolt's step.
double active_bodies(Suite& suite, unsigned threads) {
    const std::vector<Crate> crates = falling_crates();
    const auto engine = start_with_floor(threads);
    World& world = engine->world();
    for (const Crate& crate : crates) world.spawn(Transform{crate.position, crate.rotation}, Body{.can_sleep = false});
    while (world.resource<Time>().tick == 0) engine->tick();
    BareJolt bare(crates, floor_size, threads);
    bare.step();
    // Until the first layers have landed there is little to solve.
    for (int tick = 0; tick < 40; ++tick) {
        engine->tick();
        bare.step();
    }

    Contender ours = ticks_of(*engine);
    ours.checksum = [&] {
        double sum = 0;
        world.each([&](const Transform& at, const Body&) { sum += at.position.y; });
        return sum;
    };
    const Contender theirs{"Jolt", [&] { bare.step(); }, {}, [&] { return bare.sum_of_heights(); }};
    const std::vector<double> times = race(std::array{ours, theirs}, 61);
    suite.add({text("physics frame of 5,000 active bodies, {} thread{}", threads, threads > 1 ? "s" : ""), "ms",
               times[0] / 1e6, "bare Jolt", times[1] / 1e6});
    return times[1];
}

void sleeping_bodies(Suite& suite, unsigned threads, double active_step) {
    constexpr int ticks = 100;
    const auto asleep = start_with_floor(threads), empty = start_dry_engine(threads);
    for (int i = 0; i < 5000; ++i)
        asleep->world().spawn(Transform::at({i % 50 * 2 - 50, i < 2500 ? 0.5 : 1.5, i / 50 % 50 * 2 - 50}), Body{});
    ticks_of(*asleep, 60).run();
    asleep->world().each([](const Body& body) {
        if (!body.asleep) throw std::runtime_error("a body did not fall asleep");
    });
    const std::vector<double> times = race(std::array{ticks_of(*asleep, ticks), ticks_of(*empty, ticks)}, 41);
    const double overhead = (times[0] - times[1]) / ticks;
    suite.add({"physics overhead of 5,000 sleeping bodies", "us", overhead / 1000});
    suite.add({"physics overhead of those, as a share of Jolt's active step", "%", 100 * overhead / active_step});
}

void debris_levels(Suite& suite, unsigned threads) {
    std::vector<std::unique_ptr<Engine>> engines;
    std::vector<Contender> levels;
    for (int level = 0; level < 3; ++level) {
        World& world = engines.emplace_back(start_with_floor(threads))->world();
        world.resource<Quality>().pin(entries::debris, level);
        world.spawn(Camera{}, Transform::at({0, 2, 30}));
        for (const Crate& crate : falling_crates()) {
            world.spawn(Transform{crate.position, crate.rotation, Vec3{0.2F}}, Debris{.restitution = 0.6F});
        }
        levels.push_back(ticks_of(*engines.back()));
    }
    const std::vector<double> times = race(levels, 91);
    const char* names[] = {"frozen when far", "at half rate", "in full"};
    for (int level = 0; level < 3; ++level) {
        suite.add({text("physics frame of 5,000 pieces of debris, {}", names[level]), "ms", times[level] / 1e6});
    }
}

}  // namespace

void measure_physics(Suite& suite) {
    if (!suite.wants("physics")) return;
    const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
    double active_step = active_bodies(suite, 1);
    if (cores > 1) active_step = active_bodies(suite, cores);
    sleeping_bodies(suite, cores, active_step);
    debris_levels(suite, cores);
}

}  // namespace tactus::bench
#else
void tactus::bench::measure_physics(Suite&) {}
#endif
