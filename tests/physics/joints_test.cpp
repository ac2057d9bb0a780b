#include "physics_world.hpp"

namespace tactus::tests {
namespace {

struct Joints : testing::Test, PhysicsWorld {};

TEST_F(Joints, AFixedOneHoldsThroughRebuildingUntilABodyGoes) {
    const Entity post = wall({0, 5, 0}, {1, 1, 1}, glm::angleAxis(0.7F, glm::normalize(Vec3{1, 2, 3})));
    const Entity sign = box({0.8F, 5, 0});
    world.spawn(Joint::fixed(sign, post));
    run(30);
    world.get<Body>(sign).mass = 5;
    run(60);
    EXPECT_THAT(position(sign), is_near({0.8F, 5, 0}));
    EXPECT_NEAR(world.get<Transform>(sign).rotation.w, 1, 1e-3);
    world.despawn(post);
    run(90);
    EXPECT_NEAR(position(sign).y, 0.5, 0.02);
}

TEST_F(Joints, AHingeSwingsToItsLimitAndItsMotorTurnsItBack) {
    const Entity flap = box({2, 5, 0});
    Joint hinge = Joint::hinge(flap, {}, {-2, 0, 0}, {0, 0, 1});
    hinge.min = -0.5F;
    hinge.max = 0.25F;
    world.add(flap, hinge);
    run(120);
    EXPECT_THAT(position(flap), is_near({2 * std::cos(0.5F), 5 - 2 * std::sin(0.5F), 0}, 0.05F));
    world.get<Joint>(flap).motor_speed = 1;
    world.get<Joint>(flap).motor_strength = 60;
    run(20);
    EXPECT_THAT(body(flap).angular_velocity, is_near({0, 0, 1}));
    run(100);
    EXPECT_NEAR(position(flap).y, 5 + 2 * std::sin(0.25), 0.05);
}

TEST_F(Joints, ASliderKeepsToItsRailAndItsLimits) {
    const Entity drawer = box({0, 5, 0});
    Joint rail = Joint::slider(drawer, {}, {1, 1, 0});
    rail.min = -std::sqrt(2.0F);
    world.spawn(rail);
    run(120);
    EXPECT_THAT(position(drawer), is_near({-1, 4, 0}));
}

TEST_F(Joints, ARopeIsSlackThenTautAndLetsGoWhenRemoved) {
    const Entity weight = box({0, 8, 0});
    const Entity rope = world.spawn(Joint::distance(weight, {}, 0, 4, {0, 9, 0}));
    run(20);
    EXPECT_NEAR(body(weight).velocity.y, -9.81 / 3, 0.1);
    run(120);
    EXPECT_THAT(position(weight), is_near({0, 5, 0}));
    world.despawn(rope);
    run(90);
    EXPECT_NEAR(position(weight).y, 0.5, 0.02);
}

TEST_F(Joints, OneWaitsForItsBodiesAndBadOnesAreRefused) {
    const Entity late = world.spawn(Simulated{}, Transform::at({0, 5, 0}));
    world.spawn(Joint::fixed(late));
    run(2);
    world.add(late, Body{});
    run(30);
    EXPECT_THAT(position(late), is_near({0, 5, 0}));
    EXPECT_THAT(refusal([&] { world.spawn(Joint::slider(late, {}, {0, 0, 0})); }), testing::HasSubstr("axis"));
    EXPECT_THAT(refusal([&] { world.spawn(Joint::fixed(late, late)); }), testing::HasSubstr("another"));
}

}  // namespace
}  // namespace tactus::tests
