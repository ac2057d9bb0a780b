#include "scenes.hpp"

#include <cmath>
#include <random>

namespace tactus::bench {
namespace {

struct Dice {
    std::mt19937_64 engine;

    float between(float low, float high) { return low + (high - low) * static_cast<float>(engine() >> 40) * 0x1p-24F; }
    Vec3 within(Vec3 low, Vec3 high) {
        return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    }
    Quat turn() { return glm::angleAxis(between(0, 6.28F), glm::normalize(within(Vec3(-1), Vec3(1)))); }
};

struct Orbit {
    Vec3 centre;
    float phase;
};

void add_ground(World& world, float side, Vec3 colour) {
    world.spawn(Model{shapes::cube}, Transform{.position = {0, -0.5F, 0}, .scale = {side, 1, side}},
                Material{.colour = colour, .roughness = 0.8F});
}

/// Gives a shape a texture of speckled tiles, since what resolution takes from a real game is mostly texture.
Model speckled(World& world, const char* shape, float repeats) {
    constexpr std::uint32_t side = 256;
    Dice dice{std::mt19937_64(2)};
    ImageData image{side, side};
    for (std::uint32_t texel = 0; texel < side * side; ++texel) {
        const bool joint = texel % 64 < 3 || texel / side % 64 < 3;
        const auto shade = static_cast<std::uint8_t>(dice.between(200, 255) * (joint ? 0.6F : 1));
        image.pixels.insert(image.pixels.end(), {shade, shade, shade, 255});
    }
    ModelData model = *make_shape(shape);
    model.images = {image};
    model.materials[0].base_colour_texture = {.image = 0, .transform = {Vec3(repeats, 0, 0), Vec3(0, repeats, 0)}};
    return Model{world.resource<Assets>().add(text("speckled {}", std::string_view(shape).substr(6)), model)};
}

}  // namespace

void build_swarm(Rig& rig, int objects, int lights, std::uint64_t seed) {
    World& world = rig.world();
    Dice dice{std::mt19937_64(seed)};
    const Vec3 low{-70, 0.6F, -70}, high{70, 5, 70};
    world.spawn(Camera{}, Transform::looking_at({0, 42, 112}, {0, 0, 20}));
    world.spawn(Sun{.intensity = 1.5F});
    world.resource<Picture>().shadow_distance = 200;
    add_ground(world, 600, Vec3(0.3F));
    for (int index = 0; index < objects; ++index) {
        world.spawn(Model{index % 16 == 0 ? shapes::sphere : shapes::cube},
                    Transform{.rotation = dice.turn(), .scale = Vec3(dice.between(0.2F, 0.45F))},
                    Material{dice.within(Vec3(0.2F), Vec3(0.9F)), dice.between(0.2F, 0.9F), index % 5 == 0 ? 1.0F : 0},
                    Orbit{dice.within(low, high), dice.between(0, 6.28F)});
    }
    for (int index = 0; index < lights; ++index) {
        world.spawn(PointLight{dice.within(Vec3(0.1F), Vec3(1)), 14, 7},
                    Orbit{dice.within(low, high), dice.between(0, 6.28F)});
    }
    rig.update = [](World& moving) {
        const auto seconds = static_cast<float>(to_seconds(moving.resource<Time>().elapsed));
        moving.parallel_each([seconds](Transform& transform, const Orbit& orbit) {
            transform.position =
                orbit.centre + Vec3(std::cos(seconds + orbit.phase), 0, std::sin(seconds + orbit.phase));
        });
    };
}

void build_landscape(Rig& rig, int objects, std::uint64_t seed) {
    World& world = rig.world();
    Dice dice{std::mt19937_64(seed)};
    const float half = std::sqrt(static_cast<float>(objects));
    const Entity camera = world.spawn(Camera{});
    world.spawn(Sun{});
    add_ground(world, 4 * half, {0.16F, 0.24F, 0.08F});
    for (int index = 0; index < objects; ++index) {
        Transform place{dice.within({-half, 0, -half}, {half, 0, half}),
                        glm::angleAxis(dice.between(0, 6.28F), Vec3(0, 1, 0))};
        const bool tree = index % 8 == 0, boulder = index % 8 == 1, house = index % 512 == 2;
        place.scale = house ? Vec3(5, 4, 7) : tree ? Vec3(1.4F, 3.5F, 1.4F) : Vec3(0.7F);
        place.scale *= dice.between(0.5F, 1.2F);
        place.position.y = place.scale.y * 0.45F;
        const Vec3 colour = house ? Vec3(0.8F, 0.6F, 0.4F) : tree ? Vec3(0.05F, 0.2F, 0.06F) : Vec3(0.35F);
        world.spawn(Model{tree      ? shapes::cone
                          : boulder ? shapes::sphere
                                    : shapes::cube},
                    place, Material{colour * dice.between(0.6F, 1.2F), 0.8F});
    }
    rig.update = [camera, half](World& flown) {
        const auto angle = static_cast<float>(to_seconds(flown.resource<Time>().elapsed)) * 0.2F;
        const Vec3 around(std::cos(angle), 0, std::sin(angle));
        const Vec3 eye = around * half * 0.1F + Vec3(0, 14, 0);
        flown.get<Transform>(camera) = Transform::looking_at(eye, eye + Vec3(-around.z, -0.2F, around.x));
    };
}

void build_cubes(Rig& rig, int objects, std::uint64_t seed) {
    World& world = rig.world();
    Dice dice{std::mt19937_64(seed)};
    world.spawn(Camera{}, Transform::looking_at({0, 70, 20}, {0, 0, 0}));
    world.spawn(Sun{.shadows = false});
    world.spawn(Model{shapes::cube}, Transform{.position = {0, -0.5F, 0}, .scale = {400, 1, 400}});
    for (int index = 1; index < objects; ++index) {
        world.spawn(Model{shapes::cube},
                    Transform{dice.within({-70, 0.5F, -70}, {70, 6, 70}), dice.turn(), Vec3(0.4F)});
    }
}

void build_courtyard(Rig& rig) {
    World& world = rig.world();
    Dice dice{std::mt19937_64(1)};
    world.spawn(Camera{});
    world.spawn(Sun{.direction = {-0.7F, -0.6F, 0.15F}});
    world.spawn(speckled(world, shapes::plane, 500), Transform{.scale = Vec3(1000)},
                Material{{0.4F, 0.37F, 0.32F}, 0.8F});
    const std::array kinds{speckled(world, shapes::cube, 1), Model{shapes::sphere}, Model{shapes::torus},
                           speckled(world, shapes::cone, 2), speckled(world, shapes::cylinder, 2)};
    for (int index = 0; index < 1500; ++index) {
        const float spread = index < 250 ? 12 : 60, size = dice.between(0.3F, index < 250 ? 1.2F : 2.5F);
        world.spawn(
            kinds[index % kinds.size()],
            Transform{dice.within({-spread, size / 2, -spread}, {spread, size / 2, spread}), dice.turn(), Vec3(size)},
            Material{dice.within(Vec3(0.05F), Vec3(0.9F)), dice.between(0.1F, 0.9F), index % 7 == 0 ? 1.0F : 0});
    }
    for (int index = 0; index < 24; ++index) {
        const float angle = static_cast<float>(index) * 0.2618F;
        const Vec3 foot = Vec3(std::cos(angle), 0, std::sin(angle)) * 9.0F;
        world.spawn(Model{shapes::cylinder}, Transform{.position = foot + Vec3(0, 2, 0), .scale = {0.4F, 4, 0.4F}},
                    Material{Vec3(0.7F)});
        world.spawn(Model{shapes::cube},
                    Transform{foot + Vec3(0, 4.2F, 0), glm::angleAxis(-angle, Vec3(0, 1, 0)), {2.5F, 0.4F, 2.2F}},
                    Material{Vec3(0.7F)});
        if (index % 3 != 0) continue;
        world.spawn(Model{shapes::sphere}, Transform{.position = foot * 0.92F + Vec3(0, 2.5F, 0), .scale = Vec3(0.25F)},
                    Material{.emission = {40, 20, 6}}, PointLight{{1, 0.55F, 0.2F}, 8, 7, true}, CastsNoShadow{});
    }
}

}  // namespace tactus::bench
