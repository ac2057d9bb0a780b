// What particles and sprites add to a frame's CPU time, from their components to their recorded draws.
#include "cases.hpp"
#include "common/dry_engine.hpp"

namespace tactus::bench {
namespace {

constexpr int particles = 100'000, sprites = 10'000;

Transform on_grid(int index) { return Transform::at(Vec3(Vec2(index % 100, index / 100) - 50.0F, -120 - index % 7)); }

void effect_frames(Suite& suite) {
    constexpr int frames = 60;
    std::vector<std::unique_ptr<Engine>> engines;
    std::vector<Contender> contenders;
    const auto add = [&](std::string name, const std::function<void(Engine&)>& each_run = {}) -> World& {
        Engine& engine = *engines.emplace_back(start_dry_engine(1));
        World& world = engine.world();
        world.spawn(Camera{});
        world.resource<Assets>().add("puff", ImageData{4, 4, std::vector<std::uint8_t>(64, 200)});
        contenders.push_back({std::move(name), [&engine, each_run] {
                                  if (each_run) each_run(engine);
                                  for (int frame = 0; frame < frames; ++frame) engine.tick();
                              }});
        return world;
    };
    const ParticleStyle smoke{.lifetime_seconds = 2, .image = "puff", .trail_seconds = 0.1F};
    add("no effects");
    for (const int emitters : {10, 1000}) {
        World& world = add(text("100,000 particles from {} emitters", emitters));
        // A little more than the limit lets live.
        const float rate = 1.02F * particles / smoke.lifetime_seconds / static_cast<float>(emitters);
        for (int index = 0; index < emitters; ++index) world.spawn(on_grid(index), Emitter{rate, smoke});
    }
    add("100,000 particles in a burst each second", [](Engine& engine) {
        engine.world().resource<Particles>().burst({0, 0, -9}, particles, {.lifetime_seconds = 0.99F, .variety = 0});
    });
    World& world = add("10,000 sprites in view");
    for (int index = 0; index < sprites; ++index) world.spawn(on_grid(index), WorldSprite{"puff"});

    for (const Contender& contender : contenders) {
        for (int second = 0; second < 3; ++second) contender.run();
    }
    const std::vector<double> times = race(contenders, 15);
    for (std::size_t i = 1; i < times.size(); ++i) {
        const std::size_t alive = engines[i]->world().resource<Particles>().alive();
        if (contenders[i].name.contains("particles") && alive < particles * 98 / 100)
            throw std::runtime_error(text("of the {}, {} were alive", contenders[i].name, alive));
        suite.add({contenders[i].name, "us", (times[i] - times[0]) / frames / 1000});
    }
}

}  // namespace

void measure_effects(Suite& suite) {
    if (suite.wants("100,000 particles, 10,000 sprites")) effect_frames(suite);
}

}  // namespace tactus::bench
