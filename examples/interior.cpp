// Two closed rooms, built from blocks on a grid and lit by lamps. WASD walks, and Q and E turn the camera.
#include <array>
#include <string_view>

#include <tactus/tactus.hpp>
using namespace tactus;

constexpr float cell_size = 2, room_height = 4;

// clang-format off
/// Walls are #, lamps hang over *, and the hero starts at @.
constexpr std::array<std::string_view, 7> plan{"############",
                                               "#......#...#",
                                               "#......#...#",
                                               "#..@.......#",
                                               "#....*.#.*.#",
                                               "#......#...#",
                                               "############"};
// clang-format on

void add_block(World& world, Vec3 centre, Vec3 size, Vec3 colour) {
    world.spawn(Model{shapes::cube}, Material{.colour = colour, .roughness = 0.8F}, Collider::box({1, 1, 1}),
                Transform{.position = centre, .scale = size});
}

void add_lamp(World& world, Vec3 position) {
    world.spawn(PointLight{.colour = {1, 0.7F, 0.4F}, .intensity = 14, .range = 14, .shadows = true},
                Model{shapes::sphere}, Material{.emission = {6, 4, 2}}, CastsNoShadow{},
                Transform{.position = position, .scale = Vec3{0.25F}});
}

void add_cell(World& world, char kind, Vec3 floor) {
    const Vec3 up{0, 1, 0}, slab{cell_size, 0.4F, cell_size};
    add_block(world, floor - up * 0.2F, slab, {0.3F, 0.2F, 0.15F});
    add_block(world, floor + up * (room_height + 0.2F), slab, Vec3{0.5F});
    if (kind == '#') add_block(world, floor + up * (room_height / 2), {cell_size, room_height, cell_size}, Vec3{0.5F});
    if (kind == '*') add_lamp(world, floor + up * 2.8F);
}

/// The hero walks relative to it, so ticks own it and the camera only copies it.
struct Heading {
    float yaw = -1.4F;
    TACTUS_FIELDS(Heading, yaw)
};

struct Rooms : App {
    Entity hero, camera;

    void setup(World& world) override {
        for (std::size_t row = 0; row < plan.size(); ++row) {
            for (std::size_t column = 0; column < plan[row].size(); ++column) {
                const Vec3 floor = Vec3{column, 0, row} * cell_size;
                add_cell(world, plan[row][column], floor);
                if (plan[row][column] == '@') hero = world.spawn(Transform::at(floor), Character{});
            }
        }
        world.spawn(Parent{hero}, Model{shapes::capsule}, Material{{0.1F, 0.3F, 0.9F}},
                    Transform{.position = {0, 0.9F, 0}, .scale = {0.6F, 0.9F, 0.6F}});

        world.resource<Fog>().density = 0;
        world.resource<Picture>().exposure = 1.2F;

        camera = world.spawn(Camera{}, FollowCamera{.target = hero, .pitch = 0.25F, .distance = 4});

        auto& input = world.resource<Input>();
        input.bind("right", {Key::d, {Key::a, -1}, GamepadAxis::left_x});
        input.bind("forward", {Key::w, {Key::s, -1}, GamepadAxis::left_y});
        input.bind("turn", {Key::q, {Key::e, -1}, {GamepadAxis::right_x, -1}});
        world.add_resource<Heading>();
    }

    void fixed_update(World& world) override {
        const auto& input = world.resource<Input>();
        float& yaw = world.resource<Heading>().yaw;
        yaw += 2 * input.value("turn") * world.resource<Time>().delta;
        const Vec2 wish = input.vector("right", "forward");
        world.get<Character>(hero).walk = exact::angle_axis(yaw, Vec3{0, 1, 0}) * Vec3{wish.x, 0, -wish.y} * 4.0F;
    }

    void update(World& world) override { world.get<FollowCamera>(camera).yaw = world.resource<const Heading>().yaw; }
};

int main(int argc, char** argv) { return launch<Rooms>(argc, argv); }
