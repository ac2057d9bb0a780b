// A character whose feet find the stairs and whose head follows a ball. Its clips come from another model.
// A and D walk, and space raises its arm.
#include <cmath>

#include <tactus/tactus.hpp>

#include "walker.hpp"
using namespace tactus;

struct Stairs : App {
    Entity hero, ball;

    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({1, 2, 5}, {1, 1.1F, 0}));
        world.spawn(Sun{});
        for (int step = 0; step < 6; ++step) {
            const auto up = static_cast<float>(step);
            const Transform place{.position = {step == 0 ? 0 : 9.6F + 0.4F * up, 0.17F * up - 0.5F, 0},
                                  .scale = step == 0 ? Vec3{60, 1, 60} : Vec3{20, 1, 3}};
            world.spawn(place, Model{shapes::cube}, Material{Vec3{0.3F}}, Collider{Shape::box(Vec3{1})});
        }
        ball =
            world.spawn(Simulated{}, Model{shapes::sphere}, Transform{.scale = Vec3{0.2F}}, Material{{1, 0.1F, 0.1F}});

        ModelData body = walker::make();
        body.animations.clear();
        world.resource<Assets>().add("body", std::move(body));
        world.resource<Assets>().add("moves", walker::make());
        Animator animator{"Idle"};
        animator.clip_files = {"moves"};
        hero = world.spawn(Model{"body"}, animator, Character{.radius = 0.15F},
                           Transform::looking_at({0.8F, 0.6F, 0}, {0.8F, 0.6F, 1}));
    }

    void fixed_update(World& world) override {
        const auto& input = world.resource<Input>();
        const auto seconds = static_cast<float>(to_seconds(world.resource<Time>().elapsed));
        const Vec3 target{1 + 2 * exact::sin(seconds), 2.2F, 1.5F};
        world.get<Transform>(ball).position = target;

        const float way = input.value(Key::d) - input.value(Key::a);
        world.get<Character>(hero).walk = {way * walker::walk_speed, 0, 0};
        if (way != 0) world.get<Transform>(hero).rotation = Transform::looking_at({}, {way, 0, 0}).rotation;

        auto& animator = world.get<Animator>(hero);
        animator.play(way == 0 ? "Idle" : "Walk");
        animator.look_at("Head", target, {.forward = {0, 0, -1}});
        const Transform raised{.rotation = exact::angle_axis(2.5F, Vec3{1, 0, 0})};
        animator.move("RightArm", input.down(Key::space) ? raised : Transform{}, 0.3F);

        const auto& physics = world.resource<Physics>();
        for (const char* foot : {"LeftFoot", "RightFoot"}) {
            const Vec3 above = bone_transform(world, hero, foot).value_or(Affine{}).position() + Vec3{0, 0.5F, 0};
            if (const auto ground = physics.cast_ray(above, {0, -1, 0}, 1.2F, {.except = hero})) {
                animator.plant(foot, ground->point, {.normal = ground->normal});
            } else {
                animator.release(foot);
            }
        }
    }
};

int main(int argc, char** argv) { return launch<Stairs>(argc, argv); }
