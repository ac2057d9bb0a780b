#include "physics_world.hpp"
#include "support/allocations.hpp"

namespace tactus::tests {
namespace {

TEST(SteadyPhysics, BouncesWalksAndCastsWithoutAllocating) {
    if (!allocations_are_counted) GTEST_SKIP() << "a sanitizer has the allocator";
    PhysicsWorld game;
    World& world = game.world;
    const Collider ball{.shape = Shape::sphere(0.5F), .restitution = 1};
    for (int i = 0; i < 20; ++i) world.spawn(Transform::at({2 * i, 1, 0}), ball, Body{.damping = 0});
    world.spawn(Transform::at({0, 1, 9}), Debris{.shape = ball.shape, .restitution = 1});
    const Entity pendulum = game.box({3, 9, 0});
    world.spawn(Joint::distance(pendulum, {}, 3, 3, {0, 9, 0}));
    const Entity hero = world.spawn(Transform::at({0, 0, 5}), Character{.walk = {1, 0, 0}});
    world.spawn(Parent{hero}, Collider{.sensor = true});
    std::size_t contacts = 0, found = 0;
    game.each_tick = [&] {
        game.physics().add_force(pendulum, {1, 0, 0});
        game.physics().overlap(Shape::sphere(9), {0, 0, 0}, [&](Entity) { ++found; });
        found += game.physics().cast_shape(ball.shape, {0, 5, 0}, {0, -1, 0}).has_value();
        contacts += game.physics().contacts().size();
    };
    const auto allocations_in = [&](int ticks) {
        const std::size_t before = allocations_here();
        for (int tick = 0; tick < ticks; ++tick) {
            game.frame();
            world.dispatch_events();
        }
        return allocations_here() - before;
    };
    EXPECT_GT(allocations_in(200), 0U);
    contacts = found = 0;
    EXPECT_EQ(allocations_in(200), 0U);
    EXPECT_GT(contacts, 100U);
    EXPECT_GT(found, 1000U);
}

}  // namespace
}  // namespace tactus::tests
