// Saved games that are loaded by a later version of the game.
#include "scene_world.hpp"

namespace tactus::tests {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct Wallet {
    int gold = 100;
    std::vector<Branch> bonds{Branch{}};
    TACTUS_REFLECT(Wallet, gold, bonds)
};

struct Weather {
    float rain = 0, wind = 0;
    TACTUS_REFLECT(Weather, rain, wind)
};

struct Nest {
    std::string hatches;
    TACTUS_REFLECT(Nest, hatches | hint::scene)
};

struct PatchedGame : SceneWorld {
    void play(std::string_view level) {
        write("level.scene", level);
        must(scenes.open("level.scene"));
    }
    std::string file() const { return read_file(user.file("saves/slot.scene")); }
    void save_and_load_onto(std::string_view level) {
        must(scenes.save_game("slot"));
        write("level.scene", level);
        must(scenes.load_game("slot"));
    }
    Vec3 place_of(Entity entity) const { return world_transform(world, entity).position(); }
};

TEST(Patches, ReachWhatPlayLeftAloneAndNothingElse) {
    PatchedGame game;
    game.play(R"({"id": 1, "Door": {"width": 3}, "Shiny": {}}, {"id": 2, "Door": {}}, {"id": 3, "Door": {}},
                 {"id": 4, "Door": {}, "Heavy": {}}, {"id": 5, "name": "Old"})");
    game.get<Door>("1").state = Door::State::open;
    game.world.remove<Shiny>(game.scenes.find("1"));
    game.world.despawn(game.scenes.find("2"));
    game.world.add(game.scenes.find("3"), Wallet{});
    game.get<Door>("4").width = 7;
    game.save_and_load_onto(R"({"id": 1, "Door": {"width": 4, "state": "jammed"}, "Shiny": {}, "Branch": {}},
        {"id": 2, "Door": {"width": 9}}, {"id": 3, "Door": {"width": 8}}, {"id": 4, "Heavy": {"mass": 2}}, {"id": 6, "name": "New"})");

    EXPECT_EQ(game.get<Door>("1").width, 4);
    EXPECT_EQ(game.get<Door>("1").state, Door::State::open);
    EXPECT_TRUE(game.world.has<Branch>(game.scenes.find("1")));
    EXPECT_FALSE(game.world.has<Shiny>(game.scenes.find("1")));
    EXPECT_FALSE(game.scenes.find("2"));
    EXPECT_EQ(game.get<Door>("3").width, 8);
    EXPECT_TRUE(game.world.has<Wallet>(game.scenes.find("3")));
    EXPECT_FALSE(game.world.has<Door>(game.scenes.find("4"))) << "a change goes with its component";
    EXPECT_EQ(game.get<Heavy>("4").mass, 2);
    EXPECT_FALSE(find_named(game.world, "Old"));
    EXPECT_TRUE(game.scenes.patched() && game.scenes.follows_patch(find_named(game.world, "New")));
    EXPECT_THAT(game.log, IsEmpty());
}

TEST(Patches, ReachInstancesAndTheLevelsResources) {
    PatchedGame game;
    game.scenes.save_resource<Weather>();
    const auto write_level = [&](std::string_view weather) {
        write_file(game.folder / "level.scene", text(R"({{"format": "tactus scene", "version": 1,
            "resources": {{"Weather": {}}}, "entities": [{{"id": 1, "instance": "gate.scene"}}]}})",
                                                     weather));
    };
    game.write("gate.scene", R"({"id": 1}, {"id": 2, "parent": 1, "Door": {}})");
    write_level(R"({"rain": 1, "wind": 1})");
    must(game.scenes.open("level.scene"));
    game.get<Door>("1/2").state = Door::State::open;
    game.world.resource<Weather>().rain = 0;
    must(game.scenes.save_game("slot"));

    game.write("gate.scene", R"({"id": 1}, {"id": 2, "parent": 1, "Door": {"width": 6}}, {"id": 3, "parent": 1})");
    write_level(R"({"rain": 2, "wind": 2})");
    must(game.scenes.load_game("slot"));
    EXPECT_EQ(game.get<Door>("1/2").state, Door::State::open);
    EXPECT_EQ(game.get<Door>("1/2").width, 6);
    EXPECT_TRUE(game.scenes.find("1/3"));
    EXPECT_EQ(game.world.resource<Weather>().rain, 0);
    EXPECT_EQ(game.world.resource<Weather>().wind, 2);
}

TEST(Patches, ThatChangeADefaultChangeNothingThatWasSaved) {
    PatchedGame game;
    game.scenes.save_resource<Wallet>();
    game.play(R"({"id": 1})");
    game.world.spawn(Wallet{});
    game.world.add(game.scenes.find("1"), Wallet{});
    must(game.scenes.save_game("slot"));
    const std::string file = game.file();
    const std::string_view whole = R"(Wallet": {"gold": 100, "bonds": [{"size": 5, "branches": []}]})";
    int times = 0;
    for (std::size_t at = file.find(whole); at != std::string::npos; at = file.find(whole, at + 1)) ++times;
    EXPECT_EQ(times, 3) << file;
}

TEST(Patches, MayUseTheIdsThatPlayHandedOut) {
    PatchedGame game;
    game.play(R"({"id": 1})");
    const Entity adopted = game.world.spawn(Name{"Adopted"}, Door{});
    game.scenes.adopt(adopted);
    game.world.get<Door>(adopted).opener = game.world.spawn(Name{"Spawned"}, Door{.opener = adopted});
    game.save_and_load_onto(R"({"id": 1}, {"id": 2, "Door": {"opener": "s1"}}, {"id": "s1"})");

    const Entity one = find_named(game.world, "Adopted"), other = find_named(game.world, "Spawned");
    EXPECT_EQ(game.world.get<Door>(one).opener, other);
    EXPECT_EQ(game.world.get<Door>(other).opener, one);
    EXPECT_EQ(game.get<Door>("2").opener, game.scenes.find("s1"));
    EXPECT_EQ(game.scenes.entities().size(), 4U);
}

TEST(Patches, ThatTakeAParentAwayLeaveItsNewChildWhereItWas) {
    for (const char* patched : {R"({"id": 2, "name": "Key"})", R"({"id": 1, "parent": 2}, {"id": 2, "name": "Key"})",
                                R"({"id": 1, "parent": 3}, {"id": 2, "name": "Key"}, {"id": 3})"}) {
        SCOPED_TRACE(patched);
        PatchedGame game;
        game.play(
            R"({"id": 1, "Transform": {"position": [50, 0, 0]}}, {"id": 2, "name": "Key", "Transform": {}}, {"id": 3})");
        game.world.add(game.scenes.find("2"), Parent{game.scenes.find("1")});
        game.world.despawn(game.scenes.find("3"));
        game.save_and_load_onto(patched);
        EXPECT_EQ(game.place_of(find_named(game.world, "Key")), Vec3(50, 0, 0));
        EXPECT_THAT(game.log, Contains(HasSubstr("the parent of entity 2 is missing")));
    }
}

TEST(Patches, ThatAreTakenBackFindThePlayersChangesStillThere) {
    PatchedGame game;
    const char* first = R"({"id": 1, "Door": {}}, {"id": 2})";
    game.play(first);
    game.get<Door>("1").width = 5;
    game.world.despawn(game.scenes.find("2"));
    game.save_and_load_onto("");
    EXPECT_THAT(game.log, ElementsAre(HasSubstr("was changed in play, and is no longer in the scene")));
    game.save_and_load_onto(first);
    EXPECT_EQ(game.get<Door>("1").width, 5);
    EXPECT_FALSE(game.scenes.find("2"));
}

TEST(Patches, ThatRenameFilesDeclareIt) {
    PatchedGame game;
    game.write("egg.scene", R"({"id": 1, "Door": {"width": 5}})");
    game.play(R"({"id": 1, "instance": "egg.scene"})");
    game.world.spawn(Nest{"egg.scene"});
    must(game.scenes.save_game("slot"));
    write_file(game.user.file("saves/old.scene"), scene_of(R"({"id": 1, "instance": "egg.scene"})"));
    std::filesystem::rename(game.folder / "egg.scene", game.folder / "seed.scene");
    std::filesystem::rename(game.folder / "level.scene", game.folder / "garden.scene");
    EXPECT_THAT(error_of(game.scenes.load_game("slot")),
                testing::AllOf(HasSubstr("slot.scene:"), HasSubstr("level.scene: no such")));
    EXPECT_THAT(error_of(game.scenes.load_game("old")), HasSubstr("egg.scene: no such"));

    game.scenes.rename_asset("level.scene", "garden.scene");
    game.scenes.rename_asset("egg.scene", "pip.scene");
    game.scenes.rename_asset("pip.scene", "seed.scene");
    EXPECT_THROW(game.scenes.rename_asset("seed.scene", "egg.scene"), Misuse);
    must(game.scenes.load_game("slot"));
    EXPECT_EQ(game.scenes.path(), "garden.scene");
    game.world.each([](const Nest& nest) { EXPECT_EQ(nest.hatches, "seed.scene"); });
    EXPECT_EQ(game.world.count<Nest>(), 1U);
    must(game.scenes.load_game("old"));
    EXPECT_EQ(game.get<Door>("1").width, 5);
    EXPECT_EQ(game.scenes.instance_of(game.scenes.find("1")), "seed.scene");
}

TEST(Patches, ThatDropAComponentKeepItForTheNextOne) {
    PatchedGame game;
    game.play(R"({"id": 1, "Moss": {"depth": 1}})");
    write_file(game.user.file("saves/slot.scene"),
               R"({"format": "tactus scene", "version": 1, "saved_from": "level.scene",
        "entities": [{"id": 1, "Moss": {"depth": 1}, "Rust": 2}, {"id": 2, "spawned": true, "Ghost": {"haunts": 1}}]})");
    for (int round = 0; round < 3; ++round) {
        must(game.scenes.load_game("slot"));
        must(game.scenes.save_game("slot"));
        EXPECT_THAT(game.file(), HasSubstr(R"("1": {"+Rust": 2})"));
        EXPECT_THAT(game.file(), HasSubstr(R"({"id": 2, "spawned": true, "Ghost": {"haunts": 1}})"));
        EXPECT_THAT(game.file(), Not(HasSubstr("Moss")));
    }
    int entities = 0;
    game.world.each_entity([&](Entity) { ++entities; });
    EXPECT_EQ(entities, 2);
}

TEST(SavedGames, OfALargeLevelAreAsSmallAsThePlay) {
    PatchedGame game;
    std::string level = R"({"id": "top"})";
    for (int i = 1; i <= 2000; ++i) {
        level += text(R"(, {{"id": "group {0}", "parent": "top"}}, {{"id": {0}, "parent": "group {0}", "Heavy": {{}},
                      "Door": {{"opener": 7}}}})",
                      i);
    }
    game.play(level);
    game.world.despawn(game.scenes.find("group 7"));
    game.get<Heavy>("9").mass = 3;
    must(game.scenes.save_game("slot"));
    const std::string first = game.file();
    EXPECT_LT(first.size(), 500U) << first;
    must(game.scenes.load_game("slot"));
    EXPECT_FALSE(game.scenes.patched());
    must(game.scenes.save_game("slot"));
    EXPECT_EQ(game.file(), first);
}

}  // namespace
}  // namespace tactus::tests
