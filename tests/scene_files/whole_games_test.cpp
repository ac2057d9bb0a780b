// The moment that a saved game takes, and what comes back beside the entities.
#include "scene_world.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

struct Lives {
    int count = 0;
    TACTUS_REFLECT(Lives, count)
};

struct Knock {
    Entity door;
    int loudness = 0;
    TACTUS_FIELDS(Knock, door, loudness)
};

/// Two pick-ups, each of which is worth a life.
struct PickUps : SceneWorld {
    PickUps() {
        scenes.save_resource<Lives>();
        world.add_resource<Lives>();
        open(R"({"id": 1, "Heavy": {}}, {"id": 2, "Heavy": {}})");
    }
    /// The lives and the pick-ups of the saved game.
    std::pair<int, std::size_t> load() {
        must(scenes.load_game("slot"));
        return {world.resource<Lives>().count, world.count<Heavy>()};
    }
};

const std::pair<int, std::size_t> both_taken{2, 0};

TEST(TheSavedMoment, IsTheEndOfTheQuery) {
    PickUps game;
    game.world.each([&](Entity pick_up, const Heavy&) {
        game.world.despawn(pick_up);
        if (++game.world.resource<Lives>().count == 1) must(game.scenes.save_game("slot"));
        EXPECT_THAT(error_of(game.scenes.save_game("other", Saving::blocking)),
                    HasSubstr("a query has no whole moment"));
    });
    game.world.resource<Lives>().count = 9;
    EXPECT_EQ(game.load(), both_taken);
}

TEST(TheSavedMoment, WaitsForTheCommandsOfATickOrAFrame) {
    for (const std::string_view phase : {phases::tick, phases::observe}) {
        for (const bool alone : {false, true}) {
            PickUps game;
            const auto collect = [](Query<const Heavy> pick_ups, Commands& commands, Lives& lives,
                                    const Scenes& scenes) {
                pick_ups.each([&](Entity pick_up, const Heavy&) {
                    commands.despawn(pick_up);
                    if (++lives.count == 1) must(scenes.save_game("slot"));
                });
            };
            const auto collect_alone = [&](World& world, Commands& commands) {
                collect(world.query<const Heavy>(), commands, world.resource<Lives>(), game.scenes);
            };
            (alone ? game.schedule.add("collect", collect_alone) : game.schedule.add("collect", collect)).in(phase);
            game.frame();
            EXPECT_THAT(game.scenes.saved_games(), ElementsAre("slot"));
            EXPECT_EQ(game.load(), both_taken) << phase << alone;
        }
    }
}

TEST(TheSavedMoment, ComesBeforeTheNextSceneIsOpened) {
    for (const bool in_query : {false, true}) {
        PickUps game;
        const auto leave = [&](const Heavy&) {
            if (game.scenes.entities().empty()) return;
            must(game.scenes.save_game("slot"));
            game.scenes.close();
        };
        game.world.run_tick([&] { in_query ? game.world.each(leave) : leave({}); });
        EXPECT_EQ(game.load().second, 2U);
        EXPECT_EQ(game.scenes.path(), "level.scene");
    }
}

TEST(SavedGames, BringBackGameTimeAndNotTheCountOfTicksThatRan) {
    SceneWorld game;
    std::vector<std::pair<std::uint64_t, Duration>> seen;
    game.schedule
        .add("watch",
             [&](World&) {
                 seen.emplace_back(game.time.tick, game.time.elapsed);
                 if (seen.size() == 5) must(game.scenes.save_game("slot"));
             })
        .in(phases::tick);
    for (int frame = 0; frame < 9; ++frame) game.frame();
    must(game.scenes.load_game("slot"));
    game.frame();
    ASSERT_EQ(seen.size(), 10U);
    EXPECT_EQ(seen[9], seen[5]);
    EXPECT_EQ(game.time.ticks_run(), 10U);

    SceneWorld faster;
    faster.time.set_tick_rate(120);
    write_file(faster.user.file("saves/slot.scene"), read_file(game.user.file("saves/slot.scene")));
    must(faster.scenes.load_game("slot"));
    EXPECT_EQ(faster.time.tick, 10U);
}

TEST(SavedGames, GiveEachTicksReaderWhatItHadNotRead) {
    SceneWorld game;
    game.open(R"({"id": 1, "Door": {}})");
    std::vector<std::string> heard;
    const auto listen = [&](std::string name) {
        return [&, name](EventReader<Knock> knocks) {
            knocks.each([&](const Knock& knock) {
                EXPECT_EQ(knock.door, game.scenes.find("1"));
                heard.push_back(text("{} {}", name, knock.loudness));
            });
        };
    };
    int knocks = 0;
    game.schedule.add("before", listen("before")).in(phases::tick);
    game.schedule.add("knock", [&](World& world) { world.send(Knock{game.scenes.find("1"), ++knocks}); })
        .in(phases::tick)
        .after("before");
    game.schedule.add("after", listen("after")).in(phases::tick).after("knock");
    game.frame();
    must(game.scenes.save_game("slot"));
    game.frame();
    must(game.scenes.load_game("slot"));
    // Once more, before anyone has read them.
    must(game.scenes.save_game("slot"));
    must(game.scenes.load_game("slot"));
    heard.clear();
    game.frame();
    EXPECT_THAT(heard, ElementsAre("before 1", "after 3"));
}

TEST(SavedGames, KeepTheOrderOfChildrenAndWhichDeadReferencesAreTheSame) {
    SceneWorld game;
    World& world = game.world;
    game.write(
        "level.scene",
        R"({"id": 1, "name": "Bag"}, {"id": 2, "name": "Rope", "parent": 1}, {"id": 3, "name": "Key", "Transform": {}})");
    must(game.scenes.open("level.scene"));
    const Entity dead = world.spawn(Door{}), other = world.spawn(Door{});
    world.spawn(Name{"Coin"}, Parent{game.scenes.find("1")}, Everything{.friends = {dead, other, dead}});
    world.add(game.scenes.find("3"), Parent{game.scenes.find("1")});
    world.despawn(dead);
    world.despawn(other);
    must(game.scenes.save_game("slot"));
    must(game.scenes.load_game("slot"));
    EXPECT_THAT(children(world, game.scenes.find("1")),
                ElementsAre(find_named(world, "Key"), find_named(world, "Coin"), find_named(world, "Rope")));
    const std::vector<Entity>& friends = world.get<Everything>(find_named(world, "Coin")).friends;
    EXPECT_TRUE(friends[0] == friends[2] && friends[0] != friends[1] && !world.alive(friends[0]));
}

/// A hero and a camera that the App keeps, a key of the level's, and a pet that code has spawned.
struct Adventure : SceneWorld {
    explicit Adventure(int strangers) {
        for (int i = 0; i < strangers; ++i) world.spawn(Unsaved{}, Transform{});
        hero = world.spawn(Unsaved{}, Branch{}, Transform::at({50, 0, 50}));
        camera = world.spawn(Unsaved{}, Door{});
        write("level.scene", R"({"id": "key", "Transform": {"position": [0, 1, 0]}})");
        must(scenes.open("level.scene"));
    }
    Entity hero, camera;
};

TEST(Links, BetweenSavedAndUnsavedEntitiesHoldInThisRunAndTheNext) {
    Adventure first(0), second(3);
    const Entity pet = first.world.spawn(Heavy{7}, Door{.opener = first.hero});
    first.world.spawn(Heavy{8}, Door{});
    first.world.get<Door>(first.camera).opener = pet;
    first.world.add(first.scenes.find("key"), Parent{first.hero});
    must(first.scenes.save_game("slot"));
    write_file(second.user.file("saves/slot.scene"), read_file(first.user.file("saves/slot.scene")));
    first.world.add(first.hero, Everything{});

    for (Adventure* game : {&first, &second}) {
        must(game->scenes.load_game("slot"));
        World& world = game->world;
        EXPECT_EQ(world_transform(world, game->scenes.find("key")).position(), Vec3(50, 1, 50));
        EXPECT_THAT(children(world, game->hero), ElementsAre(game->scenes.find("key")));
        const Entity followed = world.get<Door>(game->camera).opener;
        ASSERT_TRUE(world.alive(followed));
        EXPECT_EQ(world.get<Heavy>(followed).mass, 7);
        EXPECT_EQ(world.get<Door>(followed).opener, game->hero);
        EXPECT_THAT(game->log, IsEmpty());
    }

    second.world.despawn(second.hero);
    must(second.scenes.load_game("slot"));
    EXPECT_EQ(world_transform(second.world, second.scenes.find("key")).position(), Vec3(50, 1, 50));
}

TEST(Links, ThatWereMadeAfterTheSaveLeadToWhatTookTheirTargetsPlace) {
    Adventure game(0);
    World& world = game.world;
    const Entity pet = world.spawn(Heavy{7});
    must(game.scenes.save_game("slot"));
    world.get<Door>(game.camera).opener = game.scenes.find("key");
    const Entity halo = world.spawn(Unsaved{}, Parent{pet}),
                 spark = world.spawn(Unsaved{}, Parent{world.spawn(Transform::at({3, 0, 0}), Name{"Bolt"})});
    must(game.scenes.load_game("slot"));
    EXPECT_EQ(world.get<Door>(game.camera).opener, game.scenes.find("key"));
    EXPECT_EQ(world.get<Heavy>(world.get<const Parent>(halo).entity).mass, 7);
    EXPECT_FALSE(world.has<Parent>(spark));
    EXPECT_EQ(world.get<Transform>(spark).position, Vec3(3, 0, 0));
}

TEST(SavedGames, DoNotGetTwiceWhatHooksDo) {
    SceneWorld game;
    World& world = game.world;
    game.scenes.save_resource<Lives>();
    world.add_resource<Lives>();
    const auto added = [](World& all, Entity door) {
        ++all.resource<Lives>().count;
        all.get<Door>(door).width = 10;
        all.get<Door>(door).opener = all.spawn(Branch{});
    };
    world.add_hooks<Door>({.added = added, .removing = [](World& all, Entity) { all.spawn(Heavy{}); }});
    game.write("level.scene", R"({"id": 1, "Door": {}})");
    must(game.scenes.open("level.scene"));
    game.get<Door>("1").width = 4;
    world.get<Branch>(game.get<Door>("1").opener).size = 1;
    must(game.scenes.save_game("slot"));

    game.write("level.scene", R"({"id": 1, "Door": {}}, {"id": 2, "Door": {}})");
    must(game.scenes.load_game("slot"));
    EXPECT_EQ(game.get<Door>("1").width, 4);
    EXPECT_EQ(world.get<Branch>(game.get<Door>("1").opener).size, 1);
    EXPECT_EQ(game.get<Door>("2").width, 10) << "what the patch has added is new";
    EXPECT_EQ(world.count<Branch>(), 2U);
    EXPECT_EQ(world.resource<Lives>().count, 2);
    EXPECT_EQ(world.count<Heavy>(), 0U);
}

struct Wick {};

TEST(SavedGames, DoNotGetTwiceWhatHooksSpawnInAnyWay) {
    const std::vector<std::function<void(World&, Entity)>> ways{
        [](World& all, Entity door) { all.spawn(Parent{door}, Branch{}, Unsaved{}); },
        [](World& all, Entity door) { all.spawn(Parent{door}, Branch{}, Wick{}); },
        [](World& all, Entity door) { all.commands().spawn(Parent{door}, Branch{}); }};
    for (const auto& way : ways) {
        SceneWorld game;
        game.world.add_hooks<Door>({.added = way});
        game.write("level.scene", R"({"id": "front", "Door": {}, "Transform": {}})");
        must(game.scenes.open("level.scene"));
        const auto after_loading = [&] {
            game.frame();
            must(game.scenes.save_game("slot"));
            must(game.scenes.load_game("slot"));
            game.frame();
            return game.world.count<Branch>();
        };
        EXPECT_EQ(after_loading(), 1U);
        game.write("level.scene",
                   R"({"id": "front", "Door": {}, "Transform": {}}, {"id": "back", "Door": {}, "Transform": {}})");
        EXPECT_EQ(after_loading(), 2U);
        EXPECT_EQ(after_loading(), 2U);
    }
}

TEST(SavedGames, KeepWhatThePlayerUndidOfAHooksWork) {
    SceneWorld game;
    game.world.add_hooks<Door>({.added = [](World& all, Entity door) {
        all.get<Door>(door).state = Door::State::open;
        all.add(door, Branch{});
    }});
    game.write("level.scene", R"({"id": 1, "Door": {}})");
    must(game.scenes.open("level.scene"));
    game.get<Door>("1").state = Door::State::shut;
    game.world.remove<Branch>(game.scenes.find("1"));
    must(game.scenes.save_game("slot"));
    must(game.scenes.load_game("slot"));
    EXPECT_EQ(game.get<Door>("1").state, Door::State::shut);
    EXPECT_EQ(game.world.count<Branch>(), 0U);
}

TEST(TheSavedMoment, IsNeverOneInWhichAHookSeesHalfOfASwitch) {
    PickUps game;
    std::vector<std::string> answers;
    const auto save = [&](World&, Entity) { answers.push_back(error_of(game.scenes.save_game("slot"))); };
    const auto load = [&](World&, Entity) { answers.push_back(error_of(game.scenes.load_game("slot"))); };
    game.world.add_hooks<Heavy>({.added = save, .removing = save});
    game.world.add_hooks<Heavy>({.removing = load});
    must(game.scenes.save_game("slot"));
    EXPECT_EQ(game.load().second, 2U);
    game.scenes.close();
    EXPECT_THAT(answers, testing::Each(HasSubstr("a hook cannot")));
    EXPECT_EQ(answers.size(), 10U);

    game.open(R"({"id": 1, "Heavy": {}}, {"id": 2, "Heavy": {}}, {"id": 3, "Heavy": {}})");
    game.frame();
    EXPECT_EQ(game.load().second, 3U) << "a checkpoint that a new scene brings is saved with all of it";
}

TEST(Links, HoldForWhatAnUnsavedHeroPicksUpAndForWhatRidesOnASavedEntity) {
    Adventure first(0), second(0);
    for (Adventure* game : {&first, &second}) {
        game->hero = game->world.spawn(Unsaved{}, Simulated{}, Transform{}, Everything{});
        game->world.add(game->world.spawn(Heavy{}, Name{"Sword"}), Parent{game->hero});
    }
    const Entity coin = first.world.spawn(Heavy{}, Name{"Coin"});
    first.frame();
    must(first.scenes.save_game("before"));
    first.world.add(coin, Parent{first.hero});
    first.world.get<Everything>(first.hero).friends = {first.scenes.find("key"), coin};
    first.world.get<Everything>(first.hero).rival = coin;
    first.world.add(first.camera, Parent{first.scenes.find("key")});
    first.world.get<Transform>(first.camera).position = {0, 2, 0};
    must(first.scenes.save_game("slot"));
    must(first.scenes.load_game("before"));
    EXPECT_EQ(first.world.count<Heavy>(), 2U);

    World& world = second.world;
    world.add(second.camera, Transform{});
    write_file(second.user.file("saves/slot.scene"), read_file(first.user.file("saves/slot.scene")));
    for (int round = 0; round < 2; ++round) {
        must(second.scenes.load_game("slot"));
        must(second.scenes.save_game("slot"));
        const Entity loaded = find_named(world, "Coin");
        EXPECT_THAT(children(world, second.hero), UnorderedElementsAre(loaded, find_named(world, "Sword")));
        EXPECT_THAT(world.get<Everything>(second.hero).friends, ElementsAre(second.scenes.find("key"), loaded));
        EXPECT_EQ(world.get<Everything>(second.hero).rival, loaded);
        EXPECT_EQ(world_transform(world, second.camera).position(), Vec3(0, 3, 0));
    }
}

struct Stamina {
    float left = 1;
};
struct Runner {
    std::string name;
    int laps = 0, secret = 0;
    using Needs = Components<Stamina>;
    TACTUS_REFLECT(Runner, name, laps)
};
struct Cached {
    int key = 0, value = 0;
    static constexpr bool transient = true;
    TACTUS_REFLECT(Cached, key)
};
struct Shout {};
struct Plans {
    std::unique_ptr<int> next;
};
struct Scratchpad {
    static constexpr bool transient = true;
};

TEST(SavedGames, NameWhatTheyLeaveOutOnce) {
    SceneWorld game;
    World& world = game.world;
    world.start_game();
    world.add_resource<Plans>();
    world.add_resource<Scratchpad>();
    world.spawn(Runner{}, Cached{}, Everything{}, Transform{});
    game.schedule.add("hear", [](EventReader<Shout> shouts) { shouts.each([](Shout) {}); }).in(phases::tick);
    game.frame();
    world.send(Shout{});
    must(game.scenes.save_game("slot"));
    must(game.scenes.save_game("slot"));
    EXPECT_THAT(game.log, UnorderedElementsAre(HasSubstr("Stamina is not saved"), HasSubstr("Runner has members"),
                                               HasSubstr("Shout events are not saved"),
                                               HasSubstr("the resource Plans is not saved")));
}

struct Tide {
    float height = 0;
    Entity buoy;
    TACTUS_FIELDS(Tide, height, buoy)
};

TEST(SavedGames, TakeStateOfTheGamesOwn) {
    SceneWorld game;
    Scenes& scenes = game.scenes;
    Tide tide{2, game.world.spawn(Heavy{3})};
    scenes.save_state<Tide>([&](World&) { return tide; }, [&](World&, Tide saved) { tide = saved; });
    must(scenes.save_game("slot"));
    tide = {};
    must(scenes.load_game("slot"));
    EXPECT_EQ(tide.height, 2);
    EXPECT_EQ(game.world.get<Heavy>(tide.buoy).mass, 3);
}

}  // namespace
}  // namespace tactus::tests
