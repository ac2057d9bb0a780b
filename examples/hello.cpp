#include <tactus/tactus.hpp>
using namespace tactus;

struct Spin {
    float speed = 1;
};

struct Game : App {
    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({0, 2, 5}, {0, 0, 0}));
        world.spawn(Sun{});
        world.spawn(Model{"robot.glb"}, Spin{});
    }
    void update(World& world) override {
        const float dt = world.resource<Time>().delta;
        world.each([&](Transform& t, const Spin& spin) { t.rotate_y(spin.speed * dt); });
    }
};

int main(int argc, char** argv) { return launch<Game>(argc, argv); }
