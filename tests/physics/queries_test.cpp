#include <atomic>
#include <cmath>

#include "seeded.hpp"

namespace tactus::tests {
namespace {

struct Casts : testing::Test, PhysicsWorld {};

TEST_F(Casts, ARayAnswersAtOnceEvenBeforeTheFirstTick) {
    const Entity crate = box({0, 2, 0});
    const std::optional<Hit> hit = physics().cast_ray({0, 10, 0}, {0, -7, 0}, INFINITY);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->entity, crate);
    EXPECT_NEAR(hit->distance, 7.5, 1e-3);
    EXPECT_THAT(hit->point, is_near({0, 2.5F, 0}));
    EXPECT_THAT(hit->normal, is_near({0, 1, 0}));
    EXPECT_FALSE(physics().cast_ray({0, 10, 0}, {0, -1, 0}, 7));
    EXPECT_FALSE(physics().cast_ray({0, 10, 0}, {0, 0, 0}));
    EXPECT_EQ(physics().cast_ray({0, 2, 0}, {0, -1, 0})->entity, floor);
    world.despawn(crate);
    EXPECT_EQ(physics().cast_ray({0, 10, 0}, {0, -1, 0})->entity, floor);
}

TEST_F(Casts, TargetsChooseWhatCanBeHit) {
    const Entity zone = world.spawn(Transform::at({0, 6, 0}), Collider{.sensor = true});
    const Entity glass = world.spawn(Transform::at({0, 4, 0}), Collider{.layers = {.is = 2}});
    const auto first = [&](Targets targets) { return physics().cast_ray({0, 9, 0}, {0, -1, 0}, 99, targets)->entity; };
    EXPECT_EQ(first({}), glass);
    EXPECT_EQ(first({.sensors = true}), zone);
    EXPECT_EQ(first({.layers = 1}), floor);
    EXPECT_EQ(first({.except = glass}), floor);
}

TEST_F(Casts, AShapeHitsWhatARayMisses) {
    const Entity post = wall({5, 2, 0.8F}, {1, 4, 1});
    EXPECT_FALSE(physics().cast_ray({0, 2, 0}, {1, 0, 0}));
    const std::optional<Hit> hit = physics().cast_shape(Shape::sphere(0.5F), {0, 2, 0}, {1, 0, 0}, 20);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->entity, post);
    EXPECT_NEAR(hit->distance, 4.1, 0.03);
    EXPECT_THAT(hit->point, is_near({4.5F, 2, 0.3F}, 0.03F));
    EXPECT_THAT(hit->normal, is_near({-0.8F, 0, -0.6F}, 0.05F));
}

TEST_F(Casts, AnOverlapVisitsEachEntityOnceInOrder) {
    const Entity pair =
        world.spawn(Transform::at({0, 5, 0}), Collider{Shape::compound({Shape{}, Shape{}.at({1, 0, 0})})});
    const Entity crate = box({-2, 5, 0});
    box({2, 7, 2});
    std::vector<Entity> found;
    physics().overlap(Shape::sphere(2), {0, 5, 0}, [&](Entity entity) { found.push_back(entity); });
    EXPECT_THAT(found, testing::ElementsAre(pair, crate));
}

TEST(CastsBetweenSpawns, FindEveryColliderThatIsLeftInAWorldThatIsNearlyFull) {
    PhysicsWorld game(1, {.max_bodies = 1040, .max_body_pairs = 1024, .max_contacts = 1024});
    Random random(1);
    const auto spot = [](int index) { return Vec3{index % 50, 1, index / 50}; };
    const auto at = [&](int index) { return game.physics().cast_ray(spot(index) + Vec3{0, 1, 0}, {0, -1, 0})->entity; };
    const Entity flying = game.box({-9, 9, 0}, {.velocity = {3, 0, 0}, .damping = 0});
    std::vector<Entity> posts(2000, game.floor);
    for (int i = 0; i < 1036; ++i) {
        const int index = static_cast<int>(random.between(0, 1999));
        ASSERT_EQ(at(index), posts[index]);
        if (posts[index] != game.floor) game.world.despawn(posts[index]);
        posts[index] = game.wall(spot(index), Vec3{0.5F});
    }
    for (int index = 0; index < 2000; ++index) ASSERT_EQ(at(index), posts[index]);
    game.run(1);
    for (int index = 0; index < 2000; ++index) ASSERT_EQ(at(index), posts[index]);
    EXPECT_EQ(game.body(flying).velocity.x, 3);
}

TEST(ParallelCasts, ManyThreadsMayAskAtOnce) {
    PhysicsWorld game(2);
    for (int i = 0; i < 2000; ++i) game.world.spawn(Transform::at({i % 50, 1, i / 50}));
    game.run(1);
    std::atomic<int> hits = 0;
    const Physics& physics = game.physics();
    game.world.parallel_each([&](const Transform& at) {
        hits += at.position.y == 1 && physics.cast_ray(at.position, {0, -1, 0}).has_value();
    });
    EXPECT_EQ(hits, 2000);
}

}  // namespace
}  // namespace tactus::tests
