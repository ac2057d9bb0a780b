// Materials with WGSL of their own. Edit build/release/bin/assets/lava.wgsl while it runs.
#include <tactus/tactus.hpp>
using namespace tactus;

struct Game : App {
    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({0, 1.6F, 3.2F}, {0, 0.8F, 0}));
        world.spawn(Sun{});
        world.spawn(Model{shapes::plane}, Transform{.scale = Vec3(500)}, Material{.colour = Vec3(0.2F)});
        world.spawn(Model{shapes::sphere, "lava.wgsl"}, Transform{.position = {0, 0.8F, 0}, .scale = Vec3(1.6F)});
        world.spawn(Model{shapes::sphere, "dissolve.wgsl"}, ShaderParameters{}, Transform::at({1.6F, 0.5F, 0}));
        world.spawn(ProjectedDecal{.colour = Vec3(0), .size = {3, 0.2F, 3}}, Transform::at({0, 0, 0}));
    }
    void update(World& world) override {
        const float seconds = static_cast<float>(to_seconds(world.resource<Time>().elapsed));
        world.each([&](ShaderParameters& parameters) { parameters.first.x = 0.4F + 0.3F * exact::sin(seconds); });
    }
};

int main(int argc, char** argv) { return launch<Game>(argc, argv); }
