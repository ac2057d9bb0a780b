// What a character promises, at seeded speeds, headings, tick rates and sizes.
#include "seeded.hpp"

namespace tactus::tests {
namespace {

struct Stroll : Trial {
    using Trial::Trial;

    void start(Vec3 at, Vec3 walk) {
        hero = world.spawn(Transform::at(facing * at), Character{.radius = radius, .step_height = step_height});
        play(0.5F);
        character().walk = walk;
    }
    Character& character() { return world.get<Character>(hero); }
    Vec3 place() const { return place_of(hero); }
    /// Over the ground, in one tick.
    float next_speed() {
        const Vec3 before = position(hero);
        tick();
        return glm::length((position(hero) - before) * Vec3{rate, 0, rate});
    }

    float speed = random.between(1.4F, 8), radius = random.between(0.2F, 0.6F), step_height = 0.35F;
    Entity hero;
};

/// It stands on the floor, and reaches along x from `from` for 30 m.
Shape slab(float from, float height) { return Shape::box({30, height, 60}).at({from + 15, height / 2, 0}); }

/// Its edge, at x = 43.3 and a height of 9.2, has a triangle of next to no area, with which level editors close cracks.
Shape ledge_with_sliver() {
    Shape mesh = mesh_of_boxes({Shape::box({6.6F, 21, 60}).at({40, -1.3F, 0})});
    for (const Vec3 corner : {Vec3{43.3F, 9.2F, -0.5F}, {43.3F, 9.2F, -2.9F}, {43.3F, 9.19998F, -29.3F}}) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.points.size()));
        mesh.points.push_back(corner);
    }
    return mesh;
}

TEST(Walking, StaysGroundedAndKeepsItsSpeedOnStairsBothWays) {
    for (int seed = 0; seed < trials(48); ++seed) {
        Stroll trial(seed);
        const bool usual = seed % 2 == 0;
        const float riser = usual ? 0.18F : trial.random.between(0.08F, 0.35F);
        const float tread = usual ? 0.28F : trial.random.between(0.22F, 0.6F);
        constexpr int count = 10;
        std::vector<Shape> steps;
        steps.reserve(count);
        for (float i = 0; steps.size() < count; ++i) steps.push_back(slab(i * tread, (i + 1) * riser));
        trial.build(steps);
        const Vec3 walk = trial.heading(trial.random.between(-60, 60), trial.speed);
        SCOPED_TRACE(text("{} by {} at {} m/s, radius {}", riser, tread, trial.speed, trial.radius));
        trial.start({-1, 0, 0}, walk);
        while (trial.place().x < count * tread + 1) {
            ASSERT_NEAR(trial.next_speed(), trial.speed, 0.02 * trial.speed) << "going up, at " << trial.place().x;
            ASSERT_TRUE(trial.character().grounded) << "going up, at " << trial.place().x;
        }
        EXPECT_NEAR(trial.place().y, count * riser, 0.003);
        trial.character().walk = -walk;
        while (trial.place().x > -1) {
            ASSERT_NEAR(trial.next_speed(), trial.speed, 0.02 * trial.speed) << "going down, at " << trial.place().x;
            ASSERT_TRUE(trial.character().grounded) << "going down, at " << trial.place().x;
        }
        EXPECT_NEAR(trial.place().y, 0, 0.003);
    }
}

TEST(Walking, KeepsItsSpeedAndHeadingOnSlopesBothWays) {
    for (int seed = 0; seed < trials(24); ++seed) {
        Stroll trial(seed);
        const float angle = glm::radians(seed % 4 == 0 ? 45.5F : trial.random.between(5, 45));
        if (seed % 5 == 0) trial.step_height = 0;
        const Quat tilt = glm::angleAxis(angle, Vec3{0, 0, 1});
        trial.build({Shape::box({20, 1, 60}).at(tilt * Vec3{9, -0.5F, 0}, tilt)});
        const Vec3 walk = trial.heading(trial.random.between(-60, 60), trial.speed);
        trial.start({-1, 0, 0}, walk);
        for (const float way : {1.0F, -1.0F}) {
            trial.character().walk = way * walk;
            while (way > 0 ? trial.place().x < 4 : trial.place().x > -1) {
                trial.tick();
                ASSERT_THAT(trial.character().velocity, is_near(way * walk, 0.02F * trial.speed)) << trial.place().x;
                ASSERT_TRUE(trial.character().grounded) << trial.place().x;
            }
            EXPECT_EQ(trial.place().y > 0.3F, way > 0);
        }
    }
}

TEST(Walking, ClimbsUpToItsStepHeightAndNoHigher) {
    for (int seed = 0; seed < trials(96); ++seed) {
        Stroll trial(seed);
        if (trial.random.chance(0.5F)) trial.step_height = trial.random.between(0.05F, 0.6F);
        if (trial.random.chance(0.3F)) trial.speed = trial.random.between(0.3F, 20);
        const bool climbable = trial.random.chance(0.5F);
        const float height = trial.step_height + (climbable ? 0 : 0.01F), angle = trial.random.between(-80, 80);
        SCOPED_TRACE(text("{} m at {} m/s and {} degrees, radius {}", height, trial.speed, angle, trial.radius));
        trial.build({slab(0, height)});
        trial.start({-trial.radius - 0.1F, 0, 0}, trial.heading(angle, trial.speed));
        const float seconds = (trial.radius + 0.3F) / (trial.speed * std::cos(glm::radians(angle)));
        for (int left = trial.ticks_in(seconds); left > 0; --left) {
            trial.tick();
            ASSERT_TRUE(trial.character().grounded);
            ASSERT_TRUE(climbable || trial.place().y < 0.003F) << trial.place().y;
        }
        EXPECT_NEAR(trial.place().y, climbable ? height : 0, 0.003);
        EXPECT_EQ(trial.place().x > 0, climbable);
    }
}

TEST(Walking, ClimbsNeitherASteepSlopeNorAWallWithATrim) {
    for (int seed = 0; seed < trials(24); ++seed) {
        Stroll trial(seed);
        const Quat tilt = glm::angleAxis(glm::radians(trial.random.between(48, 85)), Vec3{0, 0, 1});
        if (seed % 2 == 0) trial.build({Shape::box({20, 1, 60}).at(tilt * Vec3{9, -0.5F, 0}, tilt)});
        if (seed % 2 == 1) trial.build({slab(0, 0.2F), slab(0.02F, 0.45F)});
        trial.start({-1, 0, 0}, trial.heading(trial.random.between(-70, 70), trial.speed));
        for (int left = trial.ticks_in(2); left > 0; --left) {
            trial.tick();
            ASSERT_LT(trial.place().y, 0.01F);
            ASSERT_TRUE(trial.character().grounded);
        }
    }
}

TEST(Walking, CrossesBevelsAndThinBoardsButNoStepUnderALowCeiling) {
    for (int seed = 0; seed < trials(24); ++seed) {
        Stroll trial(seed);
        const Quat tilt = glm::angleAxis(glm::radians(60.0F), Vec3{0, 0, 1});
        const Shape bevel =
            Shape::box({0.2887F, 0.1F, 60}).at(Vec3{1.8557F, 0, 0} + tilt * Vec3{0.1443F, -0.05F, 0}, tilt);
        trial.build({Shape::box({0.02F, 0.3F, 60}).at({0, 0.15F, 0}), bevel, slab(2, 0.25F), slab(5, 0.5F),
                     Shape::box({30, 1, 60}).at({18.5F, 2.6F, 0})});
        trial.start({-1, 0, 0}, trial.heading(trial.random.between(-40, 40), trial.speed));
        for (int left = trial.ticks_in(10 / trial.speed); left > 0; --left) {
            trial.tick();
            ASSERT_TRUE(trial.character().grounded) << trial.place().x;
        }
        EXPECT_NEAR(trial.place().x, 4.7, 0.35);
        EXPECT_LT(trial.place().y, 0.305);
    }
}

TEST(Walking, SlidesAlongATiledWallAtAnEvenSpeed) {
    for (int seed = 0; seed < trials(12); ++seed) {
        Stroll trial(seed);
        std::vector<Shape> tiles;
        tiles.reserve(40);
        for (int i = 0; i < 40; ++i) tiles.push_back(Shape::box({1, 1, 1}).at({i / 2 - 1, 0.5 + i % 2, -0.5F}));
        trial.build(tiles);
        const float angle = trial.random.between(10, 70);
        trial.start({0, 0, trial.radius + 0.01F}, trial.heading(angle, trial.speed));
        for (int left = trial.ticks_in(2); left > 0; --left)
            ASSERT_NEAR(trial.next_speed(), trial.speed * std::cos(glm::radians(angle)), 0.02 * trial.speed);
    }
}

TEST(Walking, FallsOffACliffAndJumpsOutOfAWedge) {
    for (int seed = 0; seed < trials(12); ++seed) {
        Stroll trial(seed);
        trial.build({slab(0, 2)});
        trial.start({1, 2, 0}, trial.heading(180, trial.speed));
        while (trial.character().grounded) ASSERT_GT(trial.next_speed(), 1);
        EXPECT_GT(trial.place().y, 2 - trial.radius / 2);

        for (const float side : {-1.0F, 1.0F}) {
            const Quat tilt = glm::angleAxis(side * glm::radians(65.0F), Vec3{0, 0, 1});
            trial.build({Shape::box({8, 0.2F, 8}).at({-20, 5, 0}, tilt)});
        }
        trial.start({-19.8F, 8, 0}, Vec3{0});
        trial.play(1);
        for (int left = 10; left > 0; --left) {
            trial.tick();
            ASSERT_TRUE(trial.character().grounded);
        }
        EXPECT_GT(trial.place().y, 5);
    }
}

TEST(Walking, StaysGroundedIntoAndAlongASlopingGutter) {
    for (int seed = 0; seed < trials(24); ++seed) {
        Stroll trial(seed);
        trial.radius = 0.3F;
        // A ramp along x, and beside it a wall, with a deep slot between them that is too narrow to fall through.
        const Quat tilt = glm::angleAxis(glm::radians(trial.random.between(-15, 15)), Vec3{0, 0, 1});
        const float slot = trial.random.between(0.53F, 0.58F);
        trial.build({Shape::box({60, 1, 4}).at(Vec3{0, 10, 2} + tilt * Vec3{0, -0.5F, 0}, tilt),
                     Shape::box({60, 30, 1}).at({0, 10, -slot - 0.5F})});
        trial.start({0, 10.05F, 0.3F}, trial.heading(trial.random.between(15, 60), trial.speed));
        for (int left = trial.ticks_in(1.5F); left > 0; --left) {
            trial.tick();
            ASSERT_TRUE(trial.character().grounded) << trial.place().x;
        }
        EXPECT_LT(trial.place().z, -0.2F);
    }
}

TEST(Walking, KeepsItsHeadingOntoAStairFromTheSide) {
    for (int seed = 0; seed < trials(24); ++seed) {
        Stroll trial(seed);
        trial.radius = 0.3F;
        // The second step is too high to climb from the floor, and is met while on the edge of the first.
        trial.build({slab(0, 0.3F), Shape::box({30, 0.4F, 30}).at({15, 0.2F, -15})});
        const Vec3 walk = trial.heading(0, trial.speed);
        trial.start({-1, 0, trial.random.between(0.1F, 0.2F)}, walk);
        while (trial.place().x < 1) {
            const bool on_edge = trial.place().y > 0.01F;
            trial.tick();
            ASSERT_TRUE(trial.character().grounded);
            if (on_edge) {
                ASSERT_THAT(trial.character().velocity, is_near(walk, 0.02F * trial.speed)) << trial.place().x;
            }
        }
    }
}

TEST(Walking, IsNotShovedByALongThinTriangle) {
    for (int seed = 0; seed < trials(24); ++seed) {
        Stroll trial(seed);
        trial.facing = {1, 0, 0, 0};
        trial.world.spawn(Collider{ledge_with_sliver()});
        const Vec3 walk = trial.heading(90, trial.speed);
        trial.start({43.3F - trial.random.between(0, trial.radius), 9.2F, -1}, walk);
        while (trial.place().z > -25) {
            trial.tick();
            ASSERT_THAT(trial.character().velocity, is_near(walk, 0.02F * trial.speed)) << trial.place().z;
        }
    }
}

TEST(Walking, IsUnmovedByPebblesThatHitItOrLieInItsWay) {
    for (int seed = 0; seed < trials(24); ++seed) {
        Stroll trial(seed);
        const Collider pebble = Collider::sphere(trial.random.between(0.01F, 0.08F));
        const float mass = seed % 2 == 0 ? 0.003F : trial.random.between(0.003F, 0.5F);
        trial.start({0, 0, 0}, Vec3{0});
        const Vec3 velocity = trial.heading(0, 20);
        const Entity thrown =
            trial.world.spawn(Transform::at(Vec3{0, trial.random.between(0.3F, 1.5F), 0} - velocity / 15.0F), pebble,
                              Body{.mass = mass, .velocity = velocity, .continuous = trial.rate == 30});
        trial.play(0.5F);
        EXPECT_LT(glm::length(trial.position(trial.hero)), 0.01F);
        EXPECT_LT(glm::length(trial.body(thrown).velocity), 19);

        for (int i = 0; i < 20; ++i) {
            const Vec3 at{1 + 0.2 * i, 0.08F, trial.random.between(-0.2F, 0.2F)};
            trial.world.spawn(Transform::at(trial.facing * at), pebble, Body{.mass = mass});
        }
        trial.character().walk = trial.heading(0, trial.speed);
        while (trial.place().x < 6) {
            ASSERT_NEAR(trial.next_speed(), trial.speed, 0.02 * trial.speed);
            ASSERT_NEAR(trial.place().y, 0, 0.003);
        }
    }
}

TEST(Walking, IsShovedAlongByALorryButNotThroughAWall) {
    for (int seed = 0; seed < trials(24); ++seed) {
        Stroll trial(seed);
        trial.build({Shape::box({0.05F, 4, 20}).at({6, 2, 0}), Shape::box({1, 1, 1}).at({0, 0, 30})});
        trial.start({0, 0, 0}, seed % 2 == 0 ? Vec3{0} : trial.heading(180, 1));
        const float speed = trial.random.between(2, 15);
        const Entity lorry = trial.world.spawn(Transform{trial.facing * Vec3{-4, 1.5F, 0}, trial.facing},
                                               Collider{Shape::box({6, 3, 2.5F}), 0},
                                               Body{.mass = 9000, .velocity = trial.heading(0, speed), .damping = 0});
        trial.play(5 / speed);
        EXPECT_NEAR(glm::length(trial.body(lorry).velocity), speed, 0.03 * speed);
        EXPECT_GT(trial.place().x, 4);
        trial.play(4 / speed);
        EXPECT_LT(trial.place().x, 6 - trial.radius / 2);
        EXPECT_NEAR(trial.place().y, 0, 0.01);
    }
}

}  // namespace
}  // namespace tactus::tests
