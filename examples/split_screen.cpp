// Two players on one screen, with a minimap, a mirror and an item's icon. One walks with WASD, and the other with the
// arrow keys.
#include <tactus/tactus.hpp>

#include "walker.hpp"
using namespace tactus;

/// Each player sees a mirror of their own, since what a mirror shows depends on who looks.
namespace layers {
constexpr std::uint32_t world = 1, map = 2, icon = 4, first_mirror = 8;
}

struct Player {
    std::string turn, walk;
    Entity camera, mirror_camera;
};

struct Spins {};

/// The mirror hangs on a wall, and faces +Z.
constexpr Vec3 mirror_middle{0, 1.6F, -6};
constexpr Vec2 mirror_size{6, 3};

struct SplitScreen : App {
    void setup(World& world) override {
        world.resource<Assets>().add("walker", walker::make());
        auto& input = world.resource<Input>();
        input.bind("turn 0", {Key::a, {Key::d, -1}});
        input.bind("walk 0", {Key::w, {Key::s, -1}});
        input.bind("turn 1", {Key::left, {Key::right, -1}});
        input.bind("walk 1", {Key::up, {Key::down, -1}});

        build_yard(world);
        add_player(world, 0, {1, 0.35F, 0.08F});
        add_player(world, 1, {0.1F, 0.4F, 0.9F});
        add_minimap(world);
        add_icon(world);
    }

    static void build_yard(World& world) {
        world.spawn(Sun{});
        world.spawn(Model{shapes::plane}, Transform{.scale = Vec3(400)}, Material{{0.25F, 0.33F, 0.15F}, 1});
        world.spawn(Model{shapes::cube},
                    Transform{.position = {0, 1.75F, mirror_middle.z - 0.26F}, .scale = {7, 3.5F, 0.5F}},
                    Material{{0.4F, 0.3F, 0.2F}});
        for (int pillar = 0; pillar < 12; ++pillar) {
            const Vec3 foot = exact::angle_axis(0.5236F * static_cast<float>(pillar), Vec3(0, 1, 0)) * Vec3(10, 0, 0);
            world.spawn(Model{shapes::cylinder}, Transform{.position = foot + Vec3(0, 2, 0), .scale = {1, 4, 1}},
                        Material{Vec3(0.7F)});
        }
    }

    static void add_player(World& world, int number, Vec3 colour) {
        const float left = 0.502F * static_cast<float>(number);
        const std::uint32_t own_mirror = layers::first_mirror << number;
        const std::string mirror = text("mirror {}", number);
        const Entity camera = world.spawn(Camera{.area = {left, 0, 0.498F, 1}, .layers = layers::world | own_mirror});
        const Entity mirror_camera =
            world.spawn(Camera{.texture = mirror, .texture_width = 512, .texture_height = 256});
        const Entity player =
            world.spawn(Model{"walker"}, Material{colour}, Animator{"Idle"}, Transform::at({6 * left - 1.5F, 0, -2}),
                        Player{text("turn {}", number), text("walk {}", number), camera, mirror_camera});
        world.spawn(Parent{player}, Model{shapes::sphere}, Transform{.position = {0, 5, 0}, .scale = Vec3(2)},
                    Material{.colour = Vec3(0), .emission = colour}, RenderLayers{layers::map}, CastsNoShadow{});

        // Its camera looks from behind the glass, so left and right change places.
        const Transform glass{
            mirror_middle, exact::angle_axis(glm::radians(90.0F), Vec3(1, 0, 0)), {-mirror_size.x, 1, mirror_size.y}};
        world.spawn(Model{shapes::plane}.showing(mirror), glass, Material{Vec3(0.85F)}, RenderLayers{own_mirror});
    }

    static void add_minimap(World& world) {
        const Camera map{.projection = Camera::Projection::orthographic,
                         .height = 26,
                         .texture = "map",
                         .layers = layers::world | layers::map,
                         .updates_per_second = 15};
        world.spawn(map, Transform{{0, 30, 0}, exact::angle_axis(glm::radians(-90.0F), Vec3(1, 0, 0))});
        world.spawn(ui::Node{.anchor = ui::Anchor::bottom, .width = 160},
                    ui::Image{.path = "camera:map", .tint = ui::rgb(0xb0b8c0), .radius = 80});
    }

    static void add_icon(World& world) {
        const Vec3 studio{0, 200, 0};
        world.spawn(Model{shapes::torus}, Transform{studio, exact::angle_axis(1.2F, Vec3(1, 0, 0))},
                    Material{{1, 0.75F, 0.3F}, 0.3F, 1}, RenderLayers{layers::icon}, Spins{});
        const Camera icon{.texture = "ring",
                          .texture_width = 128,
                          .texture_height = 128,
                          .layers = layers::icon,
                          .background = Camera::Background::transparent};
        world.spawn(icon, Transform::at(studio + Vec3(0, 0, 1.4F)));
        world.spawn(ui::Node{.anchor = ui::Anchor::top_left, .width = 96}, ui::Image{"camera:ring"});
    }

    void update(World& world) override {
        const float delta = world.resource<Time>().delta;
        const Input& input = world.resource<Input>();
        world.each([&](Transform& place, With<Spins>) { place.rotate_y(delta); });
        world.each([&](const Player& player, Transform& place, Animator& animator) {
            place.rotate_y(2.5F * input.value(player.turn) * delta);
            place.position += place.forward() * (3 * input.value(player.walk) * delta);
            animator.play(input.value(player.walk) != 0 ? "Run" : "Idle");

            const Vec3 eye = place.position - place.forward() * 4.5F + Vec3(0, 2.4F, 0);
            world.get<Transform>(player.camera) = Transform::looking_at(eye, place.position + Vec3(0, 1.3F, 0));
            look_through_mirror(world, player.mirror_camera, eye);
        });
    }

    /// From the eye's reflection, with the glass as the near plane.
    static void look_through_mirror(World& world, Entity entity, Vec3 eye) {
        const float distance = eye.z - mirror_middle.z;
        const Vec3 reflection{eye.x, eye.y, mirror_middle.z - distance};
        world.get<Transform>(entity) = Transform::looking_at(reflection, eye);
        auto& camera = world.get<Camera>(entity);
        camera.active = distance > 0.1F;
        camera.near_plane = distance;
        camera.field_of_view = 2 * exact::atan(mirror_size.y / 2 / distance);
        camera.lens_shift = Vec2(eye.x - mirror_middle.x, mirror_middle.y - eye.y) / (mirror_size / 2.0F);
    }
};

int main(int argc, char** argv) { return launch<SplitScreen>(argc, argv); }
