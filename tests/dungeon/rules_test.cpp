#include <set>

#include "party.hpp"

namespace dungeon {
namespace {

/// Two heroes in the entrance, where nothing attacks.
struct DungeonRules : testing::Test {
    DungeonRules() {
        party.step({}, 30);
        first = hero_of(world, 0);
        second = hero_of(world, 1);
    }
    Entity spawn(std::string_view prefab, Vec3 place) {
        return or_throw(world.resource<Scenes>().spawn(prefab, Transform::at(place)));
    }

    Party party{2};
    World& world = party.world();
    Entity first, second;
};

TEST_F(DungeonRules, MonstersSurroundAHero) {
    world.get<Hero>(first).safe_seconds = world.get<Hero>(second).safe_seconds = 100;
    teleport(world, first, Transform::at({2, 0, 6}));
    teleport(world, second, Transform::at({2, 4, -34}));
    for (int i = 0; i < 24; ++i)
        spawn("prefabs/skeleton.scene", {static_cast<float>(i % 6), 0, 11 - 0.3F * static_cast<float>(i % 4)});
    party.step({}, 600);
    std::set<std::pair<bool, bool>> quarters;
    world.each([&](const Transform& at, With<Monster>) {
        const Vec3 way = at.position - place_of(world, first);
        if (glm::length(way) < 1.5F) quarters.emplace(way.x > 0, way.z > 0);
    });
    EXPECT_EQ(quarters.size(), 4);
}

TEST_F(DungeonRules, MonstersGoRoundABarrelUntilItIsSmashed) {
    const auto is_blocked = [&] {
        return world.resource<Navigation>().mesh().cast_ray({0, 0, 9}, {4, 0, 9}).has_value();
    };
    const Entity barrel = spawn("prefabs/barrel.scene", {2, 0, 9});
    party.step({}, 10);
    EXPECT_TRUE(is_blocked());
    hurt(world, barrel, 100, Vec3{0});
    party.step({}, 10);
    EXPECT_FALSE(is_blocked());
}

TEST_F(DungeonRules, AWallStopsBlowsAndBolts) {
    teleport(world, first, Transform::at({7.2F, 0, 9}));
    const Entity beyond = world.spawn(Health{}, Transform::at({8.9F, 0, 9})),
                 beside = world.spawn(Health{}, Transform::at({5.5F, 0, 9}));
    party.step();
    hurt_around(world, Side::others, {7.2F, 0, 9}, 3, 5, 0);
    shoot(world, "prefabs/bolt.scene", {7.2F, 0, 9}, {1, 0, 0}, 5);
    party.step({}, 30);
    EXPECT_EQ(world.get<Health>(beside).lost, 5);
    EXPECT_EQ(world.get<Health>(beyond).lost, 0);
}

TEST_F(DungeonRules, OnlyGearThatWasFoundCanBeEquipped) {
    for (const float value : {static_cast<float>(Gear::axe), -1.0F, 1e30F})
        party.step(Input::Sample().signal(signals::equip, value));
    EXPECT_EQ(world.get<Hero>(first).in(Slot::weapon), Gear::sword);

    world.single<Quest>().gear = {Gear::sword, Gear::helm, Gear::axe};
    party.step(Input::Sample().set("swap", 1));
    party.step(Input::Sample().signal(signals::equip, static_cast<float>(Gear::helm)));
    std::vector<std::string> shown;
    world.each([&](const Model& model, const Parent& parent, With<Carried>) {
        if (parent.entity == first) shown.emplace_back(model.path());
    });
    EXPECT_THAT(shown, testing::UnorderedElementsAre("generated/axe.glb", "generated/helm.glb"));
    EXPECT_EQ(world.get<Hero>(second).in(Slot::weapon), Gear::sword);
    hurt(world, first, 40, Vec3{0});
    EXPECT_EQ(world.get<Health>(first).lost, 30);
}

TEST_F(DungeonRules, AFriendRevivesAHeroAndAFallenPartyReturnsToItsShrine) {
    hurt(world, first, 1000, Vec3{0});
    party.step({}, 60);
    EXPECT_FALSE(world.get<Health>(first).alive());
    party.step({}, 90);
    EXPECT_EQ(world.get<Health>(first).share(), 0.5F);

    world.single<Quest>().checkpoint = Vec3{2, 4, -34};
    party.step({}, 130);
    for (const Entity hero : {first, second}) hurt(world, hero, 1000, Vec3{0});
    party.step({}, 240);
    EXPECT_EQ(party.quest().defeats, 1);
    EXPECT_EQ(world.get<Health>(second).share(), 1);
    EXPECT_LT(glm::distance(place_of(world, second), Vec3{2, 4, -34}), 1);
}

TEST_F(DungeonRules, ADashOutlastsABlast) {
    for (const Entity hero : {first, second})
        world.add(spawn("prefabs/blast.scene", place_of(world, hero)), Blast{6, 10, 0.1F});
    party.step(Input::Sample().set("dash", 1), 12);
    EXPECT_EQ(world.get<Health>(first).lost, 0);
    EXPECT_EQ(world.get<Health>(second).lost, 10);
}

TEST(DungeonLevel, IsSavedByTheEditorAsItIs) {
    Party party(1);
    EXPECT_TRUE(party.world().resource<Scenes>().text().value() == tests::read_file(DUNGEON "/assets/level.scene"));
}

}  // namespace
}  // namespace dungeon
