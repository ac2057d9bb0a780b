#include <cmath>

#include <tactus/assets/assets.hpp>
#include <tactus/assets/shapes.hpp>
#include <tactus/ecs/snapshot.hpp>
#include <tactus/scene/debug_lines.hpp>

#include "physics_world.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct Bodies : testing::Test, PhysicsWorld {};

TEST_F(Bodies, FallRestAndThenWriteNothing) {
    const Entity crate = box({0, 5, 0});
    run(30);
    EXPECT_NEAR(position(crate).y, 5 - 9.81 / 8, 0.05);
    EXPECT_NEAR(body(crate).velocity.y, -9.81 / 2, 0.1);
    run(120);
    EXPECT_THAT(position(crate), is_near({0, 0.5F, 0}));
    EXPECT_TRUE(body(crate).asleep);

    Watcher transforms = world.watch<Transform>();
    transforms.skip();
    run(5);
    transforms.drain([](const PageView&, const RowMask&) { FAIL() << "a sleeping body was written to"; });
    EXPECT_THAT(log, testing::IsEmpty());
}

TEST_F(Bodies, EveryKindOfShapeRestsAtItsOwnHeight) {
    services.provide<Assets>(services.get<Workers>(), services.get<Log>(), AssetSettings{.watch = false});
    const std::tuple<Shape, float, float> cases[] = {
        {Shape::box({1, 2, 1}), 0.5F, 0.5F},
        {Shape::sphere(0.4F), 2, 0.8F},
        {Shape::capsule(0.5F, 3), 1, 1.5F},
        {Shape::convex({{-1, -0.7F, -1}, {1, -0.7F, -1}, {0, -0.7F, 1}, {0, 1, 0}}), 1, 0.7F},
        {Shape::compound({Shape::box({3, 1, 1}).at({0, -1, 0}), Shape::sphere(0.5F)}), 2, 3},
        {Shape::convex_of(shapes::cylinder), 3, 1.5F},
        {Shape::mesh_of(), 2, 1},
        {Shape::convex_of(shapes::plane), 1, 0},
    };
    std::vector<Entity> entities;
    for (const auto& [shape, scale, height] : cases) {
        const Transform at{.position = {10 * entities.size(), 3.5F, 0}, .scale = Vec3{scale}};
        entities.push_back(world.spawn(at, Body{.locked_rotation = true}, Collider{shape}, OwnModel{shapes::cube}));
    }
    run(120);
    for (std::size_t i = 0; i < entities.size(); ++i)
        EXPECT_NEAR(position(entities[i]).y, std::get<2>(cases[i]), 0.02) << i;
    EXPECT_THAT(log, testing::IsEmpty());
}

TEST_F(Bodies, AMeshFromAModelIsThereByTheFirstTickAndKeepsItsHole) {
    services.provide<Assets>(services.get<Workers>(), services.get<Log>(), AssetSettings{.watch = false});
    const Entity ring =
        world.spawn(Transform{.position = {0, 3, 0}, .scale = Vec3{8}}, Collider::mesh_of(shapes::torus));
    EXPECT_EQ(physics().cast_ray({3, 9, 0}, {0, -1, 0})->entity, ring);
    const Entity crate = box({0, 6, 0});
    run(120);
    EXPECT_NEAR(position(crate).y, 0.5, 0.02);
}

TEST_F(Bodies, ShapesFollowTheColliderThroughManyChanges) {
    const Entity hill = world.spawn(Collider{});
    for (int i = 1; i <= 1500; ++i) {
        const float top = static_cast<float>(i) / 100;
        const Shape shape = Shape::convex({{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, top, 0}});
        if (i % 2 == 0) {
            world.add(hill, Collider{shape});
        } else {
            world.get<Collider>(hill).shape = shape;
            run(1);
        }
        ASSERT_NEAR(physics().cast_ray({0, 20, 0}, {0, -1, 0})->point.y, top, 1e-3);
    }
}

TEST_F(Bodies, ForcesAndImpulsesRespectMass) {
    physics().set_gravity({0, 0, 0});
    const Entity kicked = box({0, 5, 0}, {.mass = 4, .damping = 0}), pushed = box({0, 5, 5}, {.mass = 2, .damping = 0});
    const Entity spun = box({0, 5, 10}, {.angular_damping = 0});
    physics().add_impulse(kicked, {8, 0, 0});
    physics().add_impulse(spun, {1, 0, 0}, Vec3{0, 5.5F, 10});
    each_tick = [&] { physics().add_force(pushed, {6, 0, 0}); };
    run(60);
    EXPECT_THAT(body(kicked).velocity, is_near({2, 0, 0}));
    EXPECT_THAT(body(pushed).velocity, is_near({3, 0, 0}));
    EXPECT_THAT(body(spun).angular_velocity, is_near({0, 0, -3}));
}

TEST_F(Bodies, TorquesAndAngularImpulsesRespectInertia) {
    physics().set_gravity({0, 0, 0});
    // A unit cube's moment of inertia is a sixth of its mass.
    const Body heavy{.mass = 6, .angular_damping = 0};
    const Entity flicked = box({0, 5, 0}, heavy), wound = box({0, 5, 5}, heavy);
    physics().add_angular_impulse(flicked, {0, 2, 0});
    each_tick = [&] { physics().add_torque(wound, {3, 0, 0}); };
    run(60);
    EXPECT_THAT(body(flicked).angular_velocity, is_near({0, 2, 0}));
    EXPECT_THAT(body(wound).angular_velocity, is_near({3, 0, 0}));
}

TEST_F(Bodies, AForceFromFramesIsTheSameAtAnyRateAndDoesNotPileUpInAPause) {
    physics().set_gravity({0, 0, 0});
    const Entity crate = box({0, 5, 0}, {.damping = 0});
    schedule.add("thrust", [&](Physics& pushes) { pushes.add_force(crate, {1, 0, 0}); });
    for (int i = 0; i < 250; ++i) frame(std::chrono::milliseconds(4));
    time.set_speed(0);
    run(100);
    time.set_speed(1);
    for (int i = 0; i < 20; ++i) frame(std::chrono::milliseconds(50));
    EXPECT_THAT(body(crate).velocity, is_near({2, 0, 0}));
}

TEST_F(Bodies, FrictionRestitutionAndLayersCount) {
    const Entity rough = box({0, 0.5F, 0}, {.velocity = {4, 0, 0}});
    const Entity icy = world.spawn(Transform::at({0, 0.5F, 3}), Body{.velocity = {4, 0, 0}}, Collider{.friction = 0});
    const Entity ball = world.spawn(Transform::at({0, 3, 6}), Body{}, Collider{Shape::sphere(0.5F), 0.5F, 0.9F});
    const Entity ghost = world.spawn(Transform::at({0, 1, 9}), Body{}, Collider{.layers = {.hits = ~1U}});
    run(80);
    EXPECT_NEAR(position(rough).x, 16 / (2 * 0.5 * 9.81), 0.1);
    EXPECT_GT(position(icy).x, 5);
    EXPECT_GT(position(ball).y, 2);
    EXPECT_LT(position(ghost).y, -3);
}

TEST_F(Bodies, AContinuousOneCannotPassAThinWall) {
    wall({10, 5, 0}, {0.05F, 10, 10});
    const auto fire = [&](float z, bool continuous) {
        return world.spawn(Transform::at({0.7F, 5, z}), Collider::sphere(0.3F),
                           Body{.velocity = {300, 0, 0}, .continuous = continuous});
    };
    const Entity swept = fire(0, true), plain = fire(2, false);
    run(5);
    EXPECT_LT(position(swept).x, 10);
    EXPECT_GT(position(plain).x, 10);
}

TEST_F(Bodies, SleepersWakeWhenTheirSupportGoesOrTheyAreWrittenTo) {
    const Entity shelf = wall({0, 2, 0}, {3, 1, 3}), moved_shelf = wall({6, 2, 0}, {3, 1, 3}),
                 lower = box({12, 0.5F, 0});
    const Entity crates[] = {box({0, 3, 0}), box({6, 3, 0}), box({12, 1.5F, 0})};
    const Entity thrown = box({18, 0.5F, 0}), grown = box({24, 0.5F, 0});
    run(60);
    ASSERT_TRUE(body(crates[2]).asleep && body(thrown).asleep);
    world.despawn(shelf);
    world.get<Transform>(moved_shelf).position.z = 20;
    world.remove<Body>(lower);
    world.remove<Collider>(lower);
    world.get<Body>(thrown).velocity.x = 5;
    world.get<Transform>(grown).scale = Vec3{2};
    run(90);
    for (const Entity crate : crates) EXPECT_NEAR(position(crate).y, 0.5, 0.02);
    EXPECT_GT(position(thrown).x, 20);
    EXPECT_NEAR(position(grown).y, 1, 0.02);
}

TEST_F(Bodies, KinematicOnesCarryWhatStandsOnThemUnlessTeleported) {
    const Collider slab = Collider::box({4, 1, 4});
    const Entity steered = world.spawn(Transform::at({0, 2, 0}), slab, Body{Motion::kinematic});
    const Entity creeping = world.spawn(Transform::at({0, 2, 9}), slab, Body{Motion::kinematic, 1, {0.01F, 0, 0}});
    const Entity crate = box({0, 3, 0});
    each_tick = [&] { world.get<Transform>(steered).position.x += 1.0F / 60; };
    run(120);
    EXPECT_NEAR(position(crate).x, 2, 0.15);
    EXPECT_NEAR(position(creeping).x, 0.02, 1e-4);
    each_tick = [] {};
    run(60);
    EXPECT_NEAR(physics().cast_ray({-9, 2, 0}, {1, 0, 0})->point.x, 0, 1e-3);
    const Vec3 rested = position(crate);
    each_tick = [&] { teleport(world, steered, Transform::at({50, 2, 0})); };
    run(60);
    EXPECT_THAT(position(crate), is_near({rested.x, 0.5F, rested.z}));
}

TEST_F(Bodies, ASpawnedOrTeleportedOneIsNeverDrawnInBetween) {
    Entity crate, label;
    each_tick = [&] {
        if (time.tick == 2) crate = box({50, 9, 0});
        if (time.tick == 2) label = world.spawn(Parent{crate});
        if (time.tick == 6) teleport(world, crate, Transform::at({-50, 9, 0}));
    };
    while (time.tick < 10) {
        frame(std::chrono::milliseconds(3));
        if (!crate) continue;
        for (const Entity entity : {crate, label})
            EXPECT_EQ(world.get<const Pose>(entity).position().x, time.tick > 6 ? -50 : 50);
    }
}

TEST_F(Bodies, ChildrenFollowTheirParentsAndDoNotCollideWithThem) {
    const Entity level = world.spawn(Simulated{}, Transform{{20, 0, 0}, glm::angleAxis(1.0F, Vec3{0, 1, 0}), Vec3{2}});
    const Entity pillar = world.spawn(Parent{level}, Transform::at({0, 0.5F, 0}), Collider{});
    const Entity crate = world.spawn(Parent{level}, Transform::at({0, 3, 0}), Body{});
    const Entity cart = box({0, 2, 0});
    const Entity bumper = world.spawn(Parent{cart}, Transform::at({0.5F, 0.2F, 0}), Collider{});
    run(120);
    EXPECT_THAT(world_transform(world, crate).position(), is_near({20, 3, 0}));
    EXPECT_TRUE(body(crate).asleep);
    EXPECT_THAT(position(cart), is_near({0, 0.5F, 0}));
    EXPECT_EQ(physics().cast_ray({5, 0.7F, 0}, {-1, 0, 0})->entity, bumper);
    world.get<Transform>(level).position.x = 40;
    run(1);
    EXPECT_EQ(physics().cast_ray({40, 1, 9}, {0, 0, -1})->entity, pillar);
}

TEST_F(Bodies, OnesWhoseParentGrowsFromNothingWaitAndThenFall) {
    const Entity group = world.spawn(Simulated{}, Transform{.position = {0, 1, 0}, .scale = Vec3{0}});
    const Entity crate = world.spawn(Parent{group}, Transform::at({2, 1, 0}), Body{});
    const Entity hero = world.spawn(Parent{group}, Transform::at({-2, 1, 0}), Character{});
    run(30);
    for (int tick = 1; tick <= 60; ++tick) {
        world.get<Transform>(group).scale = Vec3{std::pow(static_cast<float>(tick) / 60, 3.0F)};
        run(1);
    }
    run(90);
    EXPECT_THAT(world_transform(world, crate).position(), is_near({2, 0.5F, 0}));
    EXPECT_THAT(world_transform(world, hero).position(), is_near({-2, 0, 0}));
    EXPECT_THAT(log, testing::IsEmpty());
}

TEST_F(Bodies, ANewColliderTakesAReplacedModelAndAnOldOneKeepsItsShapeThroughARestore) {
    auto& assets =
        services.provide<Assets>(services.get<Workers>(), services.get<Log>(), AssetSettings{.watch = false});
    const auto add_hill = [&](float height) {
        ModelData hill = assets.wait(assets.model(shapes::cube));
        for (Vertex& vertex : hill.primitives[0].vertices) vertex.position.y *= 2 * height;
        assets.add("hill", std::move(hill));
    };
    const auto height_at = [&](float x) { return physics().cast_ray({x, 20, 0}, {0, -1, 0})->point.y; };
    for (int i = 1; i <= 3; ++i) {
        add_hill(static_cast<float>(i));
        world.spawn(Transform::at({2 * i, 0, 0}), Collider::mesh_of("hill"));
        world.spawn(Transform::at({-2 * i, 0, 0}), Collider::convex_of(), OwnModel{"hill"});
        run(1);
    }
    Snapshot::take(world).value().restore(world);
    run(1);
    for (const float height : {1.0F, 2.0F, 3.0F}) {
        EXPECT_NEAR(height_at(2 * height), height, 1e-3);
        EXPECT_NEAR(height_at(-2 * height), height, 1e-3);
    }
}

TEST_F(Bodies, CastsBetweenManySpawnsSeeEachAndChangeNothing) {
    const auto play = [](bool casting) {
        PhysicsWorld game;
        const Entity crate = game.box({0, 0.5F, -5}, {.velocity = {5, 0, 0}});
        game.run(5);
        for (int i = 0; i < 1000; ++i) {
            const Vec3 at{i % 30 * 2, 0.5F, i / 30 * 2};
            const Entity pillar = game.wall(at, Vec3{1});
            EXPECT_TRUE(!casting || game.physics().cast_ray(at + Vec3{0, 5, 0}, {0, -1, 0})->entity == pillar);
        }
        game.run(1);
        EXPECT_THAT(game.physics().contacts(), testing::IsEmpty());
        game.run(10);
        return game.position(crate);
    };
    EXPECT_EQ(play(true), play(false));
}

TEST_F(Bodies, WhatCanHaveNoEffectIsNamed) {
    const Entity crate = box({0, 3, 0}), marker = world.spawn(Simulated{}, Transform{}),
                 door = wall({9, 1, 0}, Vec3{1});
    const Entity loose = world.spawn(Joint::fixed(crate, marker)), stuck = world.spawn(Joint::fixed(door));
    const Entity hero = world.spawn(Transform::at({5, 0, 0}), Character{}, Body{});
    run(3);
    EXPECT_THAT(log, testing::UnorderedElementsAre(AllOf(HasSubstr(to_string(loose)), HasSubstr(to_string(marker))),
                                                   AllOf(HasSubstr(to_string(stuck)), HasSubstr("Joint")),
                                                   AllOf(HasSubstr(to_string(hero)), HasSubstr("Character"))));
}

TEST_F(Bodies, OneThatBecomesNaNIsNamedOnceAndTheRestCarryOn) {
    const Entity fast = box({0, 3, 0}), lost = box({3, 3, 0}), kicked = box({6, 3, 0}), fine = box({9, 3, 0});
    run(2);
    each_tick = [&] {
        world.get<Body>(fast).velocity.x = NAN;
        world.get<Transform>(lost).position.y = NAN;
        physics().add_impulse(kicked, {INFINITY, 0, 0});
    };
    run(100);
    EXPECT_THAT(log, testing::UnorderedElementsAre(HasSubstr(to_string(fast)), HasSubstr(to_string(lost)),
                                                   HasSubstr(to_string(kicked))));
    each_tick = [] {};
    world.get<Transform>(lost).position.y = 2;
    run(100);
    for (const Entity crate : {fast, lost, kicked, fine}) EXPECT_NEAR(position(crate).y, 0.5, 0.02);
}

TEST_F(Bodies, BadValuesAreRefusedOrNamed) {
    EXPECT_THAT(refusal([&] { box({0, 0, 0}, {.mass = 0}); }), AllOf(HasSubstr("Body"), HasSubstr("mass")));
    EXPECT_THAT(refusal([&] { world.spawn(Collider{Shape::mesh({{0, 0, 0}}, {0, 0, 7})}); }), HasSubstr("index"));
    const Entity bare = world.spawn(Collider::convex_of());
    const Entity line = world.spawn(Transform::at({0, 2, 0}), Body{}, Collider{Shape::convex({{0, 0, 0}, {1, 0, 0}})});
    run(60);
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr(to_string(bare)), HasSubstr("no Model")), HasSubstr(to_string(line))));
    EXPECT_NEAR(position(line).y, 0, 0.02);
}

TEST_F(Bodies, DebugDrawingOutlinesThem) {
    world.despawn(floor);
    wall({5, 0, 0}, {2, 4, 6});
    world.spawn(Transform::at({-5, 0, 0}), Collider::sphere(1));
    world.spawn(Collider{Shape::convex({{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0, 9, 0}})});
    Bounds drawn;
    schedule
        .add("look",
             [&](const DebugLines& debug) {
                 for (const DebugLines::Line& line : debug.lines) drawn.include(line.from);
                 for (const DebugLines::Line& line : debug.lines) drawn.include(line.to);
             })
        .in(phases::output);
    run(1);
    EXPECT_TRUE(drawn.empty());
    physics().debug_draw = true;
    run(1);
    EXPECT_THAT(drawn.min, is_near({-6, -2, -3}));
    EXPECT_THAT(drawn.max, is_near({6, 9, 3}));
}

TEST(PhysicsBuffers, AFullOneNamesTheSettingToRaise) {
    PhysicsWorld small(1, {.max_bodies = 40, .max_contacts = 8});
    std::array<Entity, 40> crates;
    for (int i = 0; i < 40; ++i) crates[i] = small.box({2 * i, 0.5F, 0});
    small.run(3);
    EXPECT_THAT(small.log,
                ElementsAre(HasSubstr("PhysicsSettings::max_bodies"), HasSubstr("PhysicsSettings::max_contacts")));
    EXPECT_NE(small.physics().cast_ray({78, 5, 0}, {0, -1, 0})->entity, crates.back());
    small.world.despawn(crates.front());
    small.run(2);
    EXPECT_EQ(small.physics().cast_ray({78, 5, 0}, {0, -1, 0})->entity, crates.back());
}

}  // namespace
}  // namespace tactus::tests
