#pragma once

#include <gmock/gmock.h>

#include <tactus/physics/physics.hpp>
#include <tactus/physics/physics_plugin.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene/scene_plugin.hpp>

#include "support/misuse.hpp"
#include "support/near.hpp"
#include "support/scheduled_world.hpp"

namespace tactus::tests {

/// Stands in for the renderer's Model.
struct OwnModel {
    std::string path;
};

/// A world with physics, and a floor whose top is at height 0.
struct PhysicsWorld : ScheduledWorld {
    explicit PhysicsWorld(unsigned threads = 1,
                          PhysicsSettings settings = {.max_bodies = 2048, .max_body_pairs = 8192, .max_contacts = 4096})
        : ScheduledWorld(threads) {
        services.provide<PhysicsSettings>(settings);
        schedule.add_plugin<ScenePlugin>();
        schedule.add_plugin<PhysicsPlugin>([](const World& all, Entity entity) {
            const OwnModel* model = all.find<OwnModel>(entity);
            return model ? std::string_view(model->path) : std::string_view();
        });
        schedule.add("game", [this](World&) { each_tick(); }).in(phases::tick);
        floor = world.spawn(Transform::at({0, -0.5F, 0}), Collider::box({200, 1, 200}));
    }

    Physics& physics() { return world.resource<Physics>(); }
    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) frame();
    }
    Entity box(Vec3 at, Body body = {}) { return world.spawn(Transform::at(at), body, Collider::box({1, 1, 1})); }
    Entity wall(Vec3 at, Vec3 size, Quat rotation = {1, 0, 0, 0}) {
        return world.spawn(Transform{at, rotation}, Collider::box(size));
    }
    Vec3 position(Entity entity) const { return world.get<Transform>(entity).position; }
    const Body& body(Entity entity) const { return world.get<Body>(entity); }

    std::function<void()> each_tick = [] {};
    Entity floor;
};

}  // namespace tactus::tests
