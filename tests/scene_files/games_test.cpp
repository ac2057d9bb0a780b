#include <thread>

#include <tactus/ecs/snapshot.hpp>

#include "scene_world.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Score {
    int points = 0;
    Entity last_door;
    TACTUS_REFLECT(Score, points, last_door)
};

struct Thruster {
    float power = 0, top_speed = 0;
    TACTUS_REFLECT(Thruster, power, top_speed)
};

TEST(Migrations, BringOldNamesAndUnitsUpToDate) {
    SceneWorld scene;
    Scenes& scenes = scene.scenes;
    scenes.rename_component<Thruster>("Motor");
    scenes.rename_field<Thruster>("strength", "power");
    scenes.migrate_field<Thruster, float>("top_kph",
                                          [](Thruster& thruster, float kph) { thruster.top_speed = kph / 3.6F; });
    scenes.rename_field<Branch>("girth", "size");
    scene.open(
        R"({"id": 1, "Motor": {"strength": 3, "top_kph": 36}, "Branch": {"branches": [{"girth": 2}, {"size": 1, "girth": 2}]}})");
    EXPECT_EQ(
        squeezed(scene.reopen()),
        squeezed(scene_of(
            R"({"id": 1, "Branch": {"branches": [{"size": 2}, {"size": 1}]}, "Thruster": {"power": 3, "top_speed": 10}})")));
    EXPECT_THAT(scene.log, testing::IsEmpty());
}

TEST(Switching, ReplacesTheScenesEntitiesAndThoseTiedToIt) {
    SceneWorld scene(2);
    scene.open(R"({"id": 1, "Heavy": {}})");
    scene.write("next.scene", R"({"id": 1, "Door": {}})");
    const Entity old = scene.scenes.find("1"), player = scene.world.spawn(Heavy{}),
                 bullet = scene.world.spawn(UntilNextScene{});
    while (!scene.scenes.preloaded("next.scene")) std::this_thread::yield();
    EXPECT_TRUE(scene.world.alive(old));
    std::filesystem::remove(scene.folder / "next.scene");
    must(scene.scenes.open("next.scene"));
    EXPECT_TRUE(scene.world.alive(player));
    EXPECT_FALSE(scene.world.alive(old) || scene.world.alive(bullet));
    EXPECT_EQ(scene.world.count<Door>(), 1U);

    scene.scenes.preload("missing.scene");
    EXPECT_THAT(error_of(scene.scenes.open("missing.scene")), HasSubstr("missing.scene: no such file"));
    EXPECT_EQ(scene.scenes.path(), "next.scene");
    EXPECT_THROW(scene.world.run_tick([&] { scene.scenes.preloaded("next.scene"); }), Misuse);
    scene.scenes.preload("never opened.scene");
}

TEST(Switching, KeepsAPreloadThroughALoadingScreenAndNoLonger) {
    SceneWorld scene(2);
    for (const char* path : {"soon.scene", "never.scene"}) {
        scene.write(path, R"({"id": 1})");
        while (!scene.scenes.preloaded(path)) std::this_thread::yield();
        std::filesystem::remove(scene.folder / path);
    }
    scene.open("");
    must(scene.scenes.open("soon.scene"));
    EXPECT_THAT(error_of(scene.scenes.open("never.scene")), HasSubstr("no such file"));
}

TEST(Switching, InATickIsTheSameWhateverTheFramesDid) {
    const auto hashes = [](bool busy) {
        SceneWorld scene(busy ? 2 : 1);
        scene.write("rock.scene", R"({"id": 1, "Heavy": {}}, {"id": 2, "parent": 1, "Shiny": {}})");
        scene.write("level.scene",
                    R"({"id": 1, "instance": "rock.scene"}, {"id": 2, "simulated": true, "Door": {"opener": 1}})");
        std::vector<std::uint64_t> all;
        for (int tick = 0; tick < 30; ++tick) {
            if (busy) {
                scene.world.despawn(scene.scenes.find("1/2"));
                scene.world.spawn(UntilNextScene{}, Door{});
                scene.world.maintain();
                scene.scenes.preload("level.scene");
                must(scene.scenes.save_game("auto"));
            }
            scene.world.run_tick([&] {
                if (tick % 7 == 0) must(scene.scenes.open("level.scene"));
                const Entity rock = must(scene.scenes.spawn("rock.scene"));
                scene.world.add(rock, UntilNextScene{});
                if (tick % 2 == 0) scene.world.add(rock, Door{});
                float place = 0;
                scene.world.each([&](Heavy& heavy) { heavy.mass += ++place; });
            });
            all.push_back(scene.world.state_hash());
        }
        return all;
    };
    EXPECT_EQ(hashes(true), hashes(false));
}

TEST(Switching, IsUndoneByASnapshot) {
    SceneWorld scene;
    scene.write("part.scene", R"({"id": 1, "Door": {"width": 5}})");
    scene.open(R"({"id": "a", "instance": "part.scene", "Moss": 1})");
    const std::string before = scene.saved();
    const Snapshot snapshot = must(Snapshot::take(scene.world));
    scene.scenes.adopt(scene.world.spawn(Door{}));
    scene.write("part.scene", R"({"id": 1})");
    must(scene.scenes.open("part.scene"));
    snapshot.restore(scene.world);
    EXPECT_EQ(scene.scenes.path(), "level.scene");
    EXPECT_EQ(scene.saved(), before);
}

TEST(SavedGames, HoldTheSceneWhatCodeSpawnedAndTheNamedResources) {
    SceneWorld scene;
    World& world = scene.world;
    scene.scenes.save_resource<Score>();
    scene.open(R"({"id": 1, "Door": {}}, {"id": 2, "Door": {}})");
    const Entity camera = world.spawn(Transform{}, Unsaved{}), lens = world.spawn(Parent{camera});
    world.spawn(Heavy{4}, Name{"hero"}, Door{.opener = scene.scenes.find("2")});
    world.despawn(scene.scenes.find("2"));
    world.add_resource<Score>(12, scene.scenes.find("1"));
    must(scene.scenes.save_game("Слот 1"));
    const std::uint64_t next_number = world.resource<Random>().bits();

    scene.scenes.close();
    world.resource<Score>() = {};
    world.spawn(Heavy{9});
    must(scene.scenes.load_game("Слот 1"));
    EXPECT_EQ(scene.scenes.path(), "level.scene");
    EXPECT_THAT(scene.scenes.entities(), ElementsAre(world.resource<Score>().last_door));
    EXPECT_EQ(world.resource<Score>().points, 12);
    EXPECT_EQ(world.resource<Random>().bits(), next_number);
    EXPECT_TRUE(world.alive(camera) && world.alive(lens));
    EXPECT_EQ(world.count<Transform>(), 3U);
    const Entity hero = find_named(world, "hero"), opener = world.get<Door>(hero).opener;
    EXPECT_TRUE(opener && !world.alive(opener));
    scene.scenes.close();
    EXPECT_EQ(world.get<Heavy>(hero).mass, 4);
    EXPECT_THAT(scene.scenes.saved_games(), ElementsAre("Слот 1"));
}

struct Tally {
    int count = 0;
    Entity last;
    TACTUS_FIELDS(Tally, count, last)

    std::string_view fault() const { return count < 0 ? "it is negative" : ""; }
};

struct TallyGame : SceneWorld {
    TallyGame() {
        world.start_game();
        world.add_resource<Tally>();
        open(R"({"id": 1, "Door": {}})");
    }
    void count_in_a_tick(int count) {
        world.run_tick([&] { world.resource<Tally>() = {count, scenes.find("1")}; });
    }
    const Tally& tally() const { return world.resource<Tally>(); }
};

TEST(SavedGames, HoldAnUnnamedResourceThatTicksWrite) {
    TallyGame game, later;
    must(game.scenes.save_game("start"));
    game.count_in_a_tick(3);
    must(game.scenes.save_game("slot"));
    must(game.scenes.load_game("start"));
    EXPECT_EQ(game.tally().count, 0);

    std::filesystem::copy_file(game.user.file("saves/slot.scene"), later.user.file("saves/slot.scene"));
    must(later.scenes.load_game("slot"));
    must(later.scenes.save_game("slot"));
    later.world.resource<Tally>() = {};
    must(later.scenes.load_game("slot"));
    EXPECT_EQ(later.tally().count, 3);
    EXPECT_EQ(later.tally().last, later.scenes.find("1"));
    EXPECT_THAT(later.log, testing::IsEmpty());
}

TEST(SavedGames, LeaveAnUnnamedResourceThatOnlyFramesWriteOrThatTheFileLacks) {
    TallyGame game;
    must(game.scenes.save_game("slot"));
    game.world.resource<Tally>().count = 5;
    must(game.scenes.load_game("slot"));
    EXPECT_EQ(game.tally().count, 5);

    game.count_in_a_tick(-1);
    must(game.scenes.save_game("slot"));
    game.count_in_a_tick(7);
    must(game.scenes.load_game("slot"));
    EXPECT_EQ(game.tally().count, 7);
    EXPECT_THAT(game.log, testing::Contains(HasSubstr("it is negative")));
}

TEST(SavedGames, LeaveAnUnsavedChildOfWhatTheyReplace) {
    for (const bool in_query : {false, true}) {
        SceneWorld scene;
        World& world = scene.world;
        scene.open(R"({"id": 1, "Heavy": {}})");
        const Entity camera = world.spawn(Transform::at({0, 2, 0}), Parent{world.spawn(Heavy{4})}, Unsaved{}),
                     lamp = world.spawn(Parent{scene.scenes.find("1")}, Unsaved{}),
                     lens = world.spawn(Parent{camera}, Unsaved{});
        must(scene.scenes.save_game("slot"));
        const auto load = [&](const Heavy&) { must(scene.scenes.load_game("slot")); };
        in_query ? world.each(load) : load({});
        ASSERT_TRUE(world.alive(camera) && world.alive(lamp) && world.alive(lens));
        EXPECT_EQ(world.get<Transform>(camera).position.y, 2);
        EXPECT_THAT(children(world, camera), ElementsAre(lens));
        EXPECT_EQ(world.count<Heavy>(), 2U) << "a query that loads twice brings nothing twice";
    }
}

TEST(Switching, InAQueryTakesWhatThatSpawnedAndIsNotSavedHalfDone) {
    SceneWorld scene;
    scene.open(R"({"id": 1, "Heavy": {}})");
    scene.write("next.scene", R"({"id": 1, "Door": {}})");
    const std::string before = read_file(scene.folder / "next.scene");
    scene.world.each([&](const Heavy&) {
        scene.world.spawn(UntilNextScene{});
        must(scene.scenes.open("next.scene"));
        must(scene.scenes.save_game("auto"));
        EXPECT_THAT(error_of(scene.scenes.save("next.scene")), HasSubstr("once the query has ended"));
    });
    EXPECT_EQ(read_file(scene.folder / "next.scene"), before);
    EXPECT_EQ(scene.world.count<UntilNextScene>(), 0U);
    EXPECT_THAT(scene.saved(), HasSubstr("Door"));
    scene.scenes.close();
    must(scene.scenes.load_game("auto"));
    EXPECT_EQ(scene.world.count<Door>(), 1U);
    EXPECT_EQ(scene.world.count<Heavy>(), 0U);
}

TEST(SavedGames, ThatAreMissingBrokenOrBadlyNamedChangeNothing) {
    SceneWorld scene;
    const Entity hero = scene.world.spawn(Heavy{});
    std::ofstream(scene.user.file("saves/torn.scene")) << scene_of("{");
    EXPECT_THAT(error_of(scene.scenes.load_game("torn")), HasSubstr("torn.scene:2:2: expected a key"));
    EXPECT_THAT(error_of(scene.scenes.load_game("none")), HasSubstr("none.scene"));
    for (const char* slot : {"", "..", "../settings", "a/b", "a\\b", "a\nb"})
        EXPECT_THAT(error_of(scene.scenes.save_game(slot)), HasSubstr("cannot name a saved game"));
    EXPECT_TRUE(scene.world.alive(hero));
}

}  // namespace
}  // namespace tactus::tests
