// Actions that the player can rebind. WASD or a stick moves the cube, and space makes it grow.
// R and then any key or button rebinds that, and the choice is kept in controls.json.
// The right mouse button turns the cube, and T lets you type the window's title.

#include <tactus/tactus.hpp>
using namespace tactus;

struct Controls : App {
    static constexpr const char* file = "controls.json";
    Entity cube;
    bool rebinding = false;
    std::string title;

    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({0, 0, 10}, {0, 0, 0}));
        world.spawn(Sun{});
        cube = world.spawn(Model{shapes::cube}, Material{{0.9F, 0.4F, 0.1F}});

        auto& input = world.resource<Input>();
        input.bind("grow", {Key::space, GamepadButton::south});
        input.bind("right", {Key::d, {Key::a, -1}, GamepadAxis::left_x});
        input.bind("up", {Key::w, {Key::s, -1}, GamepadAxis::left_y});

        Bindings saved = input.bindings();
        const Result<> loaded = saved.load(file);
        if (loaded) input.rebind(saved);
        if (!loaded && loaded.error().kind != Error::Kind::missing) report(world, loaded);
    }

    void update(World& world) override {
        auto& input = world.resource<Input>();
        if (input.mode.text_entry) {
            title += input.text();
            if (!input.text().empty()) world.resource<Window>().set_title(title);
            if (input.pressed(Key::enter)) input.mode.text_entry = false;
            return;
        }
        if (rebinding && input.first_pressed()) {
            input.bind("grow", {*input.first_pressed()});
            report(world, input.bindings().save(file));
            rebinding = false;
            return;
        }
        if (input.pressed(Key::r)) rebinding = true;
        if (input.pressed(Key::t)) input.mode.text_entry = true;

        auto& transform = world.get<Transform>(cube);
        transform.position += Vec3{input.vector("right", "up"), 0} * (5 * world.resource<Time>().delta);
        transform.scale = Vec3{input.down("grow") ? 2.0F : 1.0F};
        input.mode.relative_mouse = input.down(MouseButton::right);
        if (input.mode.relative_mouse) transform.rotate_y(input.mouse_motion().x * 0.01F);
    }

    static void report(World& world, const Result<>& result) {
        if (!result) world.resource<Log>().error("{}", result.error().message);
    }
};

int main(int argc, char** argv) { return launch<Controls>(argc, argv); }
