#include <gmock/gmock.h>

#include <tactus/scene/parent.hpp>

#include "support/allocations.hpp"
#include "support/nav_levels.hpp"

namespace tactus::tests {
namespace {

using Status = NavAgent::Status;

/// The parameter is whether the agents have Characters.
struct Agents : testing::TestWithParam<bool>, NavGame {
    Entity add(Vec3 at, const NavAgent& made) {
        const Entity entity = agents.emplace_back(world.spawn(Transform::at(at), made));
        if (GetParam()) world.add(entity, Character{});
        return entity;
    }
    std::size_t count(Status status) const {
        return std::ranges::count(agents, status, [this](Entity entity) { return agent(entity).status; });
    }
    /// Until none walks or moves.
    bool settle(int most_ticks) {
        const auto is_busy = [this](Entity entity) { return agent(entity).velocity != Vec3{0}; };
        for (int tick = 0; tick < most_ticks; ++tick) {
            run(1);
            if (count(Status::walking) + count(Status::waiting) + count(Status::on_link) == 0 &&
                std::ranges::none_of(agents, is_busy))
                return true;
        }
        return false;
    }
    std::vector<Vec3> positions() const {
        std::vector<Vec3> all(agents.size());
        std::ranges::transform(agents, all.begin(), [this](Entity entity) { return position(entity); });
        return all;
    }
    float least_distance() const {
        float least = 1e9F;
        const std::vector<Vec3> all = positions();
        for (std::size_t one = 0; one < all.size(); ++one) {
            for (std::size_t other = 0; other < one; ++other)
                least = std::min(least, glm::distance(all[one], all[other]));
        }
        return least;
    }
    /// Across x = 0, with an opening about z = 0.
    void wall_with_door(float thickness, float width) {
        floor(30, 14);
        for (const float side : {-1.0F, 1.0F}) box({0, 1.5F, side * (width / 2 + 4)}, {thickness, 3, 8});
    }

    std::vector<Entity> agents;
};

TEST_P(Agents, WalkRoundAWallAtTheirSpeedFaceTheWayAndStopDead) {
    wall_with_door(0.4F, 1.2F);
    const Entity walker = add({-5, 0, 5}, {.goal = Vec3{5, 0, 5}, .speed = 3});
    const float length = mesh().path({-5, 0, 5}, {5, 0, 5}).length();
    int ticks = 0;
    for (; agent(walker).status != Status::arrived && ticks < 600; ++ticks) {
        const Vec3 before = position(walker);
        run(1);
        ASSERT_LT(glm::distance(before, position(walker)), 1.15F * 3 / 60);
    }
    EXPECT_NEAR(static_cast<float>(ticks) / 60, length / 3, 0.5F);
    ASSERT_TRUE(settle(30));
    EXPECT_LT(glm::distance(position(walker), Vec3{5, 0, 5}), 0.11F);
    EXPECT_GT(glm::dot(-world.get<Transform>(walker).forward(), glm::normalize(Vec3{1, 0, 1})), 0.95F);
    const Transform rest = world.get<Transform>(walker);
    run(60);
    EXPECT_EQ(world.get<Transform>(walker), rest);
}

TEST_P(Agents, PassEachOtherInADoorwayAndInANarrowPassage) {
    for (const float thickness : {0.4F, 5.0F}) {
        world.each([&](Entity entity, With<Transform>) { world.despawn(entity); });
        agents.clear();
        wall_with_door(thickness, 0.95F);
        for (int i = 0; i < 14; ++i) {
            const Vec3 start{i % 2 == 0 ? -5 : 5, 0, i / 2 - 3};
            add(start, {.goal = start * Vec3{-1.6F, 0, 1}});
        }
        EXPECT_TRUE(settle(1500)) << thickness;
        EXPECT_EQ(count(Status::arrived), agents.size());
    }
}

TEST_P(Agents, CrossInTheOpenWithoutTouching) {
    floor(30, 30);
    for (int i = 0; i < 16; ++i) {
        const Vec3 start = exact::angle_axis(glm::radians(22.5F * static_cast<float>(i)), {0, 1, 0}) * Vec3{8, 0, 0};
        add(start, {.goal = -start});
    }
    for (int tick = 0; tick < 500; ++tick) {
        run(1);
        ASSERT_GT(least_distance(), 0.55F) << tick;
    }
    EXPECT_EQ(count(Status::arrived), agents.size());
}

TEST_P(Agents, SpreadAcrossACorridor) {
    floor(60, 5);
    for (int i = 0; i < 16; ++i) add({-28 + 0.8F * static_cast<float>(i), 0, 0}, {.goal = Vec3{28, 0, 0}});
    run(300);
    const std::vector<Vec3> all = positions();
    const auto [left, right] = std::ranges::minmax(all, {}, [](Vec3 at) { return at.z; });
    EXPECT_GT(right.z - left.z, 1.2F);
}

TEST_P(Agents, SurroundATargetComeToRestAndFillAGap) {
    floor(30, 24);
    const Entity hero = world.spawn(Transform::at({5, 0, 0}), Character{.radius = 0.5F});
    for (int i = 0; i < 24; ++i) add({-5 - i / 8, 0, i % 8 - 4}, {.target = hero});
    ASSERT_TRUE(settle(900));
    std::array<int, 4> by_quarter{};
    for (const Entity entity : agents) {
        const Vec3 offset = position(entity) - position(hero);
        if (agent(entity).status == Status::arrived) ++by_quarter[(offset.x > 0 ? 1 : 0) + (offset.z > 0 ? 2 : 0)];
    }
    EXPECT_THAT(by_quarter, testing::Each(testing::Ge(1)));
    EXPECT_EQ(count(Status::arrived) + count(Status::queued), agents.size());
    EXPECT_GT(least_distance(), 0.59F);
    EXPECT_LT(glm::distance(position(hero), Vec3{5, 0, 0}), 0.05F);
    const std::vector<Vec3> resting = positions();
    run(120);
    EXPECT_EQ(positions(), resting);

    std::erase_if(agents, [this](Entity entity) {
        if (agent(entity).status == Status::arrived) world.despawn(entity);
        return !world.alive(entity);
    });
    ASSERT_TRUE(settle(600));
    EXPECT_GE(count(Status::arrived), 6U);
}

TEST_P(Agents, KeepUpWithATargetThatMovesAndStopWhenItGoes) {
    wall_with_door(0.4F, 1.5F);
    const Entity leader = add({-4, 0, 5}, {.goal = Vec3{10, 0, 5}, .speed = 2});
    const Entity follower = add({-10, 0, 5}, {.target = leader, .speed = 4, .stop_distance = 1});
    run(240);
    for (int tick = 0; tick < 400; ++tick) {
        run(1);
        ASSERT_LT(glm::distance(position(leader), position(follower)), 2.6F) << tick;
    }
    EXPECT_EQ(agent(follower).status, Status::arrived);
    EXPECT_GT(glm::distance(position(leader), position(follower)), 1.4F);
    world.despawn(leader);
    run(1);
    EXPECT_EQ(agent(follower).status, Status::idle);
}

TEST_P(Agents, ThatAreIdleMakeWay) {
    wall_with_door(2, 0.95F);
    add({0, 0, 0}, {});
    const Entity walker = add({-5, 0, 0}, {.goal = Vec3{5, 0, 0}});
    EXPECT_TRUE(settle(400));
    EXPECT_EQ(agent(walker).status, Status::arrived);
}

TEST_P(Agents, WaitAtAShutDoorAndGoOnWhenItOpens) {
    wall_with_door(0.4F, 1.5F);
    const Entity door = box({0, 1, 0}, {0.2F, 2, 1.5F});
    const Entity walker = add({-6, 0, 3}, {.goal = Vec3{6, 0, 0}});
    ASSERT_TRUE(settle(300));
    EXPECT_EQ(agent(walker).status, Status::unreachable);
    EXPECT_GT(position(walker).x, -0.8F);
    world.despawn(door);
    run(200);
    EXPECT_EQ(agent(walker).status, Status::arrived);
}

TEST_P(Agents, TurnBackFromABridgeThatBreaks) {
    for (const float x : {-8.0F, 8.0F}) box({x, -0.5F, 0}, {10, 1, 16});
    const Entity near_bridge = box({0, -0.5F, -6}, {6, 1, 2});
    box({0, -0.5F, 6}, {6, 1, 2});
    const Entity walker = add({-11, 0, -6}, {.goal = Vec3{11, 0, -6}});
    run(60);
    world.despawn(near_bridge);
    ASSERT_TRUE(settle(900));
    EXPECT_LT(glm::distance(position(walker), Vec3{11, 0, -6}), 0.2F);
}

TEST_P(Agents, JumpAndClimbByLinks) {
    box({-6, -0.5F, 0}, {8, 1, 8});
    box({6, -0.5F, 0}, {8, 1, 8});
    box({8, 1.5F, 0}, {4, 3, 8});
    world.spawn(Transform::at({-2.4F, 0, 2}), NavLink{.to = {4.8F, 0, 0}});
    world.spawn(Transform::at({5.6F, 0, -2}), NavLink{.to = {0.8F, 3, 0}, .move = NavMove::ladder});
    for (int i = 0; i < 4; ++i) add({-8, 0, i - 2}, {.goal = Vec3{9, 3, i - 2}});
    float highest_over_gap = 0;
    std::set<NavMove> moves;
    each_tick = [&] {
        const NavAgent& first = agent(agents[0]);
        if (first.status == Status::on_link) moves.insert(first.heading_for()->move);
        if (std::abs(position(agents[0]).x) < 2) highest_over_gap = std::max(highest_over_gap, position(agents[0]).y);
    };
    ASSERT_TRUE(settle(1200));
    EXPECT_EQ(count(Status::arrived), agents.size());
    EXPECT_THAT(moves, testing::ElementsAre(NavMove::jump, NavMove::ladder));
    EXPECT_GT(highest_over_gap, 0.5F);

    for (const Entity entity : agents) world.get<NavAgent>(entity).go_to({-8, 0, position(entity).z});
    EXPECT_EQ(count(Status::waiting), agents.size());
    ASSERT_TRUE(settle(1200));
    for (const Entity entity : agents) EXPECT_NEAR(position(entity).x, -8, 0.3F);
}

TEST_P(Agents, WalkInTheWorldUnderAParent) {
    floor(20, 20);
    const Entity group = world.spawn(Simulated{}, Transform{{3, 0, 0}, exact::angle_axis(1, {0, 1, 0})});
    const Entity walker = add({1, 0, 0}, {.goal = Vec3{-5, 0, 5}});
    world.add(walker, Parent{group});
    ASSERT_TRUE(settle(400));
    EXPECT_LT(glm::distance(world_transform(world, walker).position(), Vec3{-5, 0, 5}), 0.15F);
}

TEST_P(Agents, ThatStartOnOneSpotComeApart) {
    floor(20, 20);
    for (int i = 0; i < 30; ++i) add({0, 0, 0}, {});
    run(240);
    EXPECT_GT(least_distance(), 0.55F);
}

INSTANTIATE_TEST_SUITE_P(, Agents, testing::Bool(),
                         [](const auto& test) { return test.param ? "WithCharacters" : "Alone"; });

TEST(NavSearches, AreCountedAndSharedByThoseWithOneGoal) {
    const auto with_paths_after_a_tick = [](float goals_apart) {
        NavGame game({.settings = {.searches_per_tick = 4}});
        game.floor(120, 30);
        game.box({0, 1, 0}, {110, 2, 1});
        for (int i = 0; i < 100; ++i)
            game.world.spawn(Transform::at({i - 50, 0, -5}),
                             NavAgent{.goal = Vec3{goals_apart * static_cast<float>(i - 50), 0, 5}});
        game.run(1);
        int count = 0;
        game.world.each([&](const NavAgent& agent) { count += agent.path.reaches_goal ? 1 : 0; });
        game.run(25);
        game.world.each([&](const NavAgent& agent) { EXPECT_EQ(agent.status, Status::walking); });
        return count;
    };
    EXPECT_EQ(with_paths_after_a_tick(1), 4);
    EXPECT_EQ(with_paths_after_a_tick(0), 64);
}

TEST(NavAgents, EdgeRoundABodyThatTheMeshLacks) {
    NavGame game;
    game.floor(20, 20);
    game.world.add(game.box({0, 0.75F, 0}, Vec3{1.5F}), Body{.mass = 5000});
    const Entity walker = game.world.spawn(Transform::at({-4, 0, 0}), Character{}, NavAgent{.goal = Vec3{4, 0, 0}});
    game.run(480);
    EXPECT_EQ(game.agent(walker).status, Status::arrived);
}

TEST(NavAgents, LeaveAnIdleCharacterToTheGame) {
    NavGame game;
    game.floor(20, 20);
    const Entity entity = game.world.spawn(Character{.walk = {2, 0, 0}}, NavAgent{});
    game.run(60);
    EXPECT_NEAR(game.position(entity).x, 2, 0.1F);
}

TEST(NavAgents, NameTheirMistakesOnce) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    NavGame game;
    game.world.spawn(NavAgent{.goal = Vec3{1}});
    game.run(3);
    game.floor(20, 20);
    const Entity lost = game.world.spawn(Transform::at({3, 0, 0}), NavAgent{.goal = Vec3{nan}});
    const Entity broken = game.world.spawn(
        Transform::at({-3, 0, 0}), NavAgent{.goal = Vec3{5}, .speed = nan, .acceleration = nan, .velocity = Vec3{nan}});
    game.world.spawn(Transform::at({0, 0, 5}), NavAgent{.target = game.world.spawn(Transform{})});
    game.run(3);
    using testing::HasSubstr;
    EXPECT_THAT(game.log,
                testing::ElementsAre(HasSubstr("needs a Collider"), HasSubstr("not finite"), HasSubstr("cosmetic")));
    EXPECT_EQ(game.position(lost), Vec3(3, 0, 0));
    EXPECT_EQ(game.position(broken), Vec3(-3, 0, 0));
}

TEST(NavAgents, AllocateNothingAsTheyWalk) {
    if (!allocations_are_counted) GTEST_SKIP() << "the sanitizers have allocators of their own";
    NavGame game;
    game.floor(200, 20);
    game.box({0, 1, 0}, {1, 2, 10});
    for (int i = 0; i < 10; ++i) game.world.spawn(Transform::at({-90, 0, i - 5}), NavAgent{.goal = Vec3{90, 0, i - 5}});
    game.run(60);
    const std::size_t before = allocations_here();
    game.run(60);
    EXPECT_EQ(allocations_here(), before);
}

}  // namespace
}  // namespace tactus::tests
