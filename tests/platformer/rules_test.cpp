#include <tactus/ecs/snapshot.hpp>

#include "session.hpp"

namespace platformer {
namespace {

class Playing : public testing::Test {
protected:
    Playing() { game.start(); }

    template <class Component>
    Entity any() {
        Entity first;
        world.each([&](Entity entity, With<Component>) { first = first ? first : entity; });
        return first;
    }
    void put_hero(Vec3 place) {
        world.get<Character>(game.hero()).velocity = world.get<Character>(game.hero()).walk = Vec3{0};
        teleport(world, game.hero(), Transform::at(place));
        game.run(2);
    }
    bool within(int ticks, FunctionRef<bool()> done) {
        for (; ticks > 0 && !done(); --ticks) game.run();
        return done();
    }
    float jump_height(int ticks_held) {
        float top = 0;
        for (int tick = 0; tick < 60; ++tick) {
            game.hold(Key::space, tick < ticks_held);
            game.run();
            top = std::max(top, game.place().y);
        }
        return top;
    }

    tests::ScratchFolder folder;
    Session game{session_settings(folder)};
    World& world = game.world();
};

TEST_F(Playing, AJumpFollowsItsButtonAndForgivesAPressThatIsLateOrEarly) {
    EXPECT_GT(jump_height(30), 2);
    EXPECT_LT(jump_height(2), 1.3F);

    game.hold(Key::s, true);
    ASSERT_TRUE(within(120, [&] { return !game.body().grounded; }));
    game.hold(Key::s, false);
    game.run(4);
    game.tap(Key::space);
    EXPECT_GT(game.body().velocity.y, 0);
    EXPECT_TRUE(world.get<const Hero>(game.hero()).can_air_jump);

    put_hero({0, 2, 3});
    game.tap(Key::space);
    ASSERT_TRUE(within(120, [&] { return game.place().y < 0.8F; }));
    game.tap(Key::space);
    EXPECT_LT(game.body().velocity.y, 1);
    EXPECT_TRUE(within(8, [&] { return game.body().velocity.y > 5; }));
}

TEST_F(Playing, RaftsCarryAndBiscuitsFallAndComeBackAndAFallLeadsToTheLastFlag) {
    const Entity raft = find_named(world, "Step 6"), biscuit = any<Crumbler>();
    put_hero(game.place_of(raft) + Vec3{0, 0.1F, 0});
    const Vec3 boarded = game.place(), flag = game.place_of(any<Checkpoint>()), home = game.place_of(biscuit);
    game.run(150);
    EXPECT_GT(glm::distance(game.place(), boarded), 6);
    EXPECT_EQ(game.body().ground, raft);

    put_hero(flag);
    put_hero(home + Vec3{0, 0.1F, 0});
    ASSERT_TRUE(within(240, [&] { return game.quest().tumbles == 1; }));
    EXPECT_LT(glm::distance(game.place(), flag), 2);
    EXPECT_TRUE(within(240, [&] { return game.place_of(biscuit) == home; }));
}

TEST_F(Playing, NoBlobHurtsAHeroWhoHasComeBackToAFlag) {
    std::vector<Vec3> flags;
    world.each([&](Entity flag, With<Checkpoint>) { flags.push_back(game.place_of(flag)); });
    ASSERT_FALSE(flags.empty());
    for (const Vec3 flag : flags) {
        put_hero(flag);
        put_hero(flag - Vec3{0, 40, 0});
        EXPECT_LT(glm::distance(game.place(), flag), 2);
        // Longer than a blob's lap.
        EXPECT_FALSE(within(600, [&] { return game.quest().hearts < Quest::most_hearts; })) << flag.z;
    }
}

TEST_F(Playing, LosingTheFocusPausesAndADirectionThatIsHeldThroughResumeRuns) {
    game.window().inject(InputEvent::focus_lost());
    game.run(2);
    ASSERT_EQ(game.page(), Screens::Page::paused);
    game.hold(Key::w, true);
    game.tap(Key::enter);
    game.run(10);
    EXPECT_LT(game.body().walk.z, -5);
}

TEST_F(Playing, TheCameraComesInFrontOfAWall) {
    const auto camera = [&] { return world.get<const Transform>(find_named(world, "Camera")).position; };
    game.run(90);
    EXPECT_GT(glm::distance(camera(), game.place()), 9);
    const Vec3 wall = game.place_of(find_named(world, "Wall"));
    put_hero(wall + Vec3{0, 0, -1.6F});
    game.run(10);
    EXPECT_LT(camera().z, wall.z - 0.5F);
}

TEST_F(Playing, CratesBurstBlobsAreStompedAndThornsHurtAndASnapshotUndoesItAll) {
    const Snapshot before = Snapshot::take(world).value();
    const std::uint64_t hash = world.state_hash();
    const Entity crate = any<Crate>(), blob = any<Prowler>();
    put_hero(game.place_of(crate) + Vec3{0, 0, 1.5F});
    EXPECT_TRUE(world.alive(crate));
    game.tap(Key::f);
    EXPECT_FALSE(world.alive(crate));
    EXPECT_GT(world.count<Debris>(), 10U);
    EXPECT_EQ(game.quest().stars, 1);
    game.run(30);

    put_hero(game.place_of(blob) + Vec3{0, 1.6F, 0});
    EXPECT_TRUE(within(30, [&] { return !world.alive(blob); }));
    EXPECT_EQ(game.quest().hearts, 3);
    Entity burr;
    world.each([&](Entity entity, const Enemy& enemy) { burr = enemy.thorny ? entity : burr; });
    put_hero(game.place_of(burr) + Vec3{0, 1, 0});
    game.run(20);
    EXPECT_EQ(game.quest().hearts, 2);

    before.restore(world);
    EXPECT_EQ(world.state_hash(), hash);
    game.run();
    EXPECT_EQ(game.page(), Screens::Page::hud);
}

}  // namespace
}  // namespace platformer
