// Up to 16 players push crates about. The first has WASD; Enter joins with the arrows, and South with a gamepad.
// F5 and F9 write the simulation to bytes and read it back, and Backspace takes back the last 60 frames.
#include <deque>

#include <tactus/simulation/simulation.hpp>
#include <tactus/tactus.hpp>
using namespace tactus;

struct Pusher {
    int player = 0;
    TACTUS_REFLECT(Pusher, player)
};

struct Game : App {
    std::deque<Simulation::State> past;
    std::string bytes;

    void setup(World& world) override {
        auto& input = world.resource<Input>();
        input.bind("right", {Key::d, {Key::a, -1}, Key::right, {Key::left, -1}, GamepadAxis::left_x});
        input.bind("back", {Key::s, {Key::w, -1}, Key::down, {Key::up, -1}, {GamepadAxis::left_y, -1}});
        input.join({.keys = Input::Seat::Keys::left});
        world.spawn(Camera{}, Transform::looking_at({0, 12, 14}, {0, 0, 0}));
        world.spawn(Sun{});
        world.spawn(Transform{.position = {0, -0.5F, 0}, .scale = {24, 1, 24}}, Model{shapes::cube}, Collider{});
        for (int i = 0; i < 12; ++i) {
            const float angle = 0.5236F * static_cast<float>(i);
            world.spawn(Transform::at({5 * exact::sin(angle), 0.5F, 5 * exact::cos(angle)}), Model{shapes::cube},
                        Body{});
        }
    }

    void update(World& world) override {
        auto& input = world.resource<Input>();
        if (input.pressed(Key::enter)) input.join({.keys = Input::Seat::Keys::right});
        for (int pad = 0; pad < max_gamepads; ++pad) {
            if (input.pressed({GamepadButton::south, pad})) input.join({.gamepad = pad});
        }

        auto& simulation = world.resource<Simulation>();
        if (input.pressed(Key::f5)) bytes = or_throw(simulation.write());
        if (input.pressed(Key::f9) && !bytes.empty()) or_throw(simulation.read(bytes, "the quick save"));
        past.push_back(simulation.capture());
        if (past.size() > 60) past.pop_front();
        if (input.pressed(Key::backspace)) simulation.restore(past.front());
    }

    void fixed_update(World& world) override {
        for (const Input::Player& player : world.resource<Input>().players()) {
            if (player.joined()) spawn_pusher(world, player.number());
            const Vec2 wish = player.vector("right", "back");
            world.each([&](Entity entity, const Pusher& pusher, Body& body) {
                if (pusher.player != player.number()) return;
                body.velocity = {6 * wish.x, body.velocity.y, 6 * wish.y};
                if (player.left()) world.despawn(entity);
            });
        }
    }

    static void spawn_pusher(World& world, int player) {
        const Vec3 colour = glm::fract(Vec3{0.9F, 0.2F, 0.1F} + Vec3{0.37F, 0.61F, 0.83F} * static_cast<float>(player));
        world.spawn(Pusher{player}, Transform::at({player % 4 - 2, 1, player / 4 - 2}), Model{shapes::sphere},
                    Material{colour}, Collider::sphere(0.5F), Body{.mass = 20});
    }
};

int main(int argc, char** argv) { return launch<Game>(argc, argv); }
