// For sprites.test.js: lit smoke before more smoke, a pixel-art sprite, and two bars, of which a wall hides one.
#include <tactus/tactus.hpp>
using namespace tactus;

struct Sprites : App {
    void setup(World& world) override {
        world.resource<Picture>().bounce_light = false;
        world.spawn(Camera{.projection = Camera::Projection::orthographic, .height = 8, .pixel_size = 0},
                    Transform::at({0, 0, 5}));
        world.resource<Sky>() = Sky::plain(Vec3(0));
        world.resource<RenderSettings>().anti_aliasing = RenderSettings::AntiAliasing::temporal;
        world.resource<Assets>().add("white", ImageData{1, 1, {255, 255, 255, 255}});
        world.spawn(PointLight{.intensity = 14}, Transform::at({-2, 2, 3}));
        for (const auto& [depth, colour] : {std::pair{1.0F, Vec4{1, 0, 0, 1}}, {0.0F, Vec4{0, 0, 1, 1}}}) {
            const ParticleStyle smoke{.velocity = Vec3(0), .scatter = 0, .size = 2, .colour = colour, .image = "white"};
            world.spawn(Transform::at({-2, 2, depth}), Emitter{60, smoke});
        }
        world.spawn(
            Transform::at({2, 2, 0}),
            WorldSprite{.image = "white", .height = 2, .colour = {0, 1, 0, 1}, .lit = false, .pixel_art = true});

        world.spawn(Model{shapes::cube}, Transform::at({2, -2, 2}), Material{Vec3(0)});
        for (const float x : {-2.0F, 2.0F}) {
            ui::above(world, {.offset = {x, -2, 0}, .behind_walls = true},
                      {.anchor = ui::Anchor::centre, .width = 16, .height = 16, .true_size = true})
                .with(ui::Panel{.colour = ui::rgb(0x0000ff), .radius = 0, .border = 0, .shadow = 0});
        }
    }
};

int main(int argc, char** argv) { return launch<Sprites>(argc, argv); }
