// Two levels from scene files. Space goes through the portal, F5 saves the game and F9 loads it.
#include <tactus/tactus.hpp>
using namespace tactus;

struct Spin {
    float speed = 1;
    static constexpr bool simulated = true;
    TACTUS_REFLECT(Spin, speed | hint::range(-10, 10))
};

struct Portal {
    std::string leads_to;
    static constexpr bool simulated = true;
    TACTUS_REFLECT(Portal, leads_to | hint::scene)
};

struct Progress {
    int portals_taken = 0;
    TACTUS_REFLECT(Progress, portals_taken)
};

struct Levels : App {
    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({0, 4, 9}, {0, 1, 0}), Unsaved{});
        world.add_resource<Progress>();

        auto& scenes = world.resource<Scenes>();
        scenes.save_resource<Progress>();
        scenes.rename_field<Spin>("rate", "speed");
        world.subscribe<SaveFailed>([](World& all, const SaveFailed& failed) {
            all.resource<Window>().set_title("Not saved: " + failed.error.message);
        });
        or_throw(scenes.open("scenes/meadow.scene"));
    }

    void fixed_update(World& world) override {
        const float dt = world.resource<Time>().delta;
        world.each([&](Transform& transform, const Spin& spin) { transform.rotate_y(spin.speed * dt); });

        auto& scenes = world.resource<Scenes>();
        const auto& input = world.resource<Input>();
        world.each([&](const Portal& portal) {
            scenes.preload(portal.leads_to);
            if (!input.pressed(Key::space)) return;
            ++world.resource<Progress>().portals_taken;
            report(world, scenes.open(portal.leads_to));
        });

        if (input.pressed(Key::f5)) report(world, scenes.save_game("quick"));
        if (input.pressed(Key::f9)) report(world, scenes.load_game("quick"));
    }

    static void report(World& world, const Result<>& result) {
        if (!result) world.resource<Log>().error("{}", result.error().message);
    }
};

int main(int argc, char** argv) { return launch<Levels>(argc, argv); }
