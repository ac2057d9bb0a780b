#include "physics_world.hpp"

namespace tactus::tests {
namespace {

struct Characters : testing::Test, PhysicsWorld {
    Entity walker(Vec3 at, Vec3 walk = Vec3{0}) { return world.spawn(Transform::at(at), Character{.walk = walk}); }
    Character& character(Entity entity) { return world.get<Character>(entity); }
    /// It rises along x from the origin's x.
    void ramp(float z, float degrees) {
        const Quat tilt = glm::angleAxis(glm::radians(degrees), Vec3{0, 0, 1});
        wall(Vec3{0, 0, z} + tilt * Vec3{10, -0.5F, 0}, {20, 1, 3}, tilt);
    }
};

TEST_F(Characters, LandWalkAndSlideAlongWalls) {
    wall({3, 1, 0}, {1, 2, 40});
    const Entity hero = walker({0, 1, 0}, {2, 0, 2});
    run(180);
    EXPECT_THAT(position(hero), is_near({2.2F, 0, 6}, 0.05F));
    EXPECT_THAT(character(hero).velocity, is_near({0, 0, 2}));
    EXPECT_EQ(character(hero).ground, floor);
    EXPECT_EQ(physics().cast_ray({2.2F, 9, 6}, {0, -1, 0})->entity, hero);
}

TEST_F(Characters, JumpAsHighAsTheirSpeedSaysUnlessACeilingStopsThem) {
    wall({9, 2.5F, 0}, {3, 0.6F, 3});
    const Entity free = walker({0, 0, 0}), indoors = walker({9, 0, 0});
    run(5);
    character(free).jump = character(indoors).jump = 5;
    float highest = 0;
    int ticks_aloft = 0, ticks_aloft_indoors = 0;
    for (int tick = 0; tick < 90; ++tick) {
        run(1);
        highest = std::max(highest, position(free).y);
        ticks_aloft += !character(free).grounded;
        ticks_aloft_indoors += !character(indoors).grounded;
    }
    EXPECT_NEAR(highest, 25 / (2 * 9.81), 0.06);
    EXPECT_NEAR(ticks_aloft, 60, 3);
    EXPECT_NEAR(ticks_aloft_indoors, 22, 4);
}

TEST_F(Characters, ClimbGentleSlopesAndStandOnThemButNotSteepOnes) {
    ramp(0, 30);
    ramp(5, 60);
    const Entity climber = walker({-1, 0, 0}, {3, 0, 0}), blocked = walker({-1, 0, 5}, {3, 0, 0});
    const Entity slider = walker({2, 4, 6});
    run(120);
    EXPECT_GT(position(climber).y, 2);
    EXPECT_LT(position(blocked).y, 0.4);
    EXPECT_LT(position(slider).y, 0.1);

    character(climber).walk = Vec3{0};
    const Vec3 stood = position(climber);
    run(60);
    EXPECT_THAT(position(climber), is_near(stood, 0.005F));
    character(climber).walk = {-4, 0, 0};
    for (int tick = 0; tick < 60; ++tick) {
        run(1);
        ASSERT_TRUE(character(climber).grounded) << "it left the slope on the way down, in tick " << tick;
    }
}

TEST_F(Characters, ClimbStepsButNotLedges) {
    for (int step = 0; step < 5; ++step) wall({11 + 0.4 * step, 0.125 + 0.25 * step, 0}, {20, 0.25F, 3});
    wall({11, 0.3F, 5}, {20, 0.6F, 3});
    const Entity climber = walker({0, 0, 0}, {2, 0, 0}), blocked = walker({0, 0, 5}, {2, 0, 0});
    run(150);
    EXPECT_NEAR(position(climber).y, 1.25, 0.03);
    EXPECT_THAT(position(blocked), is_near({0.7F, 0, 5}, 0.05F));
}

TEST_F(Characters, RidePlatformsThatSlideRiseSinkAndTurn) {
    const Entity platform = world.spawn(Transform::at({0, 5, 0}), Collider::box({6, 1, 6}), Body{Motion::kinematic});
    const Entity rider = walker({2, 5.5F, 0});
    run(5);
    for (const Vec3 velocity : {Vec3{3, 0, 0}, Vec3{0, 2, 0}, Vec3{0, -3, 1}, Vec3{0, 3, 0}, Vec3{0}}) {
        each_tick = [&] { world.get<Transform>(platform).position += velocity / 60.0F; };
        for (int tick = 0; tick < 40; ++tick) {
            run(1);
            ASSERT_EQ(character(rider).ground, platform) << velocity.y << " " << tick;
            ASSERT_THAT(position(rider) - position(platform), is_near({2, 0.5F, 0}, 0.03F))
                << velocity.y << " " << tick;
        }
    }
    each_tick = [] {};
    world.get<Body>(platform).angular_velocity.y = glm::radians(90.0F);
    run(60);
    EXPECT_THAT(position(rider) - position(platform), is_near({0, 0.5F, -2}, 0.06F));
}

TEST_F(Characters, PushLightBodiesAndStopAtHeavyOnesAndAtEachOther) {
    const Entity light = box({2, 0.5F, 0}, {.mass = 10}), heavy = box({2, 0.5F, 4}, {.mass = 500});
    walker({0, 0, 0}, {2, 0, 0});
    walker({0, 0, 4}, {2, 0, 0});
    const Entity left = walker({0, 0, 8}, {2, 0, 0}), right = walker({3, 0, 8}, {-2, 0, 0});
    run(120);
    EXPECT_GT(position(light).x, 4);
    EXPECT_NEAR(position(heavy).x, 2, 0.02);
    EXPECT_NEAR(position(right).x - position(left).x, 0.6, 0.05);
}

TEST(CharacterCrowds, MoveTheSameOnAnyNumberOfThreadsAndNeverOverlap) {
    const auto play = [](unsigned threads) {
        PhysicsWorld game(threads);
        std::vector<Entity> crowd(100);
        for (int i = 0; i < 100; ++i)
            crowd[i] = game.world.spawn(Transform::at(Vec3{i % 10, 0, i / 10} - Vec3{4.6F, 0, 4.3F}), Character{});
        game.box({0.9F, 3, 0.2F});
        game.each_tick = [&] {
            game.world.each([](Character& character, const Transform& at) {
                character.walk = -3.0F * glm::normalize(at.position);
            });
        };
        game.run(90);
        for (std::size_t one = 0; one < crowd.size(); ++one) {
            for (std::size_t other = 0; other < one; ++other)
                EXPECT_GT(glm::distance(game.position(crowd[one]), game.position(crowd[other])), 0.59F);
        }
        return game.world.state_hash();
    };
    EXPECT_EQ(play(1), play(4));
}

TEST(CharacterCrowds, StandOnEachOthersHeads) {
    PhysicsWorld game;
    const Entity below = game.world.spawn(Character{}),
                 above = game.world.spawn(Transform::at({0.05F, 3, 0}), Character{});
    game.run(60);
    EXPECT_EQ(game.world.get<Character>(above).ground, below);
    EXPECT_NEAR(game.position(above).y, 1.8F, 0.02F);
    game.world.despawn(below);
    game.run(60);
    EXPECT_NEAR(game.position(above).y, 0, 0.02F);
}

TEST(CharacterCrowds, ThatHaveStoodStillNoticeWhatChangesAroundThem) {
    const auto moves_after = [](const std::function<void(PhysicsWorld&)>& change) {
        PhysicsWorld game;
        const Entity hero = game.world.spawn(Character{});
        game.run(30);
        change(game);
        game.run(30);
        return glm::length(game.position(hero)) > 0.05F;
    };
    EXPECT_FALSE(moves_after([](PhysicsWorld& game) { game.wall({5, 1, 0}, {1, 2, 1}); }));
    EXPECT_TRUE(moves_after([](PhysicsWorld& game) { game.wall({0.6F, 1, 0}, {1, 2, 1}); }));
    EXPECT_TRUE(moves_after([](PhysicsWorld& game) { game.world.despawn(game.floor); }));
    EXPECT_TRUE(moves_after([](PhysicsWorld& game) { game.world.get<Transform>(game.floor).position.y -= 1; }));
    EXPECT_TRUE(moves_after([](PhysicsWorld& game) { game.physics().set_gravity({0, 9.8F, 0}); }));
    EXPECT_TRUE(moves_after([](PhysicsWorld& game) { game.world.spawn(Transform::at({0.2F, 0, 0}), Character{}); }));
    EXPECT_TRUE(moves_after(
        [](PhysicsWorld& game) { game.box({2, 1, 0}, {.motion = Motion::kinematic, .velocity = {-4, 0, 0}}); }));
    EXPECT_TRUE(moves_after([](PhysicsWorld& game) { game.box({2, 1, 0}, {.mass = 500, .velocity = {-9, 0, 0}}); }));
}

}  // namespace
}  // namespace tactus::tests
