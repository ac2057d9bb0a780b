// How a game's own mistakes are found: the wall, running ticks twice, and comparing files.
#include <gmock/gmock.h>

#include <tactus/simulation/simulation.hpp>

#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"
#include "tools/run_tactus.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct Purse {
    std::vector<int> coins{0, 0};
    static constexpr bool simulated = true;
    TACTUS_REFLECT(Purse, coins)
};

template <class Action>
std::string message_of(Action action) {
    try {
        action();
    } catch (const std::exception& thrown) {
        return thrown.what();
    }
    return "";
}

TEST(Wall, NamesEachKindOfReadOnceWithItsSystemAndIsMisuseWhenStrict) {
    const std::vector<std::pair<std::function<void(World&, Entity simulated, Entity cosmetic)>, std::string>> reads{
        {[](World& all, Entity entity, Entity) { all.get<const Pose>(entity); }, "Pose.*world_transform"},
        {[](World& all, Entity, Entity) { all.each([](const Pose&) {}); }, "Pose.*world_transform"},
        {[](World& all, Entity entity, Entity) { drawn_transform(all, entity); }, "drawn_transform.*world_transform"},
        {[](World& all, Entity, Entity) { all.resource<Quality>().level(entries::shadows); },
         "quality level.*in a frame"},
        {[](World& all, Entity, Entity entity) { all.get<Transform>(entity); },
         "Transform of entity .*cosmetic.*Simulated"},
        {[](World& all, Entity, Entity entity) { all.has<Sun>(entity); }, "Sun of entity .*cosmetic"}};
    for (const auto& [read, wanted] : reads) {
        TestEngine game({.bootstrap = provide_dry_gpu, .setup = [&](World& world) {
                             const Entity simulated = world.spawn(Simulated{}, Transform{}),
                                          cosmetic = world.spawn(Transform{});
                             const auto peek = [&, simulated, cosmetic](World& all) { read(all, simulated, cosmetic); };
                             world.resource<Schedule>().add("peek", peek).in(phases::tick);
                             world.resource<Schedule>().add("in a frame", peek);
                         }});
        game.log.clear();
        game.run(3);
        EXPECT_THAT(game.log, testing::ElementsAre(testing::ContainsRegex("the system 'peek' reads .*" + wanted)));
        game.world().strict_wall = true;
        EXPECT_THROW(game.run(), Misuse);
    }
}

TEST(Wall, LetsATickSpawnChangeAndDespawnCosmeticEntities) {
    Entity last;
    TestEngine game({.bootstrap = provide_dry_gpu, .fixed_update = [&](World& world) {
                         world.despawn(last);
                         last = world.spawn(Simulated{}, Transform{}, Collider{});
                         world.add(world.spawn(Parent{last}), PointLight{});
                         world.spawn(Debris{}, Transform::at({0, 3, 0}));
                     }});
    game.world().strict_wall = true;
    game.run(5);
    EXPECT_EQ(game.world().count<PointLight>(), 1U);
}

std::string run_twice(std::function<void(World&)> setup, std::function<void(World&)> fixed_update = {}) {
    Settings settings = test_settings();
    settings.run_twice = true;
    TestEngine game({.bootstrap = provide_dry_gpu, .setup = std::move(setup), .fixed_update = std::move(fixed_update)},
                    settings);
    const Entity purse = game.world().spawn(Purse{}, Body{});
    game.world().spawn(Parent{purse}, PointLight{});
    return message_of([&] { game.run(6); });
}

TEST(RunningTwice, NamesTheSystemEntityComponentAndFieldOfStateInALambdaTheAppOrAStatic) {
    const auto earn = [](Query<Purse> purses) { purses.each([](Purse& purse) { ++purse.coins[0]; }); };
    EXPECT_EQ(run_twice([&](World& world) { world.resource<Schedule>().add("earn", earn).in(phases::tick); }), "");

    const auto in_lambda = [&](World& world) {
        auto& schedule = world.resource<Schedule>();
        schedule.add("earn", earn).in(phases::tick);
        schedule
            .add("tax",
                 [calls = 0](Query<Purse> purses) mutable {
                     purses.each([&](Purse& purse) { purse.coins[1] = ++calls / 6; });
                 })
            .in(phases::tick)
            .after("earn");
    };
    EXPECT_THAT(run_twice(in_lambda),
                HasSubstr("tick 2 gave another state when it was run again: after the system 'tax', in "
                          "simulated entity 0.1, Purse.coins[1] is 0 and 1"));

    bool spawned = false;
    const auto in_app = [&](World& world) {
        if (!std::exchange(spawned, true)) world.commands().spawn(Purse{});
    };
    EXPECT_THAT(run_twice({}, in_app),
                HasSubstr("after one of the tick's commands, simulated entity 1.1 is only in the first"));

    const auto in_static = [](World& world) {
        static unsigned calls = 0;
        if (++calls % 2 == 0) world.resource<Random>().bits();
    };
    EXPECT_THAT(run_twice({}, in_static), HasSubstr("after the system 'fixed_update', the resource Random.state is"));
}

TEST(TactusDiff, NamesWhereTwoStatesOrTwoRecordingsPart) {
    const ScratchFolder folder;
    const auto play = [&](const std::string& name, int bonus, bool pressing = false) {
        Settings settings = test_settings();
        settings.record = folder / (name + ".rec");
        settings.write_state = folder / (name + ".state");
        TestEngine game(
            {.bootstrap = provide_dry_gpu,
             .setup = [](World& world) { world.spawn(Purse{}); },
             .fixed_update =
                 [&](World& world) {
                     world.each([&](Purse& purse) { purse.coins[1] += world.resource<Time>().tick == 3 ? bonus : 1; });
                 }},
            settings);
        game.run(2);
        if (pressing) game.window().inject(InputEvent::press(Key::w));
        game.run(3);
    };
    play("one", 1);
    play("same", 1);
    play("richer", 5);
    play("busy", 1, true);
    const auto diff = [&](const char* one, const char* other) {
        const Outcome outcome = run_tactus({"diff", folder / one, folder / other});
        return text("{} {}{}", outcome.exit_code, outcome.output, outcome.errors);
    };
    EXPECT_EQ(diff("one.state", "same.state"), "0 they are the same\n");
    EXPECT_EQ(diff("one.rec", "same.rec"), "0 they are the same\n");
    EXPECT_EQ(diff("one.state", "richer.state"), "1 in simulated entity 0.1, Purse.coins[1] is 5 and 9\n");
    EXPECT_THAT(diff("one.rec", "richer.rec"),
                AllOf(HasSubstr("1 the same input gives another state in tick 3"), HasSubstr("--ticks 4")));
    EXPECT_EQ(diff("one.rec", "busy.rec"), "1 the input differs in tick 2\n");
    EXPECT_THAT(diff("one.state", "one.rec"), HasSubstr("one.rec: this is not the state"));
    EXPECT_EQ(run_tactus({"diff", folder / "one.rec"}).exit_code, 2);
}

TEST(StateBytes, AreNotWrittenWithoutAComponentThatTheFutureNeeds) {
    struct Secret {
        int number = 0;
    };
    TestEngine game({.bootstrap = provide_dry_gpu});
    game.world().spawn(Purse{}, Secret{});
    EXPECT_THAT(game.world().resource<Simulation>().write().error().message,
                HasSubstr("the Secret of simulated entity 0.1 needs TACTUS_REFLECT"));
}

}  // namespace
}  // namespace tactus::tests
