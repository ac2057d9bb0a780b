// A material with WGSL of its own. Edit build/release/bin/assets/lava.wgsl while it runs.
#include <tactus/tactus.hpp>
using namespace tactus;

struct Game : App {
    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({0, 1.6F, 3.2F}, {0, 0.8F, 0}));
        world.spawn(Sun{});
        world.spawn(Model{shapes::plane}, Transform{.scale = Vec3(500)}, Material{.colour = Vec3(0.2F)});
        world.spawn(Model{shapes::sphere, "lava.wgsl"}, Transform{.position = {0, 0.8F, 0}, .scale = Vec3(1.6F)});
    }
};

int main(int argc, char** argv) { return launch<Game>(argc, argv); }
