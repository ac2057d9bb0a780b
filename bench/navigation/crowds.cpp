#include <chrono>

#include "cases.hpp"
#include "recast_peer.hpp"

namespace tactus::bench {
namespace {

constexpr float agent_gap = 0.62F;

double milliseconds_for(FunctionRef<void()> work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

struct CrowdScore {
    double milliseconds = 0, overlap = 0;
    std::vector<bool> arrived;

    void look(FunctionRef<Vec3(std::size_t)> position_of, std::span<const Vec3> goals) {
        std::vector<Vec3> at;
        arrived.resize(goals.size());
        for (std::size_t i = 0; i < goals.size(); ++i) {
            const Vec3 here = position_of(i);
            if (glm::distance(here, goals[i]) < 0.5F) arrived[i] = true;
            for (const Vec3 other : at) {
                if (std::abs(other.y - here.y) < 1)
                    overlap += std::max(0.6F - glm::length((other - here) * Vec3{1, 0, 1}), 0.0F);
            }
            at.push_back(here);
        }
    }
    double arrivals() const { return static_cast<double>(std::ranges::count(arrived, true)); }
};

}  // namespace

/// Each agent has a goal of its own, somewhere in the level, and 40 s to get there.
void measure_crowd_beside_detour(Suite& suite, const NavLevel& level) {
    const std::string name = "crowd of 1,000 in " + level.name;
    if (!suite.wants(name)) return;
    constexpr std::size_t count = 1000;
    constexpr int looks = 240, ticks_between_looks = 10;
    NavGame game;
    game.build(level.shapes);
    const NavMesh mesh = game.mesh();
    RecastMesh peer_mesh(TriangleSoup(level.shapes), RecastMesh::Regions::watershed);
    Random random(suite.seed());
    const Vec3 heart = tests::heart_of(mesh);
    const auto points = [&] {
        std::vector<Vec3> found = tests::points_apart(mesh, heart, random, count + count / 5, agent_gap);
        std::erase_if(
            found, [&](Vec3 point) { return !peer_mesh.has_floor_at(point) || !peer_mesh.path(heart, point).second; });
        if (found.size() < count) throw std::runtime_error("the two meshes have too little in common");
        found.resize(count);
        return found;
    };
    const std::vector<Vec3> starts = points(), goals = points();
    std::vector<Entity> agents(count);
    for (std::size_t i = 0; i < count; ++i)
        agents[i] = game.world.spawn(Transform::at(starts[i]), NavAgent{.goal = goals[i]});
    DetourCrowd peer(peer_mesh, starts, goals);

    CrowdScore ours, theirs;
    for (int look = 0; look < looks; ++look) {
        ours.milliseconds += milliseconds_for([&] { game.run(ticks_between_looks); });
        theirs.milliseconds += milliseconds_for([&] {
            for (int tick = 0; tick < ticks_between_looks; ++tick) peer.step(1.0F / 60);
        });
        ours.look([&](std::size_t i) { return game.position(agents[i]); }, goals);
        theirs.look([&](std::size_t i) { return peer.position(i); }, goals);
    }
    constexpr double ticks = looks * ticks_between_looks, samples = looks * count;
    suite.add({name, "ms a tick", ours.milliseconds / ticks, "DetourCrowd", theirs.milliseconds / ticks});
    suite.add({name + ", overlap", "mm an agent", 1000 * ours.overlap / samples, "DetourCrowd",
               1000 * theirs.overlap / samples});
    suite.add({name + ", arrivals", "agents", ours.arrivals(), "DetourCrowd", theirs.arrivals(), true});
}

/// Every agent walks all the time: one that arrives gets a new goal, within 60 m. It is the mean of 10 s, after as
/// many.
void measure_large_crowd(Suite& suite, const NavLevel& level, std::size_t agents, unsigned threads) {
    const std::string name = text("crowd of {} that keeps walking, on {} threads", agents, threads);
    if (!suite.wants(name)) return;
    NavGame game({.threads = threads});
    game.build(level.shapes);
    const NavMesh mesh = game.mesh();
    Random random(suite.seed());
    for (const Vec3 start : tests::points_apart(mesh, tests::heart_of(mesh), random, agents, agent_gap))
        game.world.spawn(Transform::at(start), NavAgent{});

    constexpr int ticks = 600;
    double milliseconds = 0, walking = 0;
    for (int tick = -ticks; tick < ticks; ++tick) {
        game.world.each([&](NavAgent& agent, const Transform& at) {
            if (tick >= 0 && agent.status == NavAgent::Status::walking) ++walking;
            if (!agent.goal || agent.status >= NavAgent::Status::arrived)
                agent.go_to(mesh.random_point(random, at.position, 60).value());
        });
        const double taken = milliseconds_for([&] { game.run(1); });
        if (tick >= 0) milliseconds += taken;
    }
    suite.add({name, "ms a tick", milliseconds / ticks});
    suite.add({name + ", walking", "%", 100 * walking / ticks / static_cast<double>(agents)});
}

/// The crypt's enemies chase its hero, who runs from room to room. The time is the whole tick's.
void measure_characters(Suite& suite, const NavLevel& crypt, unsigned threads) {
    const std::string name = text("crowd of 200 characters in the crypt, on {} threads", threads);
    if (!suite.wants(name)) return;
    NavGame game({.threads = threads});
    game.build(crypt.shapes);
    const Character enemy{.radius = 0.35F, .height = 1.5F};
    const NavMesh mesh = game.mesh(NavSize::of(enemy));
    Random random(suite.seed());
    const std::vector<Vec3> starts = tests::points_apart(mesh, tests::heart_of(mesh), random, 201, 1);
    const Entity hero =
        game.world.spawn(Transform::at(starts.back()), Character{.radius = 0.5F, .height = 2.2F}, NavAgent{.speed = 6});
    for (const Vec3 start : std::span(starts).first(200))
        game.world.spawn(Transform::at(start), enemy, NavAgent{.target = hero, .speed = 3});

    constexpr int legs = 6, ticks = 200;
    double milliseconds = 0;
    game.run(1);
    for (int leg = 0; leg < legs; ++leg) {
        game.world.get<NavAgent>(hero).go_to(starts[leg]);
        milliseconds += milliseconds_for([&] { game.run(ticks); });
    }
    suite.add({name, "ms a tick", milliseconds / (legs * ticks)});

    // With no agents, as the crypt has them: each presses straight on to the hero.
    game.world.each([&](Entity entity, With<NavAgent>) { game.world.remove<NavAgent>(entity); });
    game.each_tick = [&] {
        const Vec3 goal = game.position(hero);
        game.world.each([&](Entity entity, Character& character, const Transform& at) {
            character.walk = entity == hero ? Vec3{0} : 3.0F * glm::normalize(goal - at.position);
        });
    };
    game.run(ticks);
    suite.add({name + ", pressed together", "ms a tick", milliseconds_for([&] { game.run(ticks); }) / ticks});

    game.each_tick = [] {};
    game.world.each([&](Character& character) { character.walk = Vec3{0}; });
    game.run(ticks);
    suite.add({name + ", standing", "ms a tick", milliseconds_for([&] { game.run(ticks); }) / ticks});
}

}  // namespace tactus::bench
