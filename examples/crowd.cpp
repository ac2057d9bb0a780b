// Two hundred chasers follow the player up stairs, over a gap and through a gate.
// WASD walks, space opens and shuts the gate, and N shows the mesh and the paths.
#include <tactus/navigation/navigation.hpp>
#include <tactus/tactus.hpp>
using namespace tactus;

struct Chase : App {
    Entity hero, gate;

    static Entity block(World& world, Vec3 middle, Vec3 size, Vec3 colour = Vec3{0.45F}) {
        return world.spawn(Transform{.position = middle, .scale = size}, Model{shapes::cube}, Material{colour},
                           Collider{});
    }

    static void dress(World& world, Entity entity, Vec3 colour) {
        const Transform body{.position = {0, 0.7F, 0}, .scale = {0.56F, 1.4F, 0.56F}};
        const Transform head{.position = {0, 1.6F, 0.08F}, .scale = Vec3{0.42F}};
        world.spawn(Parent{entity}, body, Model{shapes::cylinder}, Material{colour});
        world.spawn(Parent{entity}, head, Model{shapes::sphere}, Material{colour});
    }

    void build_level(World& world) {
        block(world, {0, -0.5F, 0}, {44, 1, 30}, {0.2F, 0.25F, 0.18F});
        block(world, {0, 1, -6}, {1, 2, 10});
        block(world, {0, 1, 9}, {1, 2, 12});
        gate = block(world, {0, 1, 1}, {0.4F, 2, 4}, {0.5F, 0.25F, 0.08F});
        world.add(gate, Body{.motion = Motion::kinematic});
        for (const float x : {9.0F, 17.0F}) block(world, {x, 1, -9}, {5, 2, 6});
        for (int step = 1; step < 10; ++step) {
            const float height = 2 - 0.2F * static_cast<float>(step);
            block(world, {9, height / 2, -6.2F + 0.4F * static_cast<float>(step)}, {3, height, 0.4F});
        }

        world.spawn(Transform::at({11, 2, -9}), NavLink{.to = {4, 0, 0}});
        world.spawn(Transform::at({17, 0, -5.5F}), NavLink{.to = {0, 2, -1}, .move = NavMove::ladder});
        world.spawn(Transform::at({10, 0, 7}), NavArea{.size = {7, 1, 7}, .cost = 5});
        world.spawn(Transform{.position = {10, 0, 7}, .scale = {7, 0.02F, 7}}, Model{shapes::cube},
                    Material{{0.1F, 0.06F, 0.03F}});
    }

    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({0, 27, 24}, {0, 0, 1}));
        world.spawn(Sun{});
        build_level(world);
        hero = world.spawn(Transform::at({9, 2, -9}), Character{});
        dress(world, hero, {0.1F, 0.4F, 1});
        auto& input = world.resource<Input>();
        input.bind("right", {Key::d, {Key::a, -1}});
        input.bind("back", {Key::s, {Key::w, -1}});

        auto& random = world.resource<Random>();
        const NavMesh mesh = world.resource<Navigation>().mesh();
        for (int i = 0; i < 200; ++i) {
            const Vec3 start = mesh.random_point(random, {-12, 0, 0}, 10).value();
            const Entity chaser = world.spawn(Transform::at(start), NavAgent{.target = hero, .speed = 3});
            dress(world, chaser, {0.9F, random.between(0.1F, 0.4F), 0.1F});
        }
    }

    void fixed_update(World& world) override {
        const auto& input = world.resource<Input>();
        const Vec2 wish = input.vector("right", "back");
        world.get<Character>(hero).walk = Vec3{wish.x, 0, wish.y} * 6.0F;
        if (!input.pressed(Key::space)) return;
        const bool is_shut = world.get<const Transform>(gate).position.y > 0;
        world.resource<Tweens>().start(gate, Tween().to<Transform>("position.y", is_shut ? -1.1F : 1, 0.5F));
    }

    void update(World& world) override {
        auto& navigation = world.resource<Navigation>();
        if (world.resource<Input>().pressed(Key::n)) navigation.debug_draw = !navigation.debug_draw;
    }
};

int main(int argc, char** argv) { return launch<Chase>(argc, argv); }
