#include <tactus/frame/random.hpp>
#include <tactus/gpu/device.hpp>

#include "stage.hpp"

namespace tactus::tests {
namespace {

/// A floor, seen from above.
struct ShadowCache : Stage, testing::Test {
    ShadowCache() {
        box({0, -0.5F, 0}, {200, 1, 200});
        world.get<Transform>(camera) = Transform::looking_at({0, 12, 4}, {0, 0, 0});
    }

    Entity box(Vec3 at, Vec3 sides = Vec3(1)) {
        return world.spawn(Model{shapes::cube}, Transform{.position = at, .scale = sides}, Material{.roughness = 1});
    }
    /// A lamp in a closed box with walls 10 cm thick.
    Entity boxed_lamp(Vec3 at) {
        for (int axis = 0; axis < 3; ++axis) {
            for (const float side : {-0.3F, 0.3F}) {
                Vec3 offset{0}, sides{0.7F};
                offset[axis] = side;
                sides[axis] = 0.1F;
                box(at + offset, sides);
            }
        }
        return world.spawn(PointLight{.intensity = 30, .range = 5, .shadows = true}, Transform::at(at));
    }
    /// From here on, frames spread their work as they do in play.
    void play() {
        draw();
        world.resource<RenderSettings>().wait_for_models = false;
    }
    /// With nothing cached. A frame that has no shadows at all empties the cache.
    Shot shoot_afresh() {
        const auto set_shadows = [&](bool on) {
            world.each([on](Sun& sun) { sun.shadows = on; });
            world.each([on](PointLight& light) { light.shadows = on; });
        };
        set_shadows(false);
        draw();
        set_shadows(true);
        return shoot();
    }

    const RenderStats& stats = world.resource<RenderStats>();
};

TEST_F(ShadowCache, WhatIsStillIsDrawnOnceAndAMoverAloneUntilItHasSettled) {
    size = {16, 16};
    world.spawn(Sun{});
    world.spawn(PointLight{.shadows = true}, Transform::at({0, 4, 0}));
    for (int index = 0; index < 50; ++index) box({index % 7 - 3, 0.5F, index / 7 - 3}, Vec3(0.5F));
    const Entity mover = box({0, 2, 0});
    shoot();
    EXPECT_GT(stats.shadow_triangles_drawn, 50 * 12);
    // Neither turning round nor writing the same values again is a change.
    world.get<Transform>(camera).rotate_y(2);
    world.each([](Transform& place) { place.position.x += 0; });
    shoot();
    EXPECT_EQ(stats.shadow_maps_drawn, 0);

    world.get<Transform>(camera).rotate_y(-2);
    for (int frame = 0; frame < 3; ++frame) {
        world.get<Transform>(mover).position.x += 0.01F;
        shoot();
    }
    EXPECT_GT(stats.shadow_maps_drawn, 0);
    EXPECT_LE(stats.shadow_triangles_drawn, 12 * stats.shadow_maps_drawn);
    for (int frame = 0; frame < 130; ++frame) draw();
    EXPECT_EQ(stats.shadow_maps_drawn, 0);
}

TEST_F(ShadowCache, ThePictureIsThatOfAnEmptyCacheThroughRandomChanges) {
    Random random;
    const auto somewhere = [&] { return Vec3(random.between(-5, 5), random.between(0.5F, 2), random.between(-5, 5)); };
    world.spawn(Sun{.intensity = 1});
    const Entity lamp =
        world.spawn(PointLight{.intensity = 20, .range = 15, .shadows = true}, Transform::at({0, 4, 0}));
    assets.add("thing", *make_shape(shapes::cube));
    std::vector<Entity> things(30);
    for (Entity& thing : things) thing = world.spawn(Model{"thing"}, Transform::at(somewhere()));
    quality.pin(entries::shadows, 3);
    draw();
    for (int round = 0; round < 18; ++round) {
        const Entity thing = things.back();
        things.pop_back();
        switch (round % 9) {
            case 0: world.despawn(thing); break;
            case 1: world.get<Transform>(thing).position = somewhere(); break;
            case 2: world.add(thing, Hidden{}); break;
            case 3: world.add(thing, CastsNoShadow{}); break;
            case 4: world.add(thing, Material{.opacity = 0.5F}); break;
            case 5: world.add(thing, Model{shapes::torus}); break;
            case 6: box(somewhere()); break;
            case 7: assets.add("thing", *make_shape(round < 9 ? shapes::capsule : shapes::cone)); break;
            default: world.get<Transform>(lamp).position = somewhere() + Vec3(0, 3, 0);
        }
        const Shot first = shoot(), cached = shoot(), fresh = shoot_afresh();
        ASSERT_LE(cached.largest_difference(fresh), 2) << round;
        // A lamp that has just moved has one map for everything, whose soft edges differ a little.
        ASSERT_LT(first.mean_difference(fresh), round % 9 == 8 ? 0.5 : 0.02) << round;
    }
}

TEST_F(ShadowCache, SixtyFourLampsCastShadowsAtOnceAtEveryLevel) {
    std::vector<Entity> lamps;
    lamps.reserve(64);
    for (int index = 0; index < 64; ++index)
        lamps.push_back(boxed_lamp(Vec3(index % 8, 0, index / 8) * 1.2F + Vec3(-4.2F, 1, -4.2F)));
    for (const int level : {0, 4}) {
        quality.pin(entries::shadows, level);
        EXPECT_EQ(shoot().brightest(), 0) << level;
        EXPECT_EQ(stats.lights_with_shadows, 64);
    }
    for (const Entity lamp : lamps) world.get<Transform>(lamp).position.y += 1;
    EXPECT_GT(shoot().centre().r, 100);
}

TEST_F(ShadowCache, LampsPastTheLimitGoOutAndNoneShinesThroughItsWallsMeanwhile) {
    quality.pin(entries::shadows, 0);
    play();
    for (int index = 0; index < 100; ++index) boxed_lamp(Vec3(index % 10, 0, index / 10) + Vec3(-4.5F, 1, -4.5F));
    for (int frame = 0; frame < 16; ++frame) {
        world.get<Transform>(camera).position.x += frame < 8 ? 0 : 0.5F;
        ASSERT_EQ(shoot().brightest(), 0) << frame;
        ASSERT_LT(stats.shadow_maps_drawn, 120);
    }
    EXPECT_GE(stats.lights_with_shadows, 72);
}

TEST_F(ShadowCache, ALampThatLosesItsMapsFadesOut) {
    size = {16, 16};
    quality.pin(entries::shadows, 0);
    world.spawn(PointLight{.intensity = 6, .range = 4, .shadows = true}, Transform::at({0, 2, 0}));
    play();
    std::vector<float> brightness{shoot().centre().r};
    // Larger on screen, and too faint to see.
    for (int index = 0; index < 80; ++index)
        world.spawn(PointLight{.intensity = 1e-6F, .range = 9, .shadows = true}, Transform::at({0, 8, 3}));
    for (int frame = 0; frame < 9; ++frame) brightness.push_back(shoot().centre().r);
    EXPECT_TRUE(std::ranges::is_sorted(brightness, std::greater()));
    EXPECT_GT(brightness[4], brightness[0] / 2);
    EXPECT_EQ(brightness.back(), 0);
}

TEST_F(ShadowCache, AThinWallStopsALampThatAlmostTouchesIt) {
    box({0, 2, 0}, {0.04F, 4, 30});
    world.spawn(PointLight{.intensity = 40, .range = 14, .shadows = true}, Transform::at({0.05F, 1.5F, 0}));
    for (const int level : {0, 4}) {
        quality.pin(entries::shadows, level);
        const Shot shot = shoot();
        EXPECT_GT(shot.at(0.6F, 0.5F).r, 100);
        for (const float across : {0.2F, 0.4F, 0.46F})
            EXPECT_EQ(shot.at(across, 0.5F), Vec3(0)) << level << " " << across;
    }
}

TEST_F(ShadowCache, TheSunsShadowsStayUnderAMovingCameraATurningSunAndChangesOfLevel) {
    size = {16, 16};
    const Entity sun = world.spawn(Sun{.direction = {0, -1, 0}});
    // A long roof above the camera's way.
    box({50, 20, 0}, {120, 1, 6});
    play();
    for (int frame = 0; frame < 60; ++frame) {
        world.get<Transform>(camera).position.x += frame == 30 ? 40 : 0.4F;
        world.get<Sun>(sun).direction.x += frame < 20 ? 0 : frame < 45 ? 0.0002F : 0.01F;
        if (frame % 12 == 5) quality.pin(entries::shadows, frame / 12 * 3 % 4);
        const Shot shot = shoot();
        ASSERT_EQ(shot.centre(), Vec3(0)) << frame;
        ASSERT_GT(shot.at(0.5F, 0.05F).r, 100) << frame;
    }
}

}  // namespace
}  // namespace tactus::tests
