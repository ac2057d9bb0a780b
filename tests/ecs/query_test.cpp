#include "ecs/components.hpp"
#include "support/logged_world.hpp"
#include "support/misuse.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

template <class... Terms>
std::vector<int> points(const Query<Terms...>& query) {
    std::vector<int> found;
    query.each([&](const Health& health) { found.push_back(health.points); });
    return found;
}

TEST(Query, SelectsByRequiredOptionalAndExcludedComponents) {
    World world;
    world.spawn(Health{1});
    world.spawn(Health{2}, Enemy{});
    world.spawn(Health{3}, Enemy{}, Label{"boss"});
    world.spawn(Label{"sign"});
    EXPECT_THAT(points(world.query<const Health, With<Enemy>>()), UnorderedElementsAre(2, 3));
    EXPECT_THAT(points(world.query<const Health, Without<Label>>()), UnorderedElementsAre(1, 2));

    std::vector<std::string> names;
    world.each([&](Health health, const Label* label, With<Enemy>) {
        names.push_back(label ? label->words : std::to_string(health.points));
    });
    EXPECT_THAT(names, UnorderedElementsAre("2", "boss"));
}

TEST(Query, ChangedSeesWhatWasAddedOrWrittenOnce) {
    World world;
    const Entity first = world.spawn(Health{1}), second = world.spawn(Health{2}), third = world.spawn(Health{3});
    const auto changed = world.query<Health, Changed<Health>>();
    EXPECT_THAT(points(changed), ElementsAre(1, 2, 3));
    world.get<const Health>(first);
    world.each([](const Health&) {});
    world.add(third, Enemy{});
    EXPECT_THAT(points(changed), IsEmpty());

    world.get<Health>(second).points = 20;
    world.despawn(first);
    EXPECT_THAT(points(changed), ElementsAre(20));

    world.each([](Health&, With<Enemy>) {});
    changed.each([](Health& health) { ++health.points; });
    EXPECT_THAT(points(changed), IsEmpty());
    EXPECT_EQ(world.get<Health>(third).points, 4);
}

TEST(Query, SpawningAndDespawningDuringOneWaitsForItsEnd) {
    World world;
    for (int i = 0; i < 3000; ++i) world.spawn(Health{i});
    int visits = 0;
    world.each([&](Entity entity, Health& health) {
        ++visits;
        const Entity copy = world.spawn(Health{-health.points});
        world.add(copy, Enemy{});
        world.despawn(entity);
        EXPECT_TRUE(world.alive(entity) && !world.alive(copy));
    });
    EXPECT_EQ(visits, 3000);
    EXPECT_EQ(world.count<Health>(), 3000U);
    EXPECT_EQ((world.count<Health, Enemy>()), 3000U);
}

TEST(Query, AnExceptionLeavesTheWorldUsable) {
    World world;
    const Entity entity = world.spawn(Health{});
    refusal([&] {
        world.each([&](Entity each) {
            world.despawn(each);
            misuse("stop");
        });
    });
    EXPECT_FALSE(world.alive(entity));
    EXPECT_TRUE(world.alive(world.spawn()));
}

TEST(Query, ATickSeesOnlySimulatedEntitiesAndSaysSoWhenThatIsNone) {
    LoggedWorld logged;
    World& world = logged.world;
    world.spawn(Health{1}, Label{});
    world.spawn(Health{2}, Simulated{});
    world.run_tick([&] {
        EXPECT_THAT(points(world.query<const Health>()), ElementsAre(2));
        EXPECT_THAT(logged.log, IsEmpty());
        for (int i = 0; i < 2; ++i) world.each([](Label&) { ADD_FAILURE(); });
    });
    EXPECT_THAT(logged.log, ElementsAre(HasSubstr("Simulated{}")));
}

TEST(ParallelQuery, CommandsMergeInTheOrderOfTheRowsAtAnyThreadCount) {
    const auto run = [](unsigned threads) {
        LoggedWorld logged(threads);
        World& world = logged.world;
        for (int i = 0; i < 9000; ++i)
            i % 3 != 0 ? world.spawn(Health{i}, Simulated{}) : world.spawn(Health{i}, Enemy{}, Simulated{});
        auto reader = world.reader<int>();
        const auto body = [](Entity entity, Health& health, Commands& commands) {
            if (++health.points % 5 == 0) commands.despawn(entity);
            if (health.points % 7 == 0) commands.spawn(Health{-health.points}, Simulated{});
            if (health.points % 11 == 0) commands.send(health.points);
        };
        threads == 1 ? world.each(body) : world.parallel_each(body);
        std::vector<int> events;
        reader.each([&](int event) { events.push_back(event); });
        return std::pair{world.state_hash(), events};
    };
    const auto serial = run(1);
    EXPECT_EQ(serial.second.size(), 9000U / 11);
    EXPECT_EQ(run(2), serial);
    EXPECT_EQ(run(5), serial);
}

TEST(ParallelQuery, RefusesToTouchMoreThanItsOwnRows) {
    LoggedWorld logged(2);
    World& world = logged.world;
    const Entity entity = world.spawn(Health{}, Label{});
    EXPECT_THAT(refusal([&] { world.parallel_each([&](Health&) { world.spawn(); }); }), HasSubstr("Commands&"));
    EXPECT_THAT(refusal([&] { world.parallel_each([&](Health&) { world.get<Label>(entity); }); }), HasSubstr("Label"));
    const auto all = world.query<Health, const Label>();
    EXPECT_THAT(refusal([&] { all.parallel_each([&](Health&) { all.get<const Health>(entity); }); }),
                HasSubstr("looks up Health"));
    EXPECT_THAT(refusal([&] { all.parallel_each([&](Health&) { world.each([](const Health&) {}); }); }),
                HasSubstr("looks up Health"));
    EXPECT_NO_THROW(all.parallel_each([&](Health&) { all.get<const Label>(entity); }));
}

TEST(Query, WhatChangedSeesInATickDoesNotDependOnTheFramesBetween) {
    const auto run = [](bool frames_between) {
        World world;
        const auto changed = world.query<const Health, Changed<Health>>();
        const Entity player = world.spawn(Simulated{}, Enemy{}, Health{-1}),
                     bystander = world.spawn(Simulated{}, Enemy{}, Health{-5});
        std::vector<int> seen;
        const auto tick = [&](auto body) {
            world.run_tick(body);
            if (!frames_between) return;
            world.get<Health>(bystander);
            world.maintain();
        };
        const auto spawn_many = [&] {
            for (int i = 0; i < 1500; ++i) world.spawn(Simulated{}, Health{i});
        };
        tick([&] { spawn_many(), spawn_many(), points(changed); });
        tick([&] { world.each([&](Entity entity, Health&, Without<Enemy>) { world.despawn(entity); }); });
        tick([&] { spawn_many(), --world.get<Health>(player).points, spawn_many(), seen = points(changed); });
        return seen;
    };
    EXPECT_EQ(run(false).size(), 3001U);
    EXPECT_TRUE(run(true) == run(false));
}

}  // namespace
}  // namespace tactus::tests
