// Bodies from a coin to a lorry, and from a crawl to a shot.
#include <tactus/ecs/snapshot.hpp>

#include "seeded.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Shape disc(float radius, float thickness) {
    std::vector<Vec3> points;
    for (int i = 0; i < 32; ++i) {
        const float angle = glm::two_pi<float>() * static_cast<float>(i - i % 2) / 32;
        points.emplace_back(radius * std::cos(angle), i % 2 == 0 ? thickness / 2 : -thickness / 2,
                            radius * std::sin(angle));
    }
    return Shape::convex(points);
}

/// Its top is at height 1. In courses, like bricks, so that not all corners are shared.
std::vector<Shape> tiled_floor() {
    std::vector<Shape> tiles;
    tiles.reserve(std::size_t{26} * 8);
    for (int i = 0; i < 26 * 8; ++i) {
        const int row = i / 26;
        tiles.push_back(Shape::box({1, 0.5F, 1}).at({i % 26 - 3 + 0.3 * (row % 2), 0.75F, row - 3.5}));
    }
    return tiles;
}

TEST(SizesAndSpeeds, NothingHopsOrCatchesAtTheSeamsOfAFloor) {
    for (int seed = 0; seed < trials(48); ++seed) {
        Trial trial(seed);
        trial.build(tiled_floor());
        const float size = seed % 8 < 6 ? trial.random.between(0.04F, 1.2F) : 3, speed = trial.random.between(1, 15);
        const bool ball = trial.random.chance(0.5F);
        const Collider collider{ball ? Shape::sphere(size / 2) : Shape::box({size, size / 2, size}), ball ? 0.5F : 0};
        const float height = 1 + size / (ball ? 2 : 4);
        SCOPED_TRACE(text("a {} of {} m at {} m/s", ball ? "ball" : "crate", size, speed));
        const Entity thing =
            trial.world.spawn(Transform{{0, height, 0}, trial.facing}, collider,
                              Body{.mass = 200 * size * size * size, .damping = 0, .continuous = seed % 5 == 0});
        trial.play(0.2F);
        trial.world.get<Body>(thing).velocity = trial.heading(trial.random.between(-6, 6), speed);
        float highest = 0;
        for (int left = trial.ticks_in(1.2F); left > 0; --left) {
            trial.tick();
            highest = std::max(highest, std::abs(trial.position(thing).y - height));
        }
        EXPECT_LT(highest, 0.01);
        EXPECT_GT(trial.place_of(thing).x, 1.2 * speed * (ball ? 0.68 : 0.9));
        EXPECT_GT(glm::length(trial.body(thing).velocity), speed * (ball ? 0.68 : 0.98));
    }
}

TEST(SizesAndSpeeds, AContinuousCrateLosesNoWayOnTiles) {
    for (int seed = 0; seed < trials(48); ++seed) {
        Trial trial(seed);
        trial.build(tiled_floor());
        const float size = trial.random.between(0.04F, 1.2F), speed = trial.random.between(1, 15);
        const Entity crate = trial.world.spawn(
            Transform{{0, 1 + size / 4, 0}, trial.facing}, Collider{Shape::box({size, size / 2, size}), 0},
            Body{.mass = 200 * size * size * size, .damping = 0, .continuous = true});
        trial.play(0.2F);
        trial.world.get<Body>(crate).velocity = trial.heading(trial.random.between(-6, 6), speed);
        const Vec3 start = trial.position(crate);
        trial.play(1.2F);
        const float way = speed * static_cast<float>(trial.ticks_in(1.2F)) / static_cast<float>(trial.rate);
        EXPECT_NEAR(glm::distance(start, trial.position(crate)), way, 0.02 * way);
    }
}

TEST(SizesAndSpeeds, ASeamDoesNotHideAWallFromAContinuousCrate) {
    for (int seed = 0; seed < trials(24); ++seed) {
        Trial trial(seed);
        trial.build(tiled_floor());
        trial.wall(trial.facing * Vec3{12, 3, 0}, {0.05F, 4, 8}, trial.facing);
        const Entity crate = trial.world.spawn(Transform{{0, 1.3F, 0}, trial.facing},
                                               Collider{Shape::box(Vec3{0.6F}), 0}, Body{.continuous = true});
        trial.play(0.2F);
        trial.world.get<Body>(crate).velocity = trial.heading(0, trial.random.between(40, 120));
        trial.play(0.5F);
        EXPECT_LT(trial.place_of(crate).x, 12);
    }
}

TEST(ThePromise, HoldsOnTilesAmongSensorsAndCharactersWithThreadsAndRestores) {
    const auto play = [](unsigned threads, bool restoring) {
        PhysicsWorld game(threads);
        Random random(3);
        for (int i = 0; i < 100; ++i) game.wall({i % 10, 0.5F, i / 10}, {1, i % 7 == 0 ? 1.4F : 1, 1});
        game.world.spawn(Transform::at({5, 1, 5}), Collider{.shape = Shape::box({0.05F, 9, 9}), .sensor = true});
        for (int i = 0; i < 90; ++i) {
            const Transform at = Transform::at({i % 9, 1.6F, i / 9});
            const Vec3 velocity = random.direction() * Vec3{6, 1, 6};
            const Collider collider{i % 2 == 0 ? Shape::sphere(0.08F) : Shape::box({0.4F, 0.1F, 0.4F})};
            if (i % 10 == 0) game.world.spawn(at, Character{.walk = velocity / 3.0F});
            if (i % 10 != 0) game.world.spawn(at, collider, Body{.velocity = velocity, .continuous = i % 3 == 0});
        }
        std::size_t contacts = 0;
        for (int tick = 0; tick < 120; ++tick) {
            game.run(1);
            contacts += game.physics().contacts().size();
            if (restoring) Snapshot::take(game.world).value().restore(game.world);
        }
        return std::pair(game.world.state_hash(), contacts);
    };
    const auto expected = play(1, false);
    EXPECT_EQ(play(3, false), expected);
    EXPECT_EQ(play(2, true), expected);
}

TEST(SizesAndSpeeds, ARealEdgeStillStopsOrThrowsWhatMeetsIt) {
    for (int seed = 0; seed < trials(12); ++seed) {
        Trial trial(seed);
        trial.build({Shape::box({4, 1, 9}).at({0, 0.5F, 0}), Shape::box({4, 1.05F, 9}).at({4, 0.525F, 0})});
        const Body moving{.velocity = trial.heading(0, 3), .locked_rotation = true};
        const Entity crate = trial.world.spawn(Transform{trial.facing * Vec3{1, 1.05F, 2}, trial.facing},
                                               Collider{Shape::box(Vec3{0.1F}), 0}, moving);
        const Entity ball = trial.world.spawn(Transform::at(trial.facing * Vec3{1, 1.3F, -2}), Collider::sphere(0.3F),
                                              Body{.velocity = moving.velocity});
        trial.play(1);
        EXPECT_NEAR(trial.place_of(crate).x, 1.95, 0.02);
        EXPECT_NEAR(trial.place_of(ball).y, 1.35, 0.01);
    }
}

TEST(SizesAndSpeeds, ASensorReportsWhatCrossesItOnceHoweverFast) {
    for (int seed = 0; seed < trials(60); ++seed) {
        Trial trial(seed);
        const Vec3 velocity = trial.heading(0, trial.random.between(20, 200));
        const Transform start = Transform::at(trial.facing * Vec3{-trial.random.between(2, 6), 5, 0});
        const Transform middle{{0, 5, 0}, trial.facing};
        const Shape gate = Shape::box({trial.random.between(0.02F, 0.4F), 6, 6}), shot = Shape::sphere(0.05F);
        const Body flying{.velocity = velocity, .gravity_scale = 0, .continuous = seed % 2 == 0};
        const int way = seed % 5;
        if (way < 3) trial.world.spawn(middle, Collider{.shape = gate, .sensor = true});
        if (way == 0) trial.world.spawn(start, Collider{shot}, flying);
        if (way == 1) trial.world.spawn(start, Collider{shot}, Body{Motion::kinematic, 1, velocity});
        if (way == 2) trial.world.spawn(start, Character{.gravity_scale = 0, .walk = velocity});
        if (way >= 3) trial.world.spawn(start, Collider{.shape = shot, .sensor = true}, flying);
        if (way == 3) trial.world.spawn(middle, Collider{gate}, Body{.gravity_scale = 0, .asleep = true});
        if (way == 4) trial.world.spawn(Transform::at({0, 4, 0}), Character{.gravity_scale = 0});
        std::string signs;
        for (int left = trial.ticks_in(0.5F); left > 0; --left) {
            trial.tick();
            for (const Contact& contact : trial.physics().contacts()) signs += contact.began ? '+' : '-';
        }
        EXPECT_EQ(signs, "+-") << "way " << way;
    }
}

TEST(SizesAndSpeeds, AFastSensorReportsAFastBodyOnlyIfTheyMeet) {
    for (int seed = 0; seed < trials(72); ++seed) {
        Trial trial(seed);
        const Vec3 meeting{0, 5, 0};
        const float seconds = trial.random.between(0.1F, 0.2F);
        const Vec3 velocity = trial.heading(0, trial.random.between(20, 200));
        const float angle = trial.random.between(20, 340), speed = trial.random.between(2, 200);
        // The late one crosses the sensor's path 1.5 m behind it.
        const bool late = seed % 4 == 3;
        const Vec3 start = meeting - velocity * seconds + (late ? 1.5F * glm::normalize(velocity) : Vec3{0});
        const Vec3 other_velocity = late ? trial.heading(90, glm::length(velocity)) : trial.heading(angle, speed);
        const Vec3 other_start = meeting - other_velocity * seconds;
        const auto flying = [&](Vec3 at_velocity) {
            const Motion motion = trial.random.chance(0.5F) ? Motion::dynamic : Motion::kinematic;
            return Body{.motion = motion, .velocity = at_velocity, .gravity_scale = 0, .damping = 0};
        };
        const Shape shot = Shape::sphere(trial.random.between(0.02F, 0.3F));
        trial.world.spawn(Transform::at(start), Collider{.shape = shot, .sensor = true}, flying(velocity));
        if (seed % 5 == 0) {
            trial.world.spawn(Transform::at(other_start - Vec3{0, 1, 0}),
                              Character{.gravity_scale = 0, .walk = other_velocity});
        } else {
            trial.world.spawn(Transform::at(other_start), Collider::box(Vec3{0.1F}), flying(other_velocity));
        }
        std::string signs;
        for (int left = trial.ticks_in(0.5F); left > 0; --left) {
            trial.tick();
            for (const Contact& contact : trial.physics().contacts()) signs += contact.began ? '+' : '-';
        }
        EXPECT_EQ(signs, late ? "" : "+-");
    }
}

TEST(SizesAndSpeeds, ASensorNeverReportsWhatFliesBehindItAtItsSpeed) {
    PhysicsWorld game;
    const Body flying{.velocity = {120, 0, 0}, .gravity_scale = 0, .damping = 0};
    game.world.spawn(Transform::at({1, 5, 0}), Collider{.shape = Shape::sphere(0.1F), .sensor = true}, flying);
    game.world.spawn(Transform::at({0, 5, 0}), Collider::sphere(0.1F), flying);
    for (int tick = 0; tick < 5; ++tick) {
        game.run(1);
        EXPECT_TRUE(game.physics().contacts().empty());
    }
}

TEST(SizesAndSpeeds, AStruckBallRollsOnAtFiveSeventhsOfItsSpeed) {
    for (const auto& [radius, mass] : {std::pair(0.008F, 0.005F), {0.0213F, 0.046F}, {0.11F, 7.0F}, {1.5F, 9000.0F}}) {
        PhysicsWorld game;
        const Entity ball =
            game.world.spawn(Transform::at({0, radius, 0}), Collider::sphere(radius),
                             Body{.mass = mass, .velocity = {4, 0, 0}, .damping = 0, .angular_damping = 0});
        game.run(90);
        EXPECT_NEAR(game.body(ball).velocity.x, 4 * 5.0 / 7, 0.03) << radius;
    }
}

TEST(SizesAndSpeeds, SmallThingsComeToRestOnTopOfAThinFloor) {
    for (int seed = 0; seed < trials(48); ++seed) {
        Trial trial(seed);
        trial.build({Shape::box({40, 0.02F, 40}).at({0, 0.99F, 0}), Shape::box({1, 1, 1}).at({30, 0, 0})});
        const Shape shapes[] = {disc(0.012F, 0.003F), Shape::box({0.024F, 0.003F, 0.024F}), Shape::box(Vec3{0.016F}),
                                Shape::box({0.085F, 0.001F, 0.054F}), Shape::box({0.3F, 0.02F, 0.2F})};
        const Shape& shape = shapes[seed % 5];
        const Quat turn = glm::angleAxis(trial.random.between(0, 3), trial.random.direction());
        const Entity thing = trial.world.spawn(Transform{{0, 1 + trial.random.between(0.3F, 3), 0}, turn},
                                               Collider{shape}, Body{.mass = 0.005F});
        for (int left = trial.ticks_in(6); left > 0 && !trial.body(thing).asleep; --left) trial.tick();
        EXPECT_GT(trial.position(thing).y, 0.999F) << seed % 5;
        EXPECT_TRUE(trial.body(thing).asleep) << seed % 5;
    }
}

TEST(SizesAndSpeeds, ACardThatLandsOnTheEdgeOfATriangleLiesDownAndSleeps) {
    for (int seed = 0; seed < trials(96); ++seed) {
        Trial trial(3 * seed + 2);
        trial.build({Shape::box({40, 0.02F, 40}).at({0, 0.99F, 0})});
        const Quat turn = glm::angleAxis(trial.random.between(0, 3), trial.random.direction());
        const Entity card = trial.world.spawn(Transform{{0, 1 + trial.random.between(0.3F, 3), 0}, turn},
                                              Collider::box({0.085F, 0.001F, 0.054F}), Body{.mass = 0.005F});
        for (int left = trial.ticks_in(6); left > 0 && !trial.body(card).asleep; --left) trial.tick();
        EXPECT_NEAR(trial.position(card).y, 1, 0.001);
        EXPECT_TRUE(trial.body(card).asleep);
    }
}

TEST(SizesAndSpeeds, SlowThingsKeepGoingAndBounce) {
    PhysicsWorld game;
    const Body weightless{.gravity_scale = 0, .damping = 0, .angular_damping = 0};
    const Entity drifting = game.box({0, 5, 0}, weightless), turning = game.box({0, 5, 5}, weightless);
    game.world.get<Body>(drifting).velocity.x = 0.01F;
    game.world.get<Body>(turning).angular_velocity.y = 0.02F;
    const Collider ivory{Shape::sphere(0.03F), 0, 1};
    const Entity cue = game.world.spawn(Transform::at({0, 5, 9}), ivory, weightless);
    const Entity struck = game.world.spawn(Transform::at({0.2F, 5, 9}), ivory, weightless);
    game.world.get<Body>(cue).velocity.x = 0.2F;
    const Entity dropped =
        game.world.spawn(Transform::at({9, 1, 0}), Collider{Shape::sphere(0.1F), 0.5F, 0.7F}, Body{});
    game.run(360);
    EXPECT_NEAR(game.position(drifting).x, 0.06, 0.001);
    EXPECT_NEAR(game.body(turning).angular_velocity.y, 0.02, 1e-4);
    EXPECT_NEAR(game.body(cue).velocity.x, 0, 0.01);
    EXPECT_NEAR(game.body(struck).velocity.x, 0.2, 0.01);
    EXPECT_TRUE(game.body(dropped).asleep);
}

TEST(SizesAndSpeeds, StacksOfDiceAndOfLorriesStandAndFallAsleep) {
    for (const float size : {0.03F, 1.0F, 4.0F}) {
        PhysicsWorld game;
        Entity top;
        for (int i = 0; i < 5; ++i) {
            top = game.world.spawn(Transform::at(size * Vec3{0.03 * (i % 2), 0.5 + 1.01 * i, 0}),
                                   Collider::box(Vec3{size}), Body{.mass = 500 * size * size * size});
        }
        game.run(300);
        EXPECT_THAT(game.position(top), is_near({0, 4.5F * size, 0}, 0.01F + size / 50)) << size;
        EXPECT_TRUE(game.body(top).asleep) << size;
    }
}

TEST(SizesAndSpeeds, ABulletKeepsItsSpeedAndOneThatIsCappedIsNamed) {
    PhysicsWorld game;
    const Entity bullet = game.box({0, 9, 0}, {.velocity = {900, 0, 0}, .damping = 0});
    const Entity thrown = game.box({0, 9, 5}, {.velocity = {5000, 0, 0}}), kicked = game.box({0, 9, 9});
    game.physics().add_impulse(kicked, {5000, 0, 0});
    game.run(3);
    EXPECT_EQ(game.body(bullet).velocity.x, 900);
    EXPECT_THAT(game.log,
                ElementsAre(AllOf(HasSubstr(to_string(thrown)), HasSubstr("2000 m/s")), HasSubstr(to_string(kicked))));
}

}  // namespace
}  // namespace tactus::tests
