// What a rollback leaves alone, and what a tick that is run again does not cause again.
#include <gmock/gmock.h>

#include <tactus/audio/sound.hpp>
#include <tactus/simulation/simulation.hpp>

#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;

struct Bang {
    int shooter = 0;
    float loudness = 0;
};
struct Trail {};
struct Ammunition {
    int left = 10;
};
struct Menu {
    int page = 0;
};

/// A game whose time stands still, so that the test runs its ticks. Each player who presses fire shoots.
struct Shooter : TestEngine {
    Shooter() : TestEngine({.bootstrap = provide_dry_gpu, .setup = set_up, .fixed_update = shoot}) {
        world().subscribe<Bang>([this](World&, const Bang& bang) { heard.push_back(bang.shooter); });
    }

    static void set_up(World& all) {
        all.resource<Time>().set_speed(0);
        all.resource<Input>().bind("fire", {});
        all.resource<Assets>().add("bang", SoundData{.samples = std::vector<float>(80'000), .sample_rate = 8000});
        all.add_resource<Ammunition>();
        all.add_resource<Menu>();
    }

    static void shoot(World& all) {
        for (const Input::Player& player : all.resource<Input>().players()) {
            if (!player.pressed("fire")) continue;
            const float power = player.value("fire");
            --all.resource<Ammunition>().left;
            all.send(Bang{player.number(), power});
            const Entity bullet = all.spawn(Transform::at({player.number() * 3, power, 0}), Body{}, Sound{"bang"});
            all.spawn(Parent{bullet}, Trail{});
            all.spawn(Sound{.path = "bang", .volume = power, .priority = player.number()});
            all.resource<Particles>().burst({0, power, 0}, 10, {.lifetime_seconds = 100});
        }
    }

    void step(float first, float second) {
        simulation.step(std::array{Input::Sample{0}.set("fire", first), Input::Sample{1}.set("fire", second)});
    }

    std::vector<Entity> sounds() {
        std::vector<Entity> found;
        world().each([&](Entity entity, const Sound&) {
            if (sound_state(world(), entity)) found.push_back(entity);
        });
        std::ranges::sort(found);
        return found;
    }

    Simulation& simulation = world().resource<Simulation>();
    std::vector<int> heard;
};

TEST(Rollback, CausesNoSoundParticleEntityOrEventTwiceButCausesThoseThatAreNew) {
    Shooter game;
    game.world().resource<Quality>().set_preset(Quality::Preset::max);
    const Simulation::State start = game.simulation.capture();
    game.step(1, 0);
    game.step(0, 0);
    game.run(20);
    const std::vector<Entity> sounds = game.sounds();
    ASSERT_EQ(sounds.size(), 2U);
    const double played = sound_state(game.world(), sounds[1])->seconds;
    ASSERT_GT(played, 0.1);
    EXPECT_EQ(game.world().resource<Particles>().alive(), 10U);

    // The first player's shot is a little weaker than was guessed.
    game.simulation.restore(start);
    game.step(0.9F, 0);
    game.step(0, 0);
    game.run(2);
    EXPECT_THAT(game.heard, ElementsAre(0));
    EXPECT_EQ(game.sounds(), sounds);
    EXPECT_GT(sound_state(game.world(), sounds[1])->seconds, played);
    EXPECT_EQ(game.world().resource<Particles>().alive(), 10U);
    EXPECT_EQ(game.world().count<Trail>(), 1U);
    EXPECT_EQ(children(game.world(), sounds[1]).size(), 1U);

    // It turns out that the second player shot too.
    game.simulation.restore(start);
    game.step(0.9F, 1);
    game.run(2);
    EXPECT_THAT(game.heard, ElementsAre(0, 1));
    EXPECT_EQ(game.sounds().size(), 4U);
    EXPECT_EQ(game.world().resource<Particles>().alive(), 20U);

    // And then that nobody did.
    game.simulation.restore(start);
    game.step(0, 0);
    game.run(2);
    EXPECT_THAT(game.sounds(), testing::IsEmpty());
    EXPECT_EQ(game.world().count<Trail>(), 0U);
    EXPECT_THAT(game.log, testing::Each(testing::Not(testing::HasSubstr("reads"))));
}

TEST(Rollback, BringsBackTheResourcesThatTicksWriteToAndLeavesTheOthers) {
    Shooter game;
    const Simulation::State start = game.simulation.capture();
    game.step(1, 1);
    game.world().resource<Menu>().page = 2;
    game.world().resource<Fog>().density = 0.5F;
    game.simulation.restore(start);
    EXPECT_EQ(game.world().resource<Ammunition>().left, 10);
    EXPECT_EQ(game.world().resource<Menu>().page, 2);
    EXPECT_EQ(game.world().resource<Fog>().density, 0.5F);
    EXPECT_THAT(game.simulation.write().error().message, testing::HasSubstr("the resource Ammunition"));
}

TEST(Rollback, MarksOnlyTheRowsThatDifferAndLeavesCosmeticEntities) {
    Shooter game;
    World& world = game.world();
    const Entity faller = world.spawn(Transform::at({0, 50, 0}), Model{shapes::cube}, Body{});
    for (int i = 0; i < 3000; ++i) world.spawn(Transform::at({i, -9, 0}), Model{shapes::cube}, Collider{});
    world.spawn(Transform::at({9, 50, 0}), Model{shapes::cube}, Body{.gravity_scale = 0});
    const Entity spark = world.spawn(Transform{}, Model{shapes::cube});
    game.step(0, 0);
    const Simulation::State start = game.simulation.capture();
    for (int tick = 0; tick < 3; ++tick) {
        game.step(0, 0);
        game.simulation.capture();
    }
    world.get<Transform>(spark).position.x = 7;

    Watcher transforms = world.watch<Transform>({.moves = true}), models = world.watch<Model>({.moves = true});
    transforms.skip();
    models.skip();
    game.simulation.restore(start);
    const auto changed = [](Watcher& watcher) {
        std::vector<Entity> entities;
        watcher.drain([&](const PageView& page, const RowMask& rows) {
            rows.each([&](std::uint32_t row) { entities.push_back(page.entities()[row]); });
        });
        return entities;
    };
    EXPECT_THAT(changed(transforms), ElementsAre(faller));
    EXPECT_THAT(changed(models), testing::IsEmpty());
    EXPECT_EQ(world.get<Transform>(spark).position.x, 7);
}

}  // namespace
}  // namespace tactus::tests
