#include "stage.hpp"

#include <array>
#include <cmath>

using namespace tactus;

namespace showcase {
namespace {

void add_solid(World& world, const char* shape, const Transform& transform, Vec3 colour) {
    world.spawn(transform, Model{shape}, Material{.colour = colour, .roughness = 0.75F}, Collider::box(Vec3{1}));
}

/// Stands on a circle, facing its centre.
Transform on_circle(float angle, float radius, float height, Vec3 size) {
    Transform transform{.position = {radius * exact::sin(angle), height, radius * exact::cos(angle)}, .scale = size};
    transform.rotate_y(angle);
    return transform;
}

}  // namespace

float scatter(std::uint64_t index, std::uint32_t salt) {
    Hasher hasher;
    hasher.add(index << 8 | salt);
    return static_cast<float>(hasher.digest() >> 40) / (1 << 24);
}

Vec3 palette(float place) {
    static const std::array<Vec3, 5> colours{{{0.85F, 0.1F, 0.07F},
                                              {0.95F, 0.42F, 0.04F},
                                              {0.95F, 0.75F, 0.25F},
                                              {0.03F, 0.5F, 0.45F},
                                              {0.04F, 0.18F, 0.6F}}};
    const float position = glm::fract(place) * colours.size();
    const auto index = static_cast<std::size_t>(position);
    return glm::mix(colours[index % colours.size()], colours[(index + 1) % colours.size()],
                    glm::smoothstep(0.6F, 1.0F, glm::fract(position)));
}

float surge(const Time& time) {
    const auto seconds = static_cast<float>(to_seconds(time.elapsed % std::chrono::seconds(24)));
    return glm::smoothstep(5.0F, 8.0F, seconds) - glm::smoothstep(15.0F, 18.0F, seconds);
}

void build_plaza(World& world) {
    const Vec3 stone{0.72F, 0.62F, 0.48F}, marble{0.82F, 0.79F, 0.73F};
    world.spawn(Sun{.direction = {0.62F, -0.58F, -0.35F}, .intensity = 4});
    world.spawn(Transform{.position = {0, -0.3F, 0}, .scale = {2000, 1, 2000}}, Model{shapes::plane},
                Material{.colour = {0.17F, 0.26F, 0.09F}, .roughness = 1});
    world.spawn(Transform::at({0, -1, 0}), Collider::box({200, 2, 200}));

    for (int i = 0; i < 25 * 25; ++i) {
        const int column = i % 25 - 12, row = i / 25 - 12;
        const Vec3 centre = Vec3{column * 2, -0.25F, row * 2};
        if (glm::length(centre) > 24.5F) continue;
        const float shade = (i % 2 == 0 ? 0.62F : 0.76F) + 0.1F * scatter(i, 0);
        world.spawn(Transform{.position = centre, .scale = {1.96F, 0.5F, 1.96F}}, Model{shapes::cube},
                    Material{.colour = stone * shade, .roughness = 0.6F}, CastsNoShadow{});
    }

    constexpr int columns = 20;
    for (int i = 0; i < columns; ++i) {
        const float angle = turn * static_cast<float>(i) / columns, between = angle + turn / columns / 2;
        // The colonnade is open on one side, and what is left of it there makes seats.
        const bool standing = i >= 5 && i < 16;
        const float height = standing ? 7 : 0.4F + 1.2F * scatter(i, 1);
        add_solid(world, shapes::cube, on_circle(angle, 20, 0.25F, {1.9F, 0.5F, 1.9F}), marble);
        add_solid(world, shapes::cylinder, on_circle(angle, 20, 0.5F + height / 2, {1.3F, height, 1.3F}), marble);
        if (standing) add_solid(world, shapes::cube, on_circle(angle, 20, 7.7F, {1.8F, 0.4F, 1.8F}), marble);
        if (standing && i < 15)
            add_solid(world, shapes::cube, on_circle(between, 19.75F, 8.35F, {6.5F, 0.9F, 1.5F}), marble);
        add_solid(world, shapes::cube, on_circle(angle, 8, 0.35F, {2.62F, 0.7F, 0.6F}), marble);
    }
    add_solid(world, shapes::cylinder, {.position = {0, 0.3F, 0}, .scale = {3.2F, 0.6F, 3.2F}}, marble);
    world.spawn(Transform{.position = {0, 1.5F, 0}, .scale = Vec3{2}}, Model{shapes::sphere},
                Material{.colour = {1, 0.74F, 0.33F}, .roughness = 0.18F, .metallic = 1}, Collider::sphere(0.5F));
}

}  // namespace showcase
