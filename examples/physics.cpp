// A character among crates. WASD walks, space jumps, F fires a ball, and G shows the colliders.
#include <cmath>

#include <tactus/tactus.hpp>
using namespace tactus;

struct Yard : App {
    Entity hero, lift;

    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({0, 7, 12}, {0, 1, 0}));
        world.spawn(Sun{});

        const Model cube{shapes::cube};
        world.spawn(Transform{.position = {0, -0.5F, 0}, .scale = {30, 1, 30}}, cube, Collider::box({1, 1, 1}));
        for (int row = 0; row < 4; ++row) {
            for (int i = 0; i < 4 - row; ++i) {
                const Transform at = Transform::at({1.1 * i + 0.55 * row - 1.65, 0.5 + row, -3});
                world.spawn(at, cube, Material{{0.8F, 0.4F, 0.1F}}, Collider::box({1, 1, 1}), Body{.mass = 5});
            }
        }

        const Transform doorway{.position = {4, 1.1F, 1}, .scale = {2, 2, 0.2F}};
        const Entity door = world.spawn(doorway, cube, Material{{0.1F, 0.5F, 0.2F}}, Body{.mass = 20});
        world.spawn(Joint::hinge(door, {}, {1, 0, 0}, {0, 1, 0}));

        const Transform slab{.position = {-5, 0, 0}, .scale = {3, 0.3F, 3}};
        lift = world.spawn(slab, cube, Material{{0.1F, 0.3F, 0.8F}}, Body{.motion = Motion::kinematic});

        hero = world.spawn(Transform::at({0, 0, 4}), Character{.radius = 0.45F});
        world.spawn(Parent{hero}, Transform{.position = {0, 0.9F, 0}, .scale = Vec3{0.9F}}, Model{shapes::capsule},
                    Material{{0.8F, 0.1F, 0.1F}});

        auto& input = world.resource<Input>();
        input.bind("right", {Key::d, {Key::a, -1}, GamepadAxis::left_x});
        input.bind("back", {Key::s, {Key::w, -1}, {GamepadAxis::left_y, -1}});
    }

    void fixed_update(World& world) override {
        const auto& input = world.resource<Input>();
        const auto& time = world.resource<Time>();
        auto& physics = world.resource<Physics>();

        auto& character = world.get<Character>(hero);
        const Vec2 wish = input.vector("right", "back");
        character.walk = Vec3{wish.x, 0, wish.y} * 5.0F;
        if (character.grounded && input.pressed(Key::space)) character.jump = 6;

        world.get<Transform>(lift).position.y = static_cast<float>(1.5 - 1.5 * exact::cos(to_seconds(time.elapsed)));

        if (input.pressed(Key::f) || time.tick == 30) {
            const Vec3 muzzle = world.get<Transform>(hero).position + Vec3{0, 1, -1};
            world.spawn(Transform{.position = muzzle, .scale = Vec3{0.6F}}, Model{shapes::sphere},
                        Collider::sphere(0.5F), Body{.mass = 20, .velocity = {0, 1, -18}, .continuous = true});
        }
        for (const Contact& contact : physics.contacts()) {
            if (contact.began && contact.speed > 7) throw_chips(world, contact.point);
        }
        if (input.pressed(Key::g)) physics.debug_draw = !physics.debug_draw;
    }

    static void throw_chips(World& world, Vec3 from) {
        for (int i = 0; i < 24; ++i) {
            const Vec3 velocity{3 * exact::cos(i), 2 + i % 4, 3 * exact::sin(i)};
            world.spawn(Transform{.position = from, .scale = Vec3{0.12F}}, Model{shapes::cube},
                        Material{{1, 0.8F, 0.3F}}, Debris{.velocity = velocity, .lifetime_seconds = 4});
        }
    }
};

int main(int argc, char** argv) { return launch<Yard>(argc, argv); }
