// The first step of docs/learning/tutorial.md.
#include <tactus/tactus.hpp>
using namespace tactus;

struct Bowling : App {
    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({0, 9, 13}, {0, -1, 0}));
        world.spawn(Sun{});
        world.resource<Sky>().ground = {0.12F, 0.25F, 0.5F};
        world.spawn(Model{shapes::cube}, Material{{0.1F, 0.45F, 0.3F}}, Collider::box({1, 1, 1}),
                    Transform{.position = {0, -0.5F, 0}, .scale = {12, 1, 12}});
    }
};

int main(int argc, char** argv) { return launch<Bowling>(argc, argv); }
