#include <tactus/scene/camera.hpp>

#include "physics_world.hpp"

namespace tactus::tests {
namespace {

struct Pieces : testing::Test, PhysicsWorld {
    Entity piece(Vec3 at, Vec3 velocity = Vec3{0}, float lifetime_seconds = 60) {
        return world.spawn(Transform::at(at), Debris{Shape::box(Vec3{0.2F}), velocity, Vec3{0}, lifetime_seconds});
    }
};

TEST_F(Pieces, LandOnTheWorldAtEveryLevelAndNothingFeelsThem) {
    const Entity crate = box({0, 0.5F, 0});
    run(60);
    EventReader<Contact> contacts = world.reader<Contact>();
    for (int level = 0; level < 3; ++level) {
        quality.pin(entries::debris, level);
        const Entity on_crate = piece({0, 3, 0}, {0, -30, 0}), on_floor = piece({3, 3, 0});
        run(200);
        EXPECT_NEAR(position(on_crate).y, 1.1, 0.02) << level;
        EXPECT_NEAR(position(on_floor).y, 0.1, 0.02) << level;
        EXPECT_EQ(physics().cast_ray({3, 9, 0}, {0, -1, 0})->entity, floor);
    }
    EXPECT_TRUE(body(crate).asleep);
    contacts.each([](const Contact&) { FAIL() << "debris made a contact"; });
}

TEST_F(Pieces, WaitInALargeLevelUntilAllOfItStopsThem) {
    for (int i = 0; i < 1500; ++i) wall({50, 2 + i, 0}, Vec3{0.5F});
    wall({0, 5, 0}, {4, 0.2F, 4});
    run(2);
    const Entity thrown = piece({0, 5.3F, 0}, {0, -30, 0});
    run(1);
    EXPECT_EQ(position(thrown).y, 5.3F);
    run(120);
    EXPECT_NEAR(position(thrown).y, 5.2, 0.02);
}

TEST_F(Pieces, AreSweptAlongByBodiesAndFallWhenTheirSupportGoes) {
    const Entity shelf = wall({0, 2, 5}, {2, 0.2F, 2});
    const Entity swept = piece({2, 0.1F, 0}), dropped = piece({0, 2.2F, 5});
    run(60);
    box({0, 0.5F, 0}, {.motion = Motion::kinematic, .velocity = {2, 0, 0}});
    world.despawn(shelf);
    run(120);
    EXPECT_GT(position(swept).x, 4.5);
    EXPECT_NEAR(position(dropped).y, 0.1, 0.02);
}

TEST_F(Pieces, MoveInEveryTickAtHalfRateAndAcrossChangesOfLevel) {
    physics().set_gravity({0, 0, 0});
    const Entity pieces[] = {piece({0, 5, 0}, {6, 0, 0}), piece({0, 5, 1}, {6, 0, 0})};
    for (int tick = 0; tick < 20; ++tick) {
        quality.pin(entries::debris, 1 + tick / 5 % 2);
        const Vec3 before[] = {position(pieces[0]), position(pieces[1])};
        run(1);
        for (const int i : {0, 1}) EXPECT_NEAR(position(pieces[i]).x - before[i].x, 0.1, 0.005) << tick;
    }
}

TEST_F(Pieces, FreezeWhenFarAtTheLowestLevelAndGoOnWhenTheCameraComes) {
    const Entity camera = world.spawn(Camera{});
    quality.pin(entries::debris, 0);
    const Entity close = piece({5, 9, 0}), distant = piece({80, 9, 0}, {0, 0, 3});
    run(40);
    EXPECT_LT(position(close).y, 7.5);
    EXPECT_GT(position(distant).y, 8.9);
    world.get<Transform>(camera).position.x = 80;
    run(40);
    EXPECT_LT(position(distant).y, 7.5);
    EXPECT_NEAR(position(distant).z, 2, 0.2);
}

TEST_F(Pieces, ShrinkAwayAndAreDespawned) {
    const Entity brief = piece({0, 0.1F, 0}, Vec3{0}, 2);
    run(110);
    EXPECT_NEAR(world.get<Transform>(brief).scale.x, 0.33, 0.05);
    run(12);
    EXPECT_FALSE(world.alive(brief));
    EXPECT_THAT(refusal([&] { world.add(floor, Debris{}); }), testing::HasSubstr("cosmetic"));
}

TEST(DebrisLimit, PiecesCarryOnWhenTheWorldGrowsManyTimesOver) {
    PhysicsWorld game(1, {.max_bodies = 2048, .max_debris = 4});
    const Entity piece = game.world.spawn(Transform::at({0, 6, 0}), Debris{.velocity = {5, 0, 0}});
    game.run(10);
    for (int i = 0; i < 2000; ++i) game.wall({(1999 - i) % 50, 1, (1999 - i) / 50}, {1, 2, 1});
    game.run(200);
    EXPECT_NEAR(game.position(piece).y, 2.5, 0.02);
    EXPECT_GT(game.position(piece).x, 4);
}

TEST(DebrisLimit, TheOldestPiecesMakeRoom) {
    PhysicsWorld game(1, {.max_bodies = 16, .max_debris = 10});
    std::vector<Entity> pieces;
    for (int tick = 0; tick < 30; ++tick) {
        for (int i = 0; i < 7; ++i) pieces.push_back(game.world.spawn(Transform::at({i, 3, 0}), Debris{}));
        game.run(1);
    }
    EXPECT_EQ(game.world.count<Debris>(), 10U);
    for (const Entity piece : std::span(pieces).last(10)) EXPECT_TRUE(game.world.alive(piece));
}

}  // namespace
}  // namespace tactus::tests
