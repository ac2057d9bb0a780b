// A character that blends from standing to running, with a torch in its hand and dust at its heels.
// WASD walks, shift runs, and space waves.
#include <cmath>

#include <tactus/tactus.hpp>

#include "walker.hpp"
using namespace tactus;

struct Meadow : App {
    Entity hero;
    float pace = 0;

    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({0, 2.6F, 7}, {0, 1, 0}));
        world.spawn(Sun{});
        world.spawn(Transform{.scale = Vec3{400}}, Model{shapes::plane}, Material{{0.2F, 0.3F, 0.12F}, 1});
        world.resource<Assets>().add("walker", walker::make());

        world.spawn(Model{"walker"}, Animator{"Run"}, Transform::looking_at({-3, 0, -1}, {0, 0, 0}));
        add_hero(world);
        add_pacer(world);
        add_coin(world);
    }

    void add_hero(World& world) {
        Animator animator{"Idle"};
        animator.set_mask(1, {"RightArm"});
        for (const float seconds : {0.25F, 0.75F}) animator.add_event("Walk", seconds, "step");
        for (const float seconds : {0.15F, 0.46F}) animator.add_event("Run", seconds, "step");
        hero = world.spawn(Simulated{}, Model{"walker"}, Material{{1, 0.35F, 0.08F}}, animator,
                           Transform::looking_at({0, 0, 1}, {0.5F, 0, 2}));

        const ParticleStyle flame{.lifetime_seconds = 0.5F,
                                  .velocity = {0, 0, 0},
                                  .scatter = 0.25F,
                                  .acceleration = {0, 3, 0},
                                  .size = 0.16F,
                                  .end_size = 0.04F,
                                  .colour = {4, 1.2F, 0.2F, 0.7F},
                                  .glow = 1};
        world.spawn(Parent{hero}, OnBone{"LeftHand", Transform::at({0, -0.06F, -0.12F})}, Emitter{120, flame});

        world.subscribe<ClipEvent>([](World& all, const ClipEvent& step) {
            const ParticleStyle dust{.velocity = {0, 0.4F, 0},
                                     .drag = 3,
                                     .size = 0.15F,
                                     .end_size = 0.5F,
                                     .colour = {0.7F, 0.6F, 0.45F, 0.35F}};
            all.resource<Particles>().burst(all.get<const Transform>(step.entity).position, 12, dust);
        });
    }

    /// Its clip carries it along, and a tween steers it.
    static void add_pacer(World& world) {
        Animator animator{"Stride"};
        animator.root_motion = {.bone = "Hips"};
        const Entity pacer =
            world.spawn(Model{"walker"}, Material{{0.1F, 0.4F, 0.9F}}, animator, Transform::at({3, 0, -3}));
        const Quat quarter_turn = exact::angle_axis(glm::radians(90.0F), Vec3{0, 1, 0});
        world.resource<Tweens>().start(pacer, Tween{}.by(&Transform::rotation, quarter_turn, 3).repeat());
    }

    static void add_coin(World& world) {
        const Entity coin = world.spawn(Transform{.position = {2.5F, 0.6F, 1}, .scale = Vec3{0.5F}},
                                        Model{shapes::torus}, Material{{1, 0.7F, 0.2F}, 0.3F, 1});
        Tween bounce;
        bounce.to<Transform>("position.y", 1.8, 0.8F, Ease::out_cubic);
        bounce.also().to(&Material::emission, {6, 3, 0.5F}, 0.8F);
        bounce.to<Transform>("position.y", 0.1, 1, Ease::out_bounce);
        bounce.also().to(&Material::emission, {0, 0, 0}, 0.3F);
        world.resource<Tweens>().start(coin, bounce.wait(0.5F).repeat());
    }

    void fixed_update(World& world) override {
        const auto& input = world.resource<Input>();
        const float dt = world.resource<Time>().delta;
        const Vec3 heading{input.value(Key::d) - input.value(Key::a), 0, input.value(Key::s) - input.value(Key::w)};
        const float top = input.down(Key::left_shift) ? walker::run_speed : walker::walk_speed;
        pace += glm::clamp((heading == Vec3{0} ? 0 : top) - pace, -8 * dt, 5 * dt);

        auto& transform = world.get<Transform>(hero);
        if (heading != Vec3{0}) {
            transform.rotation = exact::slerp(transform.rotation, Transform::looking_at({}, heading).rotation, 10 * dt);
        }
        transform.position += transform.forward() * pace * dt;

        auto& animator = world.get<Animator>(hero);
        animator.blend({{"Idle", 0}, {"Walk", walker::walk_speed}, {"Run", walker::run_speed}}, pace);
        if (input.pressed(Key::space)) animator.play("Wave", {.loop = false, .restart = true, .layer = 1});
        if (animator.finished(1)) animator.stop(1);
    }
};

int main(int argc, char** argv) { return launch<Meadow>(argc, argv); }
