// Quality changes the look and never the play: at every level a room is as bright, and a wall stops the same light.
#include "stage.hpp"

namespace tactus::tests {
namespace {

struct Room : Stage, testing::Test {
    Room() {
        size = {160, 96};
        world.resource<Picture>().tone_mapping = true;
        world.resource<Sky>() = Sky::plain(Vec3(0.03F));
        world.get<Transform>(camera) = Transform::looking_at({3, 1.7F, 3.5F}, {-2, 1, -4});
    }

    /// Closed, 8 metres square and 3 high, with each wall one box.
    void build(const Material& material = {.colour = Vec3(0.6F), .roughness = 0.8F}) {
        const auto box = [&](Vec3 at, Vec3 sides) {
            world.spawn(Model{shapes::cube}, Transform{.position = at, .scale = sides}, material);
        };
        for (const float side : {-1.0F, 1.0F}) {
            box({4.15F * side, 1.5F, 0}, {0.3F, 3, 8.6F});
            box({0, 1.5F, 4.15F * side}, {8.6F, 3, 0.3F});
            box({0, 1.5F + 1.65F * side, 0}, {8.6F, 0.3F, 8.6F});
        }
    }
    double brightness(int render, int shadows, int post) {
        quality.pin(entries::render, render);
        quality.pin(entries::shadows, shadows);
        quality.pin(entries::post, post);
        const Shot shot = shoot();
        double sum = 0;
        for (std::size_t at = 0; at < shot.rgba.size(); at += 4)
            sum += 0.2126 * shot.rgba[at] + 0.7152 * shot.rgba[at + 1] + 0.0722 * shot.rgba[at + 2];
        return sum / (size.width * size.height);
    }
    void expect_as_bright_at_every_level() {
        const double best = brightness(14, 4, 3);
        EXPECT_GT(best, 10);
        for (const auto [render, shadows, post] : {std::array{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {8, 3, 0}, {14, 0, 3}})
            EXPECT_NEAR(brightness(render, shadows, post) / best, 1, 0.2) << render << " " << shadows << " " << post;
    }
};

TEST_F(Room, LitByOneLampIsAsBrightAtEveryLevel) {
    build();
    world.spawn(PointLight{.colour = {1, 0.6F, 0.3F}, .intensity = 6}, Transform::at({-1, 2, -2}));
    expect_as_bright_at_every_level();
}

TEST_F(Room, OfMetalIsAsBrightAtEveryLevel) {
    build({.colour = {0.9F, 0.7F, 0.3F}, .roughness = 0.3F, .metallic = 1});
    world.spawn(SpotLight{.outer_angle = 1}, Transform::looking_at({2, 2.5F, 2}, {-3, 0, -3}));
    expect_as_bright_at_every_level();
}

TEST_F(Room, LitByManySmallLampsAndAGlowingPanelIsAsBrightAtEveryLevel) {
    build();
    for (int across = 0; across < 10; ++across) {
        for (int along = 0; along < 10; ++along)
            world.spawn(PointLight{.intensity = 0.3F, .range = 1},
                        Transform::at(Vec3(across, 0, along) * 0.8F + Vec3(-3.6F, 0.4F, -3.6F)));
    }
    world.spawn(Model{shapes::cube}, Transform{.position = {-1, 1.5F, -4}, .scale = {3, 1, 0.1F}},
                Material{.emission = {0.2F, 0.8F, 1}});
    expect_as_bright_at_every_level();
}

TEST_F(Room, KeepsTheSunOutAtEveryLevel) {
    build();
    world.spawn(Sun{});
    world.spawn(PointLight{.intensity = 2}, Transform::at({0, 2, 0}));
    expect_as_bright_at_every_level();
}

TEST_F(Room, KeepsItsNeighboursLampsOutAtEveryLevel) {
    build();
    world.spawn(PointLight{.intensity = 2}, Transform::at({0, 2, 0}));
    for (const Vec3 at : {Vec3(6, 2, 0), Vec3(0, 2, 6), Vec3(-6, 2, 1), Vec3(1, 2, -6)})
        world.spawn(PointLight{.intensity = 60, .range = 14, .shadows = true}, Transform::at(at));
    expect_as_bright_at_every_level();
}

TEST_F(Room, AtTheLowestLevelALampsShadowsFollowItAtOnceAndItsCastersSoon) {
    world.get<Transform>(camera) = Transform::at({0, 0, 5});
    world.resource<Sky>() = Sky::plain(Vec3(0));
    world.spawn(Model{shapes::cube}, Transform{.position = {0, 0, -0.5F}, .scale = {20, 20, 1}});
    const Entity blocker = world.spawn(Model{shapes::cube}, Transform{.position = {4, 0, 2}, .scale = Vec3(1.5F)});
    const Entity lamp =
        world.spawn(PointLight{.intensity = 200, .range = 20, .shadows = true}, Transform::at({8, 0, 4}));
    quality.pin(entries::shadows, 0);
    EXPECT_EQ(shoot().centre(), Vec3(0));

    world.get<Transform>(lamp).position.x = -8;
    EXPECT_GT(shoot().centre().r, 100);
    world.get<Transform>(blocker).position.x = -4;
    for (int frame = 0; frame < 2; ++frame) draw();
    EXPECT_EQ(shoot().centre(), Vec3(0));
    world.despawn(blocker);
    for (int frame = 0; frame < 2; ++frame) draw();
    EXPECT_GT(shoot().centre().r, 100);
}

}  // namespace
}  // namespace tactus::tests
