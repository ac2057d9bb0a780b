#pragma once

#include <tactus/assets/assets.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/frame/random.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/navigation/navigation.hpp>
#include <tactus/navigation/navigation_plugin.hpp>
#include <tactus/physics/physics.hpp>
#include <tactus/physics/physics_plugin.hpp>
#include <tactus/scene/scene_plugin.hpp>
#include <tactus/scene_files/scene_files_plugin.hpp>
#include <tactus/simulation/simulation.hpp>

namespace tactus::tests {

/// A simulation with scenes, physics and navigation, and no frames.
struct NavGame {
    struct Options {
        unsigned threads = 1;
        NavSettings settings;
        AssetSettings assets{.root = "no assets", .watch = false};
        std::function<void(Services&)> provide;
    };

    NavGame() : NavGame(Options{}) {}
    explicit NavGame(const Options& options) {
        services.provide<Log>([this](Severity, std::string_view message) { log.emplace_back(message); });
        services.provide<Workers>(options.threads);
        services.provide<Assets>(services.get<Workers>(), services.get<Log>(), options.assets);
        services.provide<NavSettings>(options.settings);
        services.provide<PhysicsSettings>(
            PhysicsSettings{.max_bodies = 16'384, .max_body_pairs = 4096, .max_contacts = 2048});
        if (options.provide) options.provide(services);
        auto& schedule = world.add_resource<Schedule>(world);
        world.add_resource<Simulation>(world);
        schedule.add_plugin<ScenePlugin>();
        schedule.add_plugin<SceneFilesPlugin>();
        schedule.add_plugin<PhysicsPlugin>();
        schedule.add_plugin<NavigationPlugin>();
        schedule.add("game", [this](World&) { each_tick(); }).in(phases::tick);
        world.start_game();
    }

    Simulation& simulation() { return world.resource<Simulation>(); }
    Navigation& navigation() { return world.resource<Navigation>(); }
    NavMesh mesh(const NavSize& size = {}) { return navigation().mesh(size); }
    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) simulation().step();
    }

    Entity box(Vec3 middle, Vec3 size, Quat rotation = {1, 0, 0, 0}) {
        return world.spawn(Transform{middle, rotation}, Collider::box(size));
    }
    /// With its top at height 0.
    Entity floor(float width, float depth) { return box({0, -0.5F, 0}, {width, 1, depth}); }
    void build(const std::vector<Shape>& shapes) {
        for (const Shape& shape : shapes) world.spawn(Collider{shape});
    }
    Vec3 position(Entity entity) const { return world.get<Transform>(entity).position; }
    const NavAgent& agent(Entity entity) const { return world.get<NavAgent>(entity); }

    std::vector<std::string> log;
    std::function<void()> each_tick = [] {};
    Services services;
    World world{services};
};

}  // namespace tactus::tests
