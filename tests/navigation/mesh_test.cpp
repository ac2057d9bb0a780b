#include <thread>

#include <gmock/gmock.h>

#include <tactus/scene/parent.hpp>

#include "support/misuse.hpp"
#include "support/nav_levels.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

Quat turn_of(int seed) { return exact::angle_axis(seed % 3 == 0 ? 0 : 0.83F * static_cast<float>(seed), {0, 1, 0}); }

/// Two rooms, at x below and above 0, turned and shifted by the seed. `between` fills the 4 m from one to the other.
bool leads_across(int seed, const NavSize& size, float rise, const std::vector<Shape>& between) {
    NavGame game;
    const Transform place{{1.37F * static_cast<float>(seed), 0.31F * static_cast<float>(seed), -5}, turn_of(seed)};
    std::vector<Shape> shapes{Shape::box({8, 1, 8}).at({-6, -0.5F, 0}), Shape::box({8, 1, 8}).at({6, rise - 0.5F, 0})};
    shapes.insert(shapes.end(), between.begin(), between.end());
    game.world.spawn(place, Collider{Shape::compound(shapes)});
    return game.mesh(size).path(place.affine().point({-6, 0, 0}), place.affine().point({6, rise, 0})).reaches_goal;
}

const Shape passage_floor = Shape::box({4, 1, 8}).at({0, -0.5F, 0});

TEST(NavMeshes, PassThroughDoorsThatTheAgentFitsAndNoOthers) {
    for (int seed = 0; seed < 9; ++seed) {
        const float radius = std::array{0.3F, 0.15F, 0.8F}[seed / 3];
        const auto door = [&](float width) {
            return std::vector{passage_floor, Shape::box({0.3F, 4, 5}).at({0, 2, 2.5F + width / 2}),
                               Shape::box({0.3F, 4, 5}).at({0, 2, -2.5F - width / 2})};
        };
        EXPECT_TRUE(leads_across(seed, {.radius = radius}, 0, door(3.1F * radius))) << seed;
        EXPECT_FALSE(leads_across(seed, {.radius = radius}, 0, door(1.95F * radius))) << seed;
    }
}

TEST(NavMeshes, ClimbStepsUpToTheAgentsOwn) {
    for (int seed = 0; seed < 6; ++seed) {
        EXPECT_TRUE(leads_across(seed, {}, 0.349F, {passage_floor})) << seed;
        EXPECT_FALSE(leads_across(seed, {}, 0.36F, {passage_floor})) << seed;
        EXPECT_TRUE(leads_across(seed, {.step_height = 0.6F}, 0.55F, {passage_floor})) << seed;
    }
}

TEST(NavMeshes, ClimbStairsAtAnySize) {
    std::vector<Shape> stairs;
    for (int step = 1; step <= 14; ++step) {
        const auto number = static_cast<float>(step);
        stairs.push_back(Shape::box({4.0F / 14, 1, 8}).at({-2 + (number - 0.5F) * 4 / 14, 0.2F * number - 0.5F, 0}));
    }
    for (int seed = 0; seed < 6; ++seed) {
        for (const float radius : {0.1F, 0.3F, 1.0F})
            EXPECT_TRUE(leads_across(seed, {.radius = radius, .height = 2.2F}, 2.8F, stairs)) << seed << " " << radius;
    }
}

TEST(NavMeshes, ClimbSlopesUpToTheAgentsOwn) {
    const auto climbs = [](int seed, float degrees, const NavSize& size) {
        const float rise = 4 * exact::tan(glm::radians(degrees));
        const Shape wedge =
            Shape::convex({{-2, 0, -4}, {-2, 0, 4}, {2, 0, -4}, {2, 0, 4}, {2, rise, -4}, {2, rise, 4}});
        return leads_across(seed, size, rise, {wedge});
    };
    for (int seed = 0; seed < 6; ++seed) {
        EXPECT_TRUE(climbs(seed, 45, {})) << seed;
        EXPECT_TRUE(climbs(seed, 30, {.step_height = 0})) << seed;
        EXPECT_FALSE(climbs(seed, 48, {})) << seed;
        EXPECT_FALSE(climbs(seed, 25, {.max_slope = glm::radians(20.0F)})) << seed;
    }
}

TEST(NavMeshes, KeepOutFromUnderLowCeilings) {
    const auto beam = [](float room) {
        return std::vector{passage_floor, Shape::box({0.05F, 3, 9}).at({0, room + 1.5F, 0})};
    };
    for (int seed = 0; seed < 6; ++seed) {
        EXPECT_TRUE(leads_across(seed, {}, 0, beam(1.82F))) << seed;
        EXPECT_FALSE(leads_across(seed, {}, 0, beam(1.78F))) << seed;
        EXPECT_TRUE(leads_across(seed, {.height = 1}, 0, beam(1.1F))) << seed;
    }
}

TEST(NavMeshes, HaveEachFloorOfABuildingAndNothingInsideSolids) {
    NavGame game;
    game.floor(30, 30);
    game.box({-8, 2.9F, 0}, {6, 0.2F, 6});
    game.box({0, 2, 0}, {5, 4, 5}, exact::angle_axis(0.1F, {1, 0, 0}));
    game.world.spawn(Transform::at({8, 1, 0}), Collider::sphere(3));
    game.world.spawn(Transform::at({0, 2, 9}), Collider::capsule(2, 8));
    const NavMesh mesh = game.mesh();
    EXPECT_EQ(mesh.nearest({-8, 0.8F, 0}), Vec3(-8, 0, 0));
    EXPECT_NEAR(mesh.nearest({-8, 2.8F, 0})->y, 3, 1e-4F);
    for (const Vec3 inside : {Vec3{0, 0, 0}, Vec3{8, 0, 0}, Vec3{0, 0, 9}})
        EXPECT_EQ(mesh.nearest(inside, 2), std::nullopt);
}

TEST(NavMeshes, FollowTheHeightOfAScaledAndMirroredTerrain) {
    const auto height = [](float x, float z) { return 0.8F * exact::sin(x / 2) * exact::cos(z / 3); };
    Shape terrain{Shape::Kind::mesh};
    for (std::uint32_t i = 0; i < 41 * 41; ++i) {
        const Vec2 at = Vec2{i % 41, i / 41} / 2.0F;
        terrain.points.emplace_back(at.x / 2, height(at.x, at.y), at.y);
        if (i % 41 < 40 && i / 41 < 40)
            terrain.indices.insert(terrain.indices.end(), {i, i + 41, i + 1, i + 1, i + 41, i + 42});
    }
    NavGame game;
    game.world.spawn(Transform{.scale = {-2, 1, 1}}, Collider{terrain});
    const NavMesh mesh = game.mesh();
    Random random(1);
    for (const Vec3 point : points_all_over(mesh, random, 300)) EXPECT_NEAR(point.y, height(-point.x, point.z), 0.06F);
    EXPECT_EQ(mesh.path({-1, 0, 1}, {-19, 0, 19}).corners.size(), 2U);
}

TEST(NavMeshes, AreOfWhatIsSolidStillAndInTheAgentsLayers) {
    const auto blocks = [](const std::function<void(World&, Entity)>& change) {
        NavGame game;
        game.floor(20, 4);
        change(game.world, game.box({0, 1, 0}, {1, 2, 4}));
        return !game.mesh({.layers = {.is = 2, .hits = 1}}).path({-5, 0, 0}, {5, 0, 0}).reaches_goal;
    };
    EXPECT_TRUE(blocks([](World&, Entity) {}));
    EXPECT_TRUE(blocks([](World& world, Entity wall) { world.add(wall, Body{.motion = Motion::kinematic}); }));
    EXPECT_FALSE(blocks([](World& world, Entity wall) { world.add(wall, Body{}); }));
    EXPECT_FALSE(blocks([](World& world, Entity wall) { world.add(wall, NavIgnored{}); }));
    EXPECT_FALSE(blocks([](World& world, Entity wall) { world.get<Collider>(wall).sensor = true; }));
    EXPECT_FALSE(blocks([](World& world, Entity wall) { world.get<Collider>(wall).layers.is = 4; }));
    EXPECT_FALSE(blocks([](World& world, Entity wall) { world.get<Collider>(wall).layers.hits = 1; }));
    EXPECT_FALSE(blocks([](World& world, Entity wall) { world.add(wall, Parent{world.spawn(NavAgent{})}); }));
    EXPECT_FALSE(blocks([](World& world, Entity wall) { world.add(wall, Parent{world.spawn(Character{})}); }));
}

TEST(NavPaths, AreTightAroundACornerAndStraightInTheOpen) {
    NavGame game;
    game.floor(80, 80);
    game.box({0, 1, -20}, {0.2F, 2, 40});
    const NavMesh mesh = game.mesh();
    const float shortest = 2 * exact::hypot(10.0F, 10.3F);
    EXPECT_NEAR(mesh.path({-10, 0, -10}, {10, 0, -10}).length(), shortest, 0.4F);
    Random random(2);
    for (int i = 0; i < 200; ++i) {
        const Vec3 from{random.between(-39, 39), 0, random.between(1, 39)},
            to{random.between(-39, 39), 0, random.between(1, 39)};
        EXPECT_LT(mesh.path(from, to).length(), 1.005F * glm::distance(from, to) + 0.001F);
    }
}

TEST(NavPaths, StayOnTheMeshAndAreAsLongEitherWay) {
    for (const int seed : {1, 2}) {
        NavGame game;
        game.build(generated_level(3, seed).shapes);
        const NavMesh mesh = game.mesh();
        Random random(seed);
        const Vec3 heart = heart_of(mesh);
        double there = 0, back = 0;
        for (int i = 0; i < 400; ++i) {
            const Vec3 from = *mesh.random_point(random, heart), to = *mesh.random_point(random, heart);
            const NavPath path = mesh.path(from, to);
            ASSERT_TRUE(path.reaches_goal);
            EXPECT_LT(glm::distance(path.corners.back().point, to), 0.01F);
            for (std::size_t corner = 1; corner < path.corners.size(); ++corner)
                EXPECT_FALSE(mesh.cast_ray(path.corners[corner - 1].point, path.corners[corner].point))
                    << seed << " " << i;
            there += double{path.length()};
            back += double{mesh.path(to, from).length()};
        }
        EXPECT_NEAR(there / back, 1, 0.01);
    }
}

TEST(NavPaths, ToAGoalThatIsCutOffEndAsNearAsTheyCanAndSaySo) {
    NavGame game;
    game.floor(20, 6);
    game.box({0, 2, 0}, {0.2F, 4, 6});
    const NavMesh mesh = game.mesh();
    for (const Vec3 goal : {Vec3{5, 0, 1}, Vec3{0.2F, 0, 1}, Vec3{500, 0, 1}}) {
        const NavPath path = mesh.path({-8, 0, -2}, goal);
        EXPECT_FALSE(path.reaches_goal);
        EXPECT_LT(glm::distance(path.corners.back().point, Vec3{-0.4F, 0, 1}), 0.15F);
    }
    EXPECT_TRUE(mesh.path({-8, 0, -2}, {-0.15F, 1, 1}).reaches_goal) << "a goal against the wall, in the air";
    EXPECT_THAT(NavGame().mesh().path({0, 0, 0}, {1, 0, 0}).corners, testing::IsEmpty());
}

TEST(NavPaths, GoRoundADearAreaOnlyIfThatIsCheaper) {
    const auto detour = [](NavArea area) {
        NavGame game;
        game.floor(30, 30);
        area.size = {4, 1, 10};
        game.world.spawn(Transform{.rotation = exact::angle_axis(0.05F, {0, 1, 0})}, area);
        return game.mesh().path({-8, 0, 0}, {8, 0, 0}).length() - 16;
    };
    EXPECT_LT(detour({.cost = 1.2F}), 0.3F);
    EXPECT_NEAR(detour({.cost = 4}), 3.6F, 0.5F);
    EXPECT_NEAR(detour({.blocked = true}), 4.1F, 0.5F);
    EXPECT_LT(detour({.blocked = true, .layers = 2}), 0.01F);
}

TEST(NavPaths, TakeLinksTheWayThatTheyLead) {
    NavGame game;
    game.box({-6, -0.5F, 0}, {8, 1, 8});
    game.box({6, -2.5F, 0}, {8, 1, 8});
    const Entity link =
        game.world.spawn(Transform::at({-2.2F, 0, 3}), NavLink{.to = {4.4F, -2, 0}, .both_ways = false});
    const NavMesh mesh = game.mesh();
    const NavPath down = mesh.path({-6, 0, 0}, {6, -2, 0}), up = mesh.path({6, -2, 0}, {-6, 0, 0});
    EXPECT_TRUE(down.reaches_goal);
    ASSERT_EQ(down.corners.size(), 4U);
    EXPECT_EQ(down.corners[2].move, NavMove::jump);
    EXPECT_EQ(down.corners[2].link, link);
    EXPECT_FALSE(up.reaches_goal);
    EXPECT_NEAR(up.corners.back().point.x, 2.2F, 0.15F);
}

TEST(NavRays, StopAtTheEdgeOfTheMesh) {
    NavGame game;
    game.floor(40, 40);
    const Quat turn = exact::angle_axis(0.4F, {0, 1, 0});
    game.box(turn * Vec3{10, 1, 0}, {0.2F, 2, 16}, turn);
    const NavMesh mesh = game.mesh();
    const std::optional<NavHit> hit = mesh.cast_ray({0, 0, 0}, turn * Vec3{15, 0, 0});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(glm::length(hit->point), 9.6F, 0.15F);
    EXPECT_GT(glm::dot(hit->normal, turn * Vec3{-1, 0, 0}), 0.99F);
    EXPECT_FALSE(mesh.cast_ray({0, 0, 0}, {-19, 0, 17}));
}

TEST(NavRandomPoints, AreEvenAndJoinedToTheirStart) {
    NavGame game;
    game.floor(60, 20);
    game.box({10, 2, 0}, {0.2F, 4, 20});
    const NavMesh mesh = game.mesh();
    Random random(3);
    int in_far_half = 0, in_inner_circle = 0;
    for (int i = 0; i < 2000; ++i) {
        const Vec3 anywhere = *mesh.random_point(random, {9, 0, 0}), close = *mesh.random_point(random, {9, 0, 0}, 2);
        ASSERT_LT(std::max(anywhere.x, close.x), 10);
        ASSERT_LE(glm::distance(close, Vec3{9, 0, 0}), 2);
        in_far_half += anywhere.x < -10 ? 1 : 0;
        in_inner_circle += glm::distance(*mesh.random_point(random, {0, 0, 0}, 2), Vec3{0}) < 1 ? 1 : 0;
    }
    EXPECT_NEAR(in_far_half, 1000, 80);
    EXPECT_NEAR(in_inner_circle, 500, 70);
}

TEST(NavMeshes, AnswerOnOtherThreadsWhileTheLevelChanges) {
    NavGame game({.threads = 3});
    game.build(generated_level(2, 1).shapes);
    const Entity wall = game.box({16, 1, 16}, {9, 2, 1});
    const NavMesh mesh = game.mesh();
    std::array<float, 3> lengths{};
    {
        std::vector<std::jthread> threads;
        threads.reserve(lengths.size());
        for (float& length : lengths) {
            threads.emplace_back([&] {
                for (int i = 0; i < 50; ++i) length = mesh.path({1, 0, 1}, {31, 0, 31}).length();
            });
        }
        game.each_tick = [&] {
            game.mesh();
            game.world.get<Transform>(wall).rotate_y(0.1F);
        };
        game.run(10);
    }
    EXPECT_THAT(lengths, testing::Each(mesh.path({1, 0, 1}, {31, 0, 31}).length()));
}

TEST(NavMeshes, AreBuiltForSystemsThatRunTogether) {
    NavGame game({.threads = 4});
    game.build(generated_level(2, 1).shapes);
    std::array<bool, 4> reached{};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const auto ask = [&reached, i](const Navigation& navigation) {
            reached[i] = navigation.mesh({.radius = i < 2 ? 0.3F : 0.5F}).path({1, 0, 1}, {31, 0, 31}).reaches_goal;
        };
        game.world.resource<Schedule>().add(text("asker {}", i), ask).in(phases::tick);
    }
    game.run(1);
    EXPECT_THAT(reached, testing::Each(true));
}

TEST(NavMeshes, PastTheirLimitsAreRefusedWithTheSettingToChange) {
    NavGame huge;
    const Entity ground = huge.floor(1e6F, 1e6F);
    EXPECT_THAT(refusal([&] { huge.mesh(); }), HasSubstr("NavSettings::most_tiles"));
    huge.world.despawn(ground);
    huge.floor(10, 10);
    EXPECT_TRUE(huge.mesh().nearest({0, 0, 0}));

    NavGame bounded({.settings = {.bounds = {Vec3{-20}, Vec3{20}}, .most_meshes = 2}});
    bounded.floor(1e6F, 1e6F);
    EXPECT_TRUE(bounded.mesh().path({-19, 0, -19}, {19, 0, 19}).reaches_goal);
    for (const float radius : {0.28F, 0.29F, 0.5F}) bounded.mesh({.radius = radius});
    EXPECT_THAT(refusal([&] { bounded.mesh({.radius = 1}); }), HasSubstr("NavSettings::most_meshes"));

    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_THAT(refusal([&] { bounded.mesh().path({nan, 0, 0}, {0, 0, 0}); }), HasSubstr("nan"));
    EXPECT_THAT(refusal([&] { bounded.world.spawn(NavArea{.cost = 0.5F}); }), HasSubstr("cost must be from 1"));
}

TEST(NavMeshes, CostNothingForTheSpaceBetweenFarPlaces) {
    NavGame game({.settings = {.most_tiles = 20}});
    game.floor(10, 10);
    game.box({9000, -0.5F, -9000}, {10, 1, 10});
    EXPECT_TRUE(game.mesh().path({9003, 0, -9003}, {8997, 0, -8997}).reaches_goal);
    EXPECT_GT(game.mesh().nearest({8000, 0, -8000})->x, 8990);
}

}  // namespace
}  // namespace tactus::tests
