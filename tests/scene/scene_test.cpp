#include <random>

#include <tactus/scene/camera.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene/scene_plugin.hpp>

#include "support/misuse.hpp"
#include "support/scheduled_world.hpp"

namespace tactus::tests {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

float difference(const Affine& a, const Affine& b) {
    return glm::length(a.rows[0] - b.rows[0]) + glm::length(a.rows[1] - b.rows[1]) + glm::length(a.rows[2] - b.rows[2]);
}

TEST(Facing, TurnsAModelsFrontLevelAtOnceOrGradually) {
    Transform transform = Transform::facing({1, 2, 3}, {3, 9, -4});
    EXPECT_LT(glm::distance(transform.front(), Vec3{0.6F, 0, -0.8F}), 1e-6F);
    const Transform before = transform;
    transform.face({0, 1, 0});
    EXPECT_EQ(transform, before);

    transform = {};
    transform.face({1, 0, 0}, 0.5F, 0.5F);
    EXPECT_LT(glm::distance(transform.front(), glm::normalize(Vec3{1, 0, 1})), 1e-6F);
}

class Scene : public testing::Test, public ScheduledWorld {
protected:
    Scene() : ScheduledWorld(2) { schedule.add_plugin<ScenePlugin>(); }

    Vec3 drawn(Entity entity) { return world.get<const Pose>(entity).position(); }

    /// The entities whose Pose the frame writes.
    std::vector<Entity> posed_in_a_frame() {
        const auto posed = world.query<Changed<Pose>>();
        posed.each([](Entity) {});
        frame();
        std::vector<Entity> entities;
        posed.each([&](Entity entity) { entities.push_back(entity); });
        return entities;
    }

    void move_each_tick(Entity entity, Vec3 step) {
        schedule.add("move", [=](World& all) { all.get<Transform>(entity).position += step; }).in(phases::tick);
    }
};

TEST_F(Scene, AChildsWorldPositionIsParentTimesLocalRightAfterSpawning) {
    Transform turned{.position = {10, 0, 0}, .scale = Vec3{2}};
    turned.rotate_y(glm::radians(90.0F));
    const Entity child = world.spawn(Transform::at({1, 0, 0}), Parent{world.spawn(turned)});
    EXPECT_LT(glm::distance(world_transform(world, child).position(), Vec3(10, 0, -2)), 1e-5F);
    frame();
    EXPECT_LT(glm::distance(drawn(child), Vec3(10, 0, -2)), 1e-5F);
}

TEST_F(Scene, TheFirstEntityBeyondTheStatedRangeIsNamedOnce) {
    const Entity edge = world.spawn(Simulated{}, Transform::at({4090, 0, -4096}));
    move_each_tick(edge, Vec3{0.2F / 60, 0, 0});
    for (int i = 0; i < 60; ++i) frame();
    EXPECT_NEAR(world.get<const Transform>(edge).position.x, 4090.2F, 0.2F * 0.04F);
    EXPECT_THAT(log, testing::IsEmpty());

    const Entity beyond = world.spawn(Transform::at({0, 0, -10}), Parent{edge});
    for (int i = 0; i < 5; ++i) frame();
    world.spawn(Transform::at({1e5F, 0, 0}));
    for (int i = 0; i < 5; ++i) frame();
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr(to_string(beyond)), HasSubstr("4096 m from the origin"))));
}

TEST_F(Scene, AnEntityCannotBeMadeItsOwnAncestor) {
    const Entity top = world.spawn(Transform{}), middle = world.spawn(Parent{top}),
                 bottom = world.spawn(Parent{middle});
    EXPECT_THAT(refusal([&] { world.add(middle, Parent{bottom}); }),
                AllOf(HasSubstr(to_string(middle)), HasSubstr(to_string(bottom)), HasSubstr("own ancestor")));
    EXPECT_THAT(refusal([&] { world.add(top, Parent{bottom}); }), HasSubstr("own ancestor"));
    EXPECT_THAT(refusal([&] { world.add(top, Parent{top}); }), HasSubstr("own ancestor"));
    EXPECT_EQ(world.get<const Parent>(middle).entity, top);
    EXPECT_FALSE(world.has<Parent>(top));
    EXPECT_THAT(children(world, top), ElementsAre(middle));
}

TEST_F(Scene, UnfitParentsAreRefused) {
    EXPECT_THAT(refusal([&] { world.spawn(Parent{world.spawn()}); }), HasSubstr("no Transform"));
    EXPECT_THAT(refusal([&] { world.spawn(Simulated{}, Parent{world.spawn(Transform{})}); }), HasSubstr("cosmetic"));
    EXPECT_THAT(refusal([&] { world.spawn(Parent{}); }), HasSubstr("null entity"));
}

TEST_F(Scene, ChildrenGoBeforeTheirParentEvenIfAHookThrows) {
    const Entity top = world.spawn(Transform::at({1, 0, 0})),
                 middle = world.spawn(Transform::at({2, 0, 0}), Parent{top}, Camera{});
    world.spawn(Transform::at({4, 0, 0}), Parent{middle}, Camera{});
    std::vector<float> places;
    world.add_hooks<Camera>({.removing = [&](World& all, Entity entity) {
        places.push_back(world_transform(all, entity).position().x);
        misuse("boom");
    }});
    EXPECT_EQ(refusal([&] { world.despawn(top); }), "boom");
    EXPECT_THAT(places, ElementsAre(7, 3));
    EXPECT_EQ(world.count<>(), 0U);
}

TEST_F(Scene, AnEntityThatIsGivenADespawnedParentFollowsIt) {
    const Entity enemy = world.spawn(Transform{}), label = world.spawn(Transform{});
    world.commands().add(label, Parent{enemy});
    world.commands().spawn(Parent{enemy});
    world.despawn(enemy);
    frame();
    EXPECT_EQ(world.count<>(), 0U);
}

class DeepHierarchy : public Scene, public testing::WithParamInterface<bool> {};

TEST_P(DeepHierarchy, OneHundredThousandLevelsUpdateAndDespawn) {
    constexpr int depth = 100'000;
    std::vector<Entity> chain;
    chain.reserve(depth);
    for (int i = 0; i < depth; ++i) chain.push_back(world.spawn(Transform::at({1, 0, 0})));
    for (int i = 1; i < depth; ++i) {
        const int link = GetParam() ? i : depth - i;
        world.add(chain[link], Parent{chain[link - 1]});
    }
    frame();
    EXPECT_EQ(drawn(chain.back()).x, depth);
    world.get<Transform>(chain.front()).position.x = 2;
    frame();
    EXPECT_EQ(drawn(chain.back()).x, depth + 1);
    EXPECT_EQ(world_transform(world, chain.back()).position().x, depth + 1);
    world.despawn(chain.front());
    frame();
    EXPECT_EQ(world.count<>(), 0U);
}

INSTANTIATE_TEST_SUITE_P(BuiltFromEitherEnd, DeepHierarchy, testing::Bool());

TEST_F(Scene, OnlyWhatMovedAndItsDescendantsArePosed) {
    std::vector<Entity> roots, leaves;
    for (int i = 0; i < 500; ++i) {
        roots.push_back(world.spawn(Transform{}));
        leaves.push_back(world.spawn(Parent{roots.back()}));
        world.spawn(Transform{}, Simulated{});
    }
    frame();
    EXPECT_THAT(posed_in_a_frame(), testing::IsEmpty());
    world.get<Transform>(roots[7]).position.x = 1;
    world.get<Transform>(leaves[9]).position.x = 1;
    EXPECT_THAT(posed_in_a_frame(), testing::UnorderedElementsAre(roots[7], leaves[7], leaves[9]));
}

TEST_F(Scene, RandomEditsAlwaysGiveParentTimesLocal) {
    std::mt19937 random(1);
    const auto number = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
    const auto some_transform = [&] {
        return Transform{{number(), number(), number()},
                         glm::normalize(Quat{number(), number(), number(), 1}),
                         Vec3{1} + Vec3{number(), number(), number()} * 0.1F};
    };
    std::vector<Entity> all{world.spawn(Transform{})};
    for (int round = 0; round < 60; ++round) {
        // Few edits are followed along links, and many by a sweep.
        for (int edits = round % 10 == 0 ? 1500 : round % 10; edits > 0; --edits) {
            const Entity a = all[random() % all.size()], b = all[random() % all.size()];
            if (!world.alive(a) || !world.alive(b)) continue;
            switch (random() % 12) {
                case 0:
                    if (a != all[0] && children(world, a).size() < 2) world.despawn(a);
                    break;
                case 1: world.remove<Parent>(a); break;
                case 2:
                    if (a != all[0]) refusal([&] { world.add(a, Parent{b}); });
                    break;
                case 3: world.has<Camera>(a) ? world.remove<Camera>(a) : world.add(a, Camera{}); break;
                case 4: all.push_back(world.spawn(some_transform(), Simulated{})); break;
                case 5:
                case 6: world.get<Transform>(a) = some_transform(); break;
                default: all.push_back(world.spawn(some_transform(), Parent{a}));
            }
        }
        world.maintain();
        frame();
        std::erase_if(all, [&](Entity entity) { return !world.alive(entity); });
        for (const Entity entity : all) {
            ASSERT_LT(difference(world.get<const Pose>(entity), world_transform(world, entity)), 1e-3F)
                << "round " << round;
        }
    }
    EXPECT_GT(all.size(), 1024U);
}

TEST_F(Scene, ManyRootsAndManyChildrenArePosedOnTheWorkersAlike) {
    const Entity root = world.spawn(Transform::at({9, 0, 0}));
    for (int i = 0; i < 20'000; ++i) {
        world.spawn(Transform::at(Vec3{static_cast<float>(i)}));
        world.spawn(Transform::at(Vec3{static_cast<float>(i)}), Parent{root});
    }
    frame();
    world.get<Transform>(root).position.x = 0;
    frame();
    world.each([](const Transform& transform, const Pose& pose) { ASSERT_EQ(pose.position(), transform.position); });
}

TEST_F(Scene, OnA59_94HzDisplayMotionFrom60HzTicksIsEven) {
    const Entity runner = world.spawn(Transform{}, Simulated{});
    const Entity hat = world.spawn(Transform::at({0, 1, 0}), Parent{runner});
    move_each_tick(runner, {0.125F, 0, 0});
    schedule.add("look", [=](World& all) { all.get<Transform>(runner); });
    const Duration refresh = from_seconds(1 / 59.94);
    frame(refresh);
    // Long enough for one frame to have two ticks.
    for (int i = 0; i < 1100; ++i) {
        const float before = drawn(hat).x;
        frame(refresh);
        ASSERT_NEAR(drawn(hat).x - before, 0.125 * 60 / 59.94, 1e-4) << "frame " << i;
    }
    EXPECT_EQ(time.tick, time.frame + 1);
    EXPECT_LT(difference(drawn_transform(world, hat), world.get<const Pose>(hat)), 1e-4F);
}

TEST_F(Scene, WhatStopsComesToRestWhereItIsAndThenCostsNothing) {
    const Entity runner = world.spawn(Transform{}, Simulated{});
    move_each_tick(runner, {1, 0, 0});
    frame(25ms);
    EXPECT_NEAR(drawn(runner).x, 0.5, 1e-5);
    frame(4'166'667ns);
    EXPECT_NEAR(drawn(runner).x, 0.75, 1e-5);
    schedule.remove("move");
    frame();
    EXPECT_EQ(drawn(runner).x, 1);
    EXPECT_THAT(posed_in_a_frame(), testing::IsEmpty());
}

TEST_F(Scene, NoFrameDrawsASpawnedOrTeleportedEntityOrItsChildInBetween) {
    Entity body, child;
    schedule
        .add("script",
             [&](World& all) {
                 if (time.tick == 2)
                     child = all.spawn(Parent{body = all.spawn(Transform::at({100, 0, 0}), Simulated{})});
                 if (time.tick == 5) teleport(all, body, Transform::at({200, 0, 0}));
             })
        .in(phases::tick);
    while (time.tick < 10) {
        frame(5ms);
        if (!body) continue;
        EXPECT_EQ(drawn(body).x, time.tick > 5 ? 200 : 100);
        EXPECT_EQ(drawn(child).x, drawn(body).x);
    }
    world.get<Transform>(body).position.x = 300;
    frame(1ms);
    EXPECT_EQ(drawn(child).x, 300);
}

TEST_F(Scene, ATransformThatIsNotFiniteIsNamedOnceAndTheRestCarryOn) {
    const Entity broken = world.spawn(Transform{}), child = world.spawn(Parent{broken}),
                 fine = world.spawn(Transform{});
    const Entity broken_child = world.spawn(Transform{.scale = Vec3{HUGE_VALF}}, Parent{fine});
    for (int i = 1; i <= 3; ++i) {
        world.get<Transform>(broken).rotation.x = std::nanf("");
        world.get<Transform>(fine).position.x = static_cast<float>(i);
        frame();
    }
    EXPECT_THAT(log, ElementsAre(HasSubstr(to_string(broken)), HasSubstr(to_string(broken_child))));
    EXPECT_EQ(drawn(fine).x, 3);
    EXPECT_EQ(world.get<const Pose>(child).axis(0), Vec3{0});
    world.get<Transform>(broken) = Transform::at({4, 0, 0});
    frame();
    EXPECT_EQ(drawn(child).x, 4);
}

TEST_F(Scene, CamerasFollowTheViewportAndTheHighestPriorityIsShown) {
    world.spawn(Camera{});
    const Entity shown = world.spawn(Camera{.priority = 1});
    world.spawn(Camera{.active = false, .priority = 2});
    world.resource<Viewport>() = {300, 100};
    frame();
    world.resource<Viewport>() = {300, 0};
    frame();
    EXPECT_EQ(active_camera(world), shown);
    EXPECT_EQ(world.get<Camera>(shown).aspect, 3);
}

TEST(Transform, LooksAtItsTargetFromAnywhere) {
    for (const Vec3 up : {Vec3{0, 1, 0}, Vec3{1, 0, 0}, Vec3{0, 0, 1}}) {
        for (const Vec3 eye : {Vec3{3, 4, 5}, Vec3{0, 7, 0}, Vec3{0, -7, 0}, Vec3{7, 0, 0}, Vec3{0, 0, 7}}) {
            EXPECT_LT(glm::distance(Transform::looking_at(eye, Vec3{0}, up).forward(), glm::normalize(-eye)), 1e-5F);
        }
    }
    EXPECT_GT(Transform::looking_at({3, 4, 5}, Vec3{0}).up().y, 0);
}

}  // namespace
}  // namespace tactus::tests
