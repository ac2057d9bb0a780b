// A running game that follows its scene's files, and one that goes on in a new build.
#include <thread>

#include <gmock/gmock.h>

#include <tactus/app/watch.hpp>

#include "support/scene_text.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

struct Purse {
    int coins = 0;
    float luck = 1;
    Entity friend_of;
    TACTUS_REFLECT(Purse, coins, luck, friend_of)
};
struct Tally {
    int ticks = 0;
    TACTUS_REFLECT(Tally, ticks)
};
/// Neither of these is reflected.
struct Fuse {
    float seconds = 0, rate = 1;
    Entity owner;
};
struct Bouncy {};

class Reloading : public testing::Test {
protected:
    Reloading() {
        write_file(folder / "level.scene", scene_of(R"(
            {"id": "hero", "simulated": true, "Transform": {"position": [1, 0, 0]}, "Purse": {"coins": 1}},
            {"id": "chest", "Transform": {}, "PointLight": {}}, {"id": "coin", "Transform": {}}, {"id": "wall", "Transform": {}},
            {"id": "lamp", "instance": "lamp.scene", "overrides": {"2": {"PointLight": {"range": 3}}}})"));
        write_lamp(R"("PointLight": {}})");
        settings.asset_root = folder.path;
        settings.user_folder = folder / "user";
    }

    void write_lamp(std::string_view bulb) const {
        write_file(folder / "lamp.scene",
                   scene_of(text(R"({{"id": 1, "Transform": {{}}}}, {{"id": 2, "parent": 1, {})", bulb)));
    }
    static void open_level(World& world) { or_throw(world.resource<Scenes>().open("level.scene")); }

    /// Asks it to end as for a new build, and waits for that.
    void restart(TestEngine& game) const {
        write_file(folder / "restart", "");
        for (; game.engine().running(); game.run()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
        std::filesystem::remove(folder / "restart");
    }

    ScratchFolder folder;
    Settings settings = test_settings();
};

TEST_F(Reloading, TakesInAFilesChangesAndKeepsThoseOfPlayAndTheHandles) {
    TestEngine game({provide_dry_gpu, open_level}, settings);
    World& world = game.world();
    auto& scenes = world.resource<Scenes>();
    const Entity hero = scenes.find("hero"), chest = scenes.find("chest"), wall = scenes.find("wall");
    world.get<Purse>(hero).coins = 7;
    world.add(hero, Fuse{4});
    world.despawn(scenes.find("coin"));
    game.run();
    write_file(folder / "level.scene", scene_of(R"(
        {"id": "hero", "simulated": true, "Transform": {"position": [5, 0, 0]}, "Purse": {"coins": 2, "luck": 9, "friend_of": "dog"}},
        {"id": "chest", "parent": "dog", "name": "Chest", "Transform": {}}, {"id": "coin", "Transform": {"scale": [2, 2, 2]}},
        {"id": "glint", "parent": "coin"}, {"id": "dog", "Transform": {}},
        {"id": "lamp", "instance": "lamp.scene", "overrides": {"2": {"PointLight": {"range": 3}}}})"));
    write_lamp(R"("PointLight": {"range": 50, "intensity": 2}})");
    ASSERT_EQ(scenes.reload().error_or(Error{}).message, "");
    const auto check = [&] {
        const Purse purse = world.get<const Purse>(scenes.find("hero"));
        EXPECT_EQ(std::tuple(purse.coins, purse.luck, purse.friend_of), std::tuple(7, 9.0F, scenes.find("dog")));
        EXPECT_EQ(world.get<const Transform>(scenes.find("hero")).position.x, 5);
        EXPECT_EQ(world.get<const Parent>(find_named(world, "Chest")).entity, scenes.find("dog"));
        EXPECT_FALSE(scenes.find("coin") || scenes.find("glint") || scenes.find("wall"));
        const PointLight bulb = world.get<const PointLight>(scenes.find("lamp/2"));
        EXPECT_EQ(std::pair(bulb.range, bulb.intensity), std::pair(3.0F, 2.0F));
    };
    check();
    EXPECT_EQ(world.get<const Fuse>(hero).seconds, 4);
    EXPECT_TRUE(world.alive(chest) && !world.has<PointLight>(chest) && !world.alive(wall));
    game.run();
    ASSERT_TRUE(scenes.save_game("after") && scenes.load_game("after"));
    check();
}

TEST_F(Reloading, HappensByItselfForSpawnedPrefabsTooAndABrokenFileChangesNothing) {
    settings.reload_scenes = true;
    TestEngine game({provide_dry_gpu, open_level}, settings);
    World& world = game.world();
    auto& scenes = world.resource<Scenes>();
    const Entity spawned = scenes.spawn("lamp.scene", Transform::at({0, 4, 0})).value();
    const std::string before = scenes.text().value();
    const auto run_until_a_message = [&](std::string_view bulb) {
        game.run();
        game.log.clear();
        write_lamp(bulb);
        while (game.log.empty()) game.run();
        return game.log[0];
    };
    EXPECT_THAT(run_until_a_message(R"("PointLight": {"range": "far"}})"), testing::HasSubstr("lamp.scene:2:"));
    EXPECT_EQ(scenes.text(), before);
    EXPECT_EQ(run_until_a_message(R"("PointLight": {"range": 8}}, {"id": 3, "parent": 1})"), "reloaded level.scene");
    ASSERT_EQ(children(world, spawned).size(), 2U);
    EXPECT_EQ(world.get<const PointLight>(children(world, spawned)[1]).range, 8);
    EXPECT_EQ(world.get<const Transform>(spawned).position.y, 4);
    EXPECT_TRUE(scenes.find("lamp/3"));
}

TEST_F(Reloading, HappensForFilesThatChangedBetweenThePreloadAndTheOpening) {
    settings.reload_scenes = true;
    TestEngine game({provide_dry_gpu}, settings);
    World& world = game.world();
    auto& scenes = world.resource<Scenes>();
    while (!scenes.preloaded("level.scene")) game.run();
    write_lamp(R"("PointLight": {"intensity": 77}})");
    open_level(world);
    for (int frame = 0; frame < 1000 && game.log.empty(); ++frame) {
        game.run();
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    EXPECT_THAT(game.log, testing::ElementsAre("reloaded level.scene"));
    EXPECT_EQ(world.get<const PointLight>(scenes.find("lamp/2")).intensity, 77);
}

/// A game that was not written with saving in mind. Its `version` stands for edits to its source.
struct Careless {
    TestEngine::Script script() {
        return {.bootstrap = provide_dry_gpu,
                .setup = [this](World& world) { setup(world); },
                .fixed_update = [this](World& world) { tick(world); }};
    }
    void setup(World& world) {
        if (version > 0) newcomer = world.spawn(Simulated{}, Transform{}, Name{"Dog"}, Fuse{});
        if (version == 0) world.spawn(Sun{});
        or_throw(world.resource<Scenes>().open("level.scene"));
        world.add(of_scene = world.resource<Scenes>().find("hero"), Fuse{});
        player = world.spawn(Simulated{}, Transform{}, Purse{.luck = version > 0 ? 5.0F : 2.0F},
                             Fuse{.rate = version > 0 ? 3.0F : 1.0F});
        eye = world.spawn(Unsaved{}, Camera{}, Transform{});
        doomed = world.spawn(Simulated{}, Name{"Doomed"});
        world.add_resource<Tally>();
    }
    void tick(World& world) const {
        world.each([](Fuse& fuse) { fuse.seconds += fuse.rate; });
        ++world.get<Purse>(player).coins;
        if (++world.resource<Tally>().ticks != 2) return;
        world.despawn(doomed);
        world.get<Purse>(player).friend_of =
            world.spawn(Name{"Ball"}, Transform::at({0, 50, 0}), Body{}, Bouncy{}, Fuse{.owner = player});
    }

    int version = 0;
    Entity player, eye, doomed, of_scene, newcomer;
};

TEST_F(Reloading, ANewBuildGoesOnWithWhatPlayChangedAndWhatItsSetupChanged) {
    settings.watch_folder = folder.path;
    std::uint64_t ticks = 0;
    float height = 0;
    for (const int version : {0, 0, 1, 1}) {
        SCOPED_TRACE(text("version {} after {} ticks", version, ticks));
        Careless code{version};
        TestEngine game(code.script(), settings);
        World& world = game.world();
        if (ticks > 0) {
            EXPECT_EQ(world.resource<Time>().tick, ticks);
            EXPECT_EQ(world.resource<Tally>().ticks, ticks);
            const Purse purse = world.get<const Purse>(code.player);
            EXPECT_EQ(std::pair(static_cast<std::uint64_t>(purse.coins), purse.luck),
                      std::pair(ticks, version > 0 ? 5.0F : 2.0F));
            EXPECT_EQ(world.get<const Fuse>(code.of_scene).seconds, 0);
            EXPECT_EQ(world.get<const Fuse>(code.player).rate, version > 0 ? 3 : 1);
            EXPECT_EQ(world.get<const Transform>(code.eye).position.x, 6);
            EXPECT_EQ(world.get<const Transform>(purse.friend_of).position.y, height);
            EXPECT_TRUE(world.has<Bouncy>(purse.friend_of));
            EXPECT_FALSE(world.has<Fuse>(purse.friend_of)) << "its owner would be a handle of the last build";
            EXPECT_THAT(std::exchange(game.log, {}),
                        testing::ElementsAre("these start afresh, and need TACTUS_REFLECT to go on: Fuse"));
            EXPECT_FALSE(world.alive(code.doomed) || find_named(world, "Doomed"));
            EXPECT_EQ(find_named(world, "Dog"), code.newcomer);
            EXPECT_EQ(world.count<Sun>(), version > 0 ? 0U : 1U);
            EXPECT_EQ(world.count<Purse>(), 2U);
        }
        world.get<Transform>(code.eye).position.x = 6;
        game.run(5);
        restart(game);
        ticks = world.resource<Time>().tick;
        EXPECT_LT(world.get<const Transform>(find_named(world, "Ball")).position.y, height > 0 ? height : 50);
        height = world.get<const Transform>(find_named(world, "Ball")).position.y;
        EXPECT_THAT(game.log, testing::IsEmpty());
    }
}

TEST_F(Reloading, AGameStartsAfreshFromAStateThatIsCutAndShowsWhy) {
    settings.watch_folder = folder.path;
    {
        TestEngine game({provide_dry_gpu, open_level}, settings);
        restart(game);
    }
    std::filesystem::resize_file(folder / "state", 100);
    TestEngine game({provide_dry_gpu, open_level}, settings);
    EXPECT_EQ(game.world().resource<Time>().tick, 0U);
    const auto shown = [&] {
        std::string words;
        game.run();
        game.world().each([&](const ui::Label& label) { words += label.text; });
        return words;
    };
    EXPECT_THAT(shown(), testing::HasSubstr("state: it is damaged"));
    write_file(folder / "error", "main.cpp:1: error: {x} %s\n");
    while (shown() != "main.cpp:1: error: {x} %s") {
    }
}

}  // namespace
}  // namespace tactus::tests
