// A tower falls over. Hold Backspace to run time backwards; F5 and F9 are quick-save and quick-load.
#include <deque>

#include <tactus/tactus.hpp>
using namespace tactus;

struct Game : App {
    std::deque<Snapshot> past;
    std::optional<Snapshot> quick_save;

    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({9, 6, 12}, {0, 3, 0}));
        world.spawn(Sun{});
        world.spawn(Transform{.position = {0, -0.5F, 0}, .scale = {40, 1, 40}}, Model{shapes::cube},
                    Collider::box({1, 1, 1}));
        for (int i = 0; i < 32; ++i) {
            const Vec3 place = Vec3(glm::ivec3{i % 2, i / 4, i / 2 % 2}) + Vec3{-0.5F, 0.5F, -0.5F};
            world.spawn(Transform::at(place), Model{shapes::cube}, Material{.colour = {0.9F, 0.1F * place.y, 0.1F}},
                        Collider::box({1, 1, 1}), Body{});
        }
        world.spawn(Transform::at({-20, 1, 0}), Model{shapes::sphere}, Collider::sphere(0.5F),
                    Body{.mass = 40, .velocity = {16, 7, 0}});
    }

    void update(World& world) override {
        const Input& input = world.resource<Input>();
        if (input.pressed(Key::f5)) quick_save = Snapshot::take(world).value();
        if (input.pressed(Key::f9) && quick_save) quick_save->restore(world);

        if (!input.down(Key::backspace)) {
            past.push_back(Snapshot::take(world).value());
            if (past.size() > 600) past.pop_front();
        } else if (!past.empty()) {
            past.back().restore(world);
            if (past.size() > 1) past.pop_back();
        }
    }
};

int main(int argc, char** argv) { return launch<Game>(argc, argv); }
