// Two views with a history, side by side. The left has a red wall that hides blue cubes, and a screen that shows a
// camera's green texture. The right has a box's shadow from a lamp. X takes the red wall and the box away.
#include <cstdio>

#include <tactus/tactus.hpp>

namespace tactus::tests {
namespace {

class Views final : public App {
public:
    void setup(World& world) override {
        world.resource<Picture>().bounce_light = false;
        world.resource<RenderSettings>().anti_aliasing = RenderSettings::AntiAliasing::temporal;
        world.resource<Sky>() = Sky::plain(Vec3(0));
        world.spawn(Camera{.area = {0, 0, 0.5F, 1}}, Transform::at({0, 0, 5}));
        wall_ = world.spawn(Model{shapes::cube}, Transform{.scale = {20, 20, 1}},
                            Material{.colour = Vec3(0), .emission = {1, 0, 0}});
        for (int cube = 0; cube < 30; ++cube)
            world.spawn(Model{shapes::cube}, Transform{.position = {0, 0, -9 - cube}, .scale = Vec3(3)},
                        Material{.colour = Vec3(0), .emission = {0, 0, 1}});
        world.spawn(Camera{.texture = "feed",
                           .texture_width = 16,
                           .texture_height = 16,
                           .layers = 2,
                           .background = Camera::Background::colour,
                           .background_colour = {0, 1, 0}});
        world.spawn(Model{shapes::cube}.showing("feed"), Transform::at({0, 1.4F, 1}));

        world.spawn(Camera{.area = {0.5F, 0, 0.5F, 1}}, Transform::at({100, 0, 5}));
        world.spawn(Model{shapes::cube}, Transform{.position = {100, 0, 0}, .scale = {20, 20, 1}},
                    Material{.roughness = 1});
        box_ = world.spawn(Model{shapes::cube}, Transform::at({104, 0, 2.5F}));
        world.spawn(PointLight{.intensity = 400, .range = 20, .shadows = true}, Transform::at({108, 0, 4.5F}));
    }

    void update(World& world) override {
        const RenderStats& stats = world.resource<RenderStats>();
        std::puts(text("{} objects and {} shadow maps", stats.objects_drawn, stats.shadow_maps_drawn).c_str());
        if (!world.resource<Input>().pressed(Key::x)) return;
        world.despawn(wall_);
        world.despawn(box_);
    }

private:
    Entity wall_, box_;
};

}  // namespace
}  // namespace tactus::tests

int main(int argc, char** argv) { return tactus::launch<tactus::tests::Views>(argc, argv); }
