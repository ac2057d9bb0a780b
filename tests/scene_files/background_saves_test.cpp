// Saving in play, when another thread encodes and writes.
#include <tactus/core/write_queue.hpp>

#include "scene_world.hpp"
#include "support/held_background.hpp"

namespace tactus::tests {
namespace {

struct Purse {
    std::vector<int> coins;
    TACTUS_REFLECT(Purse, coins)
};

/// It cannot be copied.
struct Vault {
    int gold = 0;
    std::unique_ptr<int> key;
    Vault() = default;
    explicit Vault(int amount) : gold(amount) {}
    TACTUS_REFLECT(Vault, gold)
};

struct Scratch {
    std::unique_ptr<int> notes;
};

struct WorldInPlay : SceneWorld {
    WorldInPlay() {
        services.get<WriteQueue>().in_play = true;
        world.subscribe<SaveFailed>([this](World&, const SaveFailed& failed) { failures.push_back(failed); });
    }
    std::filesystem::path slot(std::string_view name) const { return user.file(text("saves/{}.scene", name)); }
    void let_the_background_finish() {
        held.release();
        finish_background(services.get<Workers>());
        frame();
        world.dispatch_events();
    }

    std::vector<SaveFailed> failures;
    HeldBackground held{services.get<Workers>()};
};

TEST(SavingInPlay, WritesLaterTheBytesOfTheMomentOfTheCall) {
    WorldInPlay game;
    World& world = game.world;
    game.scenes.save_resource<Purse>();
    game.write("part.scene", R"({"id": 1, "Door": {"width": 5}}, {"id": 2, "parent": 1, "Shiny": {}})");
    game.open(R"({"id": 1, "name": "A name that is too long to lie inline", "Heavy": {}, "Moss": 1},
                 {"id": 2, "instance": "part.scene", "Door": {"opener": 1}}, {"id": 3, "Shiny": {}})");
    world.remove<Shiny>(game.scenes.find("3"));
    world.add_resource<Purse>(std::vector{1, 2});
    const Entity hero = world.spawn(Heavy{4}, Scratch{});
    world.spawn(Parent{world.spawn(Transform{}, Unsaved{})});
    must(game.scenes.save_game("at once", Saving::blocking));
    must(game.scenes.save_game("later"));
    EXPECT_FALSE(std::filesystem::exists(game.slot("later")));
    EXPECT_TRUE(game.scenes.saving());
    EXPECT_THAT(game.scenes.saved_games(), testing::ElementsAre("at once", "later"));

    world.get<Heavy>(hero).mass = 9;
    world.resource<Purse>().coins.clear();
    game.scenes.adopt(world.spawn(Door{}));
    game.scenes.close();
    game.let_the_background_finish();
    EXPECT_FALSE(game.scenes.saving());
    EXPECT_EQ(read_file(game.slot("later")), read_file(game.slot("at once")));
    EXPECT_THAT(game.failures, testing::IsEmpty());
}

TEST(SavingInPlay, IsSeenByALoadAndLandsInOrder) {
    WorldInPlay game;
    auto& mass = game.world.get<Heavy>(game.world.spawn(Heavy{}, Name{"hero"})).mass;
    for (int i = 1; i <= 5; ++i) {
        mass = static_cast<float>(i);
        must(game.scenes.save_game("slot"));
    }
    mass = 0;
    must(game.scenes.load_game("slot"));
    EXPECT_EQ(game.world.get<Heavy>(find_named(game.world, "hero")).mass, 5);

    must(game.scenes.save_game("slot"));
    game.world.get<Heavy>(find_named(game.world, "hero")).mass = 77;
    must(game.scenes.save_game("slot", Saving::blocking));
    game.let_the_background_finish();
    EXPECT_THAT(read_file(game.slot("slot")), testing::HasSubstr("77"));
}

TEST(SavingInPlay, OfASceneIsSeenByOpenAndByWaiting) {
    WorldInPlay game;
    game.open(R"({"id": 1, "Door": {"width": 3}})");
    const std::string bytes = game.saved();
    must(game.scenes.save("copy.scene"));
    EXPECT_FALSE(std::filesystem::exists(game.folder / "copy.scene"));
    EXPECT_EQ(game.scenes.path(), "copy.scene");
    game.scenes.close();
    must(game.scenes.open("copy.scene"));
    must(game.scenes.save("other.scene"));
    must(game.scenes.wait_for_saves());
    EXPECT_EQ(read_file(game.folder / "other.scene"), bytes);
}

TEST(SavingInPlay, ReturnsWhatItKnowsAtOnce) {
    WorldInPlay game;
    std::filesystem::create_directory(game.slot("folder"));
    EXPECT_THAT(error_of(game.scenes.save_game("folder")), testing::HasSubstr("not a regular file"));
    game.world.add_hooks<Heavy>({.check = [](const World&, Entity, const Heavy& heavy) {
        if (heavy.mass < 0) misuse("a mass is negative");
    }});
    const Entity rock = game.world.spawn(Heavy{});
    game.world.get<Heavy>(rock).mass = -1;
    EXPECT_THAT(error_of(game.scenes.save_game("slot")), testing::HasSubstr("a mass is negative"));
    EXPECT_FALSE(game.scenes.saving());
    game.world.add(rock, Unsaved{});
    must(game.scenes.save_game("slot"));
    EXPECT_THROW(game.world.run_tick([&] { game.scenes.saving(); }), Misuse);
}

TEST(SavingInPlay, TellsOfALaterFailureOnce) {
    WorldInPlay game;
    must(game.scenes.save_game("slot"));
    std::filesystem::create_directory(game.slot("slot"));
    game.let_the_background_finish();
    ASSERT_EQ(game.failures.size(), 1U);
    EXPECT_EQ(game.failures[0].file, game.slot("slot"));
    EXPECT_THAT(game.log, testing::ElementsAre(game.failures[0].error.message));
    must(game.scenes.wait_for_saves());

    Branch deep;
    for (int i = 0; i < 100; ++i) deep = {1, {deep}};
    game.world.spawn(deep);
    must(game.scenes.save_game("deep"));
    EXPECT_THAT(error_of(game.scenes.wait_for_saves()), testing::HasSubstr("nested more than 100 deep"));
    EXPECT_FALSE(std::filesystem::exists(game.slot("deep")));
}

TEST(SavingInPlay, EncodesAtOnceWhatItCannotCopy) {
    WorldInPlay game;
    auto& gold = game.world.get<Vault>(game.world.spawn(Vault{123})).gold;
    must(game.scenes.save_game("slot"));
    gold = 0;
    EXPECT_FALSE(std::filesystem::exists(game.slot("slot")));
    must(game.scenes.wait_for_saves());
    EXPECT_THAT(read_file(game.slot("slot")), testing::HasSubstr("123"));
}

}  // namespace
}  // namespace tactus::tests
