#include <tactus/core/smoothing.hpp>
#include <tactus/physics/follow_camera.hpp>

#include "physics_world.hpp"

namespace tactus::tests {
namespace {

struct Following : testing::Test, PhysicsWorld {};

TEST_F(Following, TheCameraComesInFrontOfAWallAtOnceAndBacksOutGently) {
    const Entity hero = world.spawn(Character{});
    const Entity camera = world.spawn(Camera{}, FollowCamera{.target = hero, .pitch = 0, .distance = 8});
    world.spawn(Transform::at({0, 1, 2}), Collider{.shape = Shape::box({4, 4, 1}), .sensor = true});
    run(2);
    EXPECT_THAT(position(camera), is_near({0, 1.5F, 8}, 0.05F));

    const Entity behind = wall({0, 2, 4.5F}, {6, 6, 1});
    run(1);
    EXPECT_THAT(position(camera), is_near({0, 1.5F, 3.7F}, 0.05F));
    world.despawn(behind);
    run(2);
    EXPECT_THAT(position(camera).z, testing::AllOf(testing::Gt(3.8F), testing::Lt(5.0F)));
    run(120);
    EXPECT_NEAR(position(camera).z, 8, 0.05F);
}

TEST_F(Following, TheCameraGlidesAfterItsTargetCutsOnATeleportAndOutlivesIt) {
    const Entity hero = world.spawn(Character{.walk = {6, 0, 0}});
    const Entity camera = world.spawn(FollowCamera{.target = hero, .yaw = glm::radians(90.0F), .pitch = 0});
    run(60);
    EXPECT_THAT(position(hero).x + 8 - position(camera).x, testing::AllOf(testing::Gt(0.2F), testing::Lt(1.0F)));
    world.get<Character>(hero).walk = Vec3{0};
    teleport(world, hero, Transform::at({0, 0, -50}));
    run(1);
    EXPECT_THAT(position(camera), is_near({8, 1.5F, -50}, 0.05F));
    world.despawn(hero);
    run(1);
    EXPECT_THAT(position(camera), is_near({8, 1.5F, -50}, 0.05F));
}

TEST(Smoothing, DampingIsTheSameAtAnyFrameRateAndApproachingLandsOnTheGoal) {
    float value = 8;
    for (int frame = 0; frame < 100; ++frame) value = damp(value, 0.0F, 0.5F, 0.01F);
    EXPECT_NEAR(value, 2, 1e-4F);
    EXPECT_FLOAT_EQ(damp(8.0F, 0.0F, 0.5F, 1), 2);
    EXPECT_THAT(approach(Vec3{0}, Vec3{3, 4, 0}, 2.5F), is_near({1.5F, 2, 0}));
    EXPECT_EQ(approach(1.0F, -0.3F, 2), -0.3F);
}

}  // namespace
}  // namespace tactus::tests
