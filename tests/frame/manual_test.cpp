// The code of docs/topics/world.md, docs/topics/schedule.md and docs/topics/adaptation.md.
#include <gmock/gmock.h>

#include <tactus/frame/telemetry.hpp>
#include <tactus/frame/timer.hpp>

#include "support/scheduled_world.hpp"

namespace tactus::tests::manual {
namespace {

struct Health {
    int points = 100;
    Timer regrowth = Timer::every(std::chrono::seconds(1));
    TACTUS_REFLECT(Health, points, regrowth)
};

struct Shield {
    int strength = 5;
};
struct Ghost {};
struct Hurt {
    Entity entity;
    int points;
};

TEST(Manual, EntitiesAndQueries) {
    World world;

    const Entity knight = world.spawn(Health{}, Shield{});
    world.add(knight, Shield{.strength = 8});
    world.get<Health>(knight).points -= 10;

    world.each([&](Entity entity, Health& health, const Shield* shield, Without<Ghost>) {
        health.points -= shield ? 20 - shield->strength : 20;
        if (health.points <= 0) world.despawn(entity);
    });

    EXPECT_EQ(world.get<Health>(knight).points, 78);
}

void take_damage(Query<Health> victims, EventReader<Hurt> hurts, Commands& commands) {
    hurts.each([&](const Hurt& hurt) {
        Health* health = victims.find<Health>(hurt.entity);
        if (health && (health->points -= hurt.points) <= 0) commands.despawn(hurt.entity);
    });
}

void regrow(Query<Health> living, const Time& time) {
    living.each([&](Health& health) { health.points += health.regrowth.advance(time); });
}

TEST(Manual, Systems) {
    ScheduledWorld game;
    World& world = game.world;

    auto& schedule = world.resource<Schedule>();
    schedule.add("take_damage", take_damage).in(phases::tick);
    schedule.add("regrow", regrow).in(phases::tick).after("take_damage");

    const Entity strong = world.spawn(Simulated{}, Health{}), weak = world.spawn(Simulated{}, Health{1});
    world.send(Hurt{strong, 30});
    world.send(Hurt{weak, 30});
    for (int i = 0; i < 60; ++i) game.frame();
    EXPECT_EQ(world.get<Health>(strong).points, 71);
    EXPECT_FALSE(world.alive(weak));
}

TEST(Manual, StayingInCharge) {
    ScheduledWorld game;
    World& world = game.world;
    for (const char* name : {"shadows", "post", "render", "debris"}) {
        game.schedule.add_adaptive(name, {{"low", 0, [] {}}, {"middle", 1, [] {}}, {"high", 2, [] {}}});
    }

    auto& quality = world.resource<Quality>();
    quality.set_frame_rate(120);
    quality.set_floor("shadows", 1);  // never the coarsest
    quality.pin("post", 2);
    quality.set_weight("render", 2);  // sharpness counts double
    quality.announce("debris", 5);    // an explosion in the next frame
    world.resource<Telemetry>().counter("explosions").add();

    game.frame();
    EXPECT_GE(quality.level("shadows"), 1);
    EXPECT_EQ(quality.level("post"), 2);
    EXPECT_EQ(world.resource<Telemetry>().counters().at("explosions").value(), 1U);
}

}  // namespace
}  // namespace tactus::tests::manual
