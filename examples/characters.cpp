// A hero and two followers, set up as downloaded characters are: with clips from another file, a part of the model
// hidden, and a prop in one hand. WASD walks, and space waves.
#include <tactus/navigation/navigation.hpp>
#include <tactus/tactus.hpp>

#include "walker.hpp"
using namespace tactus;

/// Stands in for two downloads: "knight", which faces +Z, has a shield and has no clips; and "moves", which has clips.
void add_stand_ins(Assets& assets) {
    ModelData knight = walker::make();
    knight.nodes.front().parent = static_cast<std::uint32_t>(knight.nodes.size());
    knight.nodes.push_back({.name = "Armature", .rotation = {0, 0, 1, 0}});
    assets.add("moves", knight);

    knight.animations.clear();
    knight.primitives.push_back(make_shape(shapes::cube).value().primitives.front());
    knight.primitives.back().material = 0;
    knight.meshes.push_back({.primitives = {1}});
    knight.nodes.push_back({"Shield", walker::detail::hand, {-0.07F, 0, 0}, {1, 0, 0, 0}, {0.04F, 0.6F, 0.45F}, 1});
    assets.add("knight", knight);
}

void show_pace(Animator& animator, Vec3 velocity) {
    animator.blend({{"Idle", 0}, {"Walk", 1.4F}, {"Run", 4}}, glm::length(velocity));
}

struct Party : App {
    Entity hero;

    void setup(World& world) override {
        add_stand_ins(world.resource<Assets>());
        world.spawn(Camera{}, Transform::looking_at({0, 2.5F, 6}, {0, 1, 0}));
        world.spawn(Sun{});
        world.spawn(Transform{.position = {0, -0.5F, 0}, .scale = {30, 1, 30}}, Model{shapes::cube},
                    Material{{0.2F, 0.3F, 0.12F}, 1}, Collider{});
        world.resource<Input>().bind("right", {Key::d, {Key::a, -1}, GamepadAxis::left_x});
        world.resource<Input>().bind("back", {Key::s, {Key::w, -1}, {GamepadAxis::left_y, -1}});
        world.resource<Input>().bind("wave", {Key::space, GamepadButton::south});

        Animator animator{"Idle"};
        animator.clip_files = {"moves"};
        animator.set_mask(1, {"RightArm"});
        hero = world.spawn(Model{"knight"}, animator, Character{.radius = 0.3F, .height = 1.8F});

        const Transform grip{.position = {0, -0.06F, -0.35F}, .scale = {0.03F, 0.06F, 0.9F}};
        world.spawn(Parent{hero}, OnBone{"RightHand", grip}, Model{shapes::cube});

        for (const float x : {-5.0F, 5.0F}) {
            world.spawn(Model{"knight"}.without({"Shield"}), Material{{1, 0.35F, 0.08F}}, animator,
                        Transform::at({x, 0, -4}), NavAgent{.target = hero, .speed = 3, .stop_distance = 1});
        }
    }

    void fixed_update(World& world) override {
        const auto& input = world.resource<Input>();
        const Vec2 wish = input.vector("right", "back");
        const Vec3 walk = Vec3{wish.x, 0, wish.y} * 4.0F;
        world.get<Character>(hero).walk = walk;
        world.get<Transform>(hero).face(walk, 0.07F, world.resource<Time>().delta);

        auto& animator = world.get<Animator>(hero);
        show_pace(animator, walk);
        if (input.pressed("wave")) animator.play("Wave", {.loop = false, .restart = true, .layer = 1});
        if (animator.finished(1)) animator.stop(1);

        world.each([](Animator& follower, const NavAgent& agent) { show_pace(follower, agent.velocity); });
    }
};

int main(int argc, char** argv) { return launch<Party>(argc, argv); }
