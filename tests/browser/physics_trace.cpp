// Plays seeded scenes, and prints a hash of every bit that physics gave in each tick. The scenes are built with exactly
// rounded arithmetic alone, so any difference between two platforms is physics' own.
#include <cstdio>

#include <tactus/ecs/state_hash.hpp>
#include <tactus/frame/random.hpp>
#include <tactus/physics/physics.hpp>
#include <tactus/physics/physics_plugin.hpp>
#include <tactus/scene/scene_plugin.hpp>

#include "support/scheduled_world.hpp"

namespace tactus::tests {
namespace {

class TracedScene : ScheduledWorld {
public:
    TracedScene() {
        services.provide<PhysicsSettings>(PhysicsSettings{1024, 8192, 4096});
        schedule.add_plugin<ScenePlugin>();
        schedule.add_plugin<PhysicsPlugin>();
        world.spawn(Transform::at({0, -1.5F, 0}), Collider::box({200, 1, 200}));
    }

    void simple_shapes() {
        for (int i = 0; i < 20; ++i) {
            drop(Shape::box(size()));
            drop(Shape::sphere(size().x / 2));
            drop(Shape::capsule(0.2F, 1));
        }
    }

    void hulls() {
        for (int i = 0; i < 15; ++i) {
            drop(hull());
            drop(Shape::compound({hull().at({0.3F, 0, 0}, turn()), Shape::box(size())}));
        }
    }

    void meshes() {
        terrain();
        for (int i = 0; i < 12; ++i) {
            drop(hull());
            drop(Shape::sphere(size().x / 2));
            drop(Shape::box(size()));
        }
    }

    void joints() {
        Entity above;
        for (int i = 0; i < 24; ++i) {
            const Entity link = drop(Shape::box(size()));
            const Vec3 axis = random_.direction();
            Joint joints[] = {Joint::hinge(link, above, size(), axis), Joint::slider(link, above, axis),
                              Joint::distance(link, above, 0, 6), Joint::fixed(link, above)};
            Joint& joint = joints[i % 4];
            if (i % 4 < 2) std::tie(joint.min, joint.max) = std::pair(-1.0F, 2.0F);
            if (i % 8 < 2) std::tie(joint.motor_speed, joint.motor_strength) = std::pair(1.0F, 50.0F);
            world.spawn(joint);
            above = i % 6 == 5 ? Entity{} : link;
        }
    }

    void characters() {
        terrain();
        for (int i = 0; i < 6; ++i) world.spawn(Transform::at({3 + 0.3 * i, 0.2 * i, 0}), Collider::box({2, 0.2F, 5}));
        world.spawn(Transform::at({-3, 0.3F, 0}), Collider::box({3, 0.2F, 3}),
                    Body{.motion = Motion::kinematic, .angular_velocity = {0, 1, 0}});
        world.spawn(Collider{.shape = Shape::box({0.1F, 9, 9}), .sensor = true});
        for (int i = 0; i < 12; ++i) {
            world.spawn(Transform::at(spot()), Character{});
            drop(Shape::box(size()));
        }
    }

    void play(const char* name) {
        const Physics& physics = world.resource<Physics>();
        for (int tick = 0; tick < 600; ++tick) {
            world.each([&](Character& character, const Transform& at) {
                if (tick % 40 == 0) character.walk = spot() - at.position;
                if (character.grounded && random_.chance(0.01F)) character.jump = 5;
            });
            frame();
            Hasher contacts, casts;
            for (const Contact& contact : physics.contacts()) {
                contacts.add(std::array{contact.first, contact.second});
                contacts.add(std::array{contact.point, contact.normal, Vec3{contact.speed}});
            }
            const Vec3 origin = spot();
            for (const std::optional<Hit>& hit : {physics.cast_ray(origin, {0.1F, -1, 0}),
                                                  physics.cast_shape(Shape::sphere(0.3F), origin, {0, -1, 0.1F})}) {
                if (hit) casts.add(std::array{hit->point, hit->normal, Vec3{hit->distance}});
            }
            std::puts(text("{}, tick {}: state {:016x}, contacts {:016x}, casts {:016x}", name, tick,
                           world.state_hash(), contacts.digest(), casts.digest())
                          .c_str());
        }
    }

private:
    Vec3 size() { return {random_.between(0.1F, 1), random_.between(0.1F, 1), random_.between(0.1F, 1)}; }
    Vec3 spot() { return {random_.between(-4, 4), random_.between(2, 6), random_.between(-4, 4)}; }
    Quat turn() { return glm::normalize(Quat{1, random_.direction()}); }

    Shape hull() {
        std::vector<Vec3> points(14);
        for (Vec3& point : points) point = random_.direction() / 2.0F;
        return Shape::convex(points);
    }

    Entity drop(const Shape& shape) {
        const Transform at{spot(), turn(), size() + 0.5F};
        const Body body{.mass = random_.between(1, 20), .velocity = random_.direction() * 4.0F};
        return world.spawn(at, body, Collider{.shape = shape, .restitution = 0.3F});
    }

    void terrain() {
        constexpr std::uint32_t side = 21;
        Shape ground{Shape::Kind::mesh};
        for (std::uint32_t i = 0; i < side * side; ++i) {
            const std::uint32_t x = i % side, z = i / side;
            ground.points.emplace_back(x - 10.0, random_.between(-0.3F, 0.3F), z - 10.0);
            if (x + 1 < side && z + 1 < side)
                ground.indices.insert(ground.indices.end(), {i, i + side, i + 1, i + 1, i + side, i + side + 1});
        }
        world.spawn(Collider{ground});
    }

    Random random_{1};
};

}  // namespace
}  // namespace tactus::tests

int main(int /*argc*/, char** /*argv*/) {
    using tactus::tests::TracedScene;
    for (const auto& [name, build] : {std::pair("simple shapes", &TracedScene::simple_shapes),
                                      {"hulls", &TracedScene::hulls},
                                      {"meshes", &TracedScene::meshes},
                                      {"joints", &TracedScene::joints},
                                      {"characters", &TracedScene::characters}}) {
        TracedScene scene;
        (scene.*build)();
        scene.play(name);
    }
}
