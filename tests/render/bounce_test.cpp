#include <random>

#include <tactus/gpu/device.hpp>

#include "stage.hpp"

namespace tactus::tests {
namespace {

/// The camera is in a room of 4 by 4 by 4 metres around `place`, and faces its back wall.
struct BounceLight : Stage, testing::Test {
    enum Side : std::uint8_t { left, right, floor, ceiling, back, front };

    BounceLight() {
        world.resource<Picture>().bounce_light = true;
        world.get<Camera>(camera).field_of_view = 1.6F;
    }

    void build_room(const Material& material, const Transform& place = {}, float thickness = 0.1F) {
        for (int side = 0; side < 6; ++side) {
            Vec3 offset{0}, scale{4 + thickness};
            offset[side / 2] = side % 2 == 0 ? -2 : 2;
            scale[side / 2] = thickness;
            walls[side] = world.spawn(Model{shapes::cube}, material,
                                      Transform{place.position + place.rotation * offset, place.rotation, scale});
        }
        world.get<Transform>(camera) = {place.position + place.rotation * Vec3(0, 0, 1.5F), place.rotation};
    }
    Shot after(int count) {
        for (int frame = 1; frame < count; ++frame) draw();
        return shoot();
    }

    static constexpr Material plaster{Vec3(0.7F), 1};
    std::array<Entity, 6> walls;
};

TEST_F(BounceLight, NoSkyLeaksIntoAClosedRoomHoweverItLiesAndHoweverThinItsWallsAre) {
    world.resource<Sky>() = Sky::plain(Vec3(20));
    std::mt19937 random(3);
    const auto any = [&] { return std::uniform_real_distribution<float>(-1, 1)(random); };
    for (int level = 0; level < quality.level_count(entries::bounce); ++level) {
        quality.pin(entries::bounce, level);
        const Transform place{Vec3{any(), any(), any()} * 300.0F, glm::normalize(Quat{any(), any(), any(), any()})};
        build_room(plaster, place, 0.002F);
        // Switching it on settles the light at once.
        world.resource<Picture>().bounce_light = false;
        EXPECT_EQ(shoot().centre(), white);
        world.resource<Picture>().bounce_light = true;
        EXPECT_LE(shoot().brightest(), 2) << level;
        for (const Entity wall : walls) world.despawn(wall);
    }
}

TEST_F(BounceLight, ALampInItsOwnBulbBouncesAsABareOneDoes) {
    build_room(plaster);
    const Entity lamp = world.spawn(PointLight{.intensity = 2, .shadows = true}, Model{shapes::sphere},
                                    Transform{.position = {0, 0, 1.8F}, .scale = Vec3(0.2F)});
    const Shot in_bulb = shoot();
    world.remove<Model>(lamp);
    // Switching it on settles the light at once.
    world.resource<Picture>().bounce_light = false;
    draw();
    world.resource<Picture>().bounce_light = true;
    EXPECT_THAT(shoot().centre(), is_colour(in_bulb.centre(), 4));
}

TEST_F(BounceLight, GlowingWallsReachTheSumOfAllTheirBounces) {
    build_room({Vec3(0.8F, 0.5F, 0.2F), 1, 0, Vec3(0.1F)});
    EXPECT_THAT(after(40).centre(), is_colour(encoded(0.1F / (1.0F - Vec3(0.8F, 0.5F, 0.2F))), 8));
}

TEST_F(BounceLight, AWallColoursWhatIsNearItAndShowsInMetal) {
    build_room(plaster);
    world.get<Material>(walls[left]).colour = {0.9F, 0, 0};
    world.get<Material>(walls[front]).colour = {0, 0, 0.9F};
    world.spawn(PointLight{.colour = Vec3(1), .intensity = 3, .shadows = true}, Transform::at({0, 1, 0.5F}));
    world.spawn(Model{shapes::sphere}, Transform::at({0, 0, -1}), Material{Vec3(1), 0.1F, 1});
    const Shot shot = shoot();
    const Vec3 near_red = shot.at(0.25F, 0.4F), far_from_it = shot.at(0.75F, 0.4F);
    EXPECT_GT(near_red.r / near_red.g, 1.04F * far_from_it.r / far_from_it.g);
    // The blue wall is behind the camera.
    EXPECT_GT(shot.at(0.5F, 0.51F).b, shot.at(0.5F, 0.51F).g + 40);
}

TEST_F(BounceLight, AnOpenPlainLooksAsItDoesWithout) {
    world.resource<Sky>() = {};
    world.spawn(Model{shapes::plane}, Transform{.position = {0, -1, 0}, .scale = Vec3(500)}, plaster);
    const Shot with = shoot();
    world.resource<Picture>().bounce_light = false;
    EXPECT_LT(with.mean_difference(shoot()), 1);
}

TEST_F(BounceLight, ItFollowsALampAndSleepsWhileNothingChanges) {
    build_room(plaster);
    const Entity lamp = world.spawn(PointLight{.intensity = 3, .shadows = true}, Transform::at({0, 1, 0}));
    EXPECT_GT(shoot().centre().r, 100);
    int frames_asleep = 0;
    for (int frame = 0; frame < 300 && frames_asleep < 20; ++frame) {
        shoot();
        frames_asleep = world.resource<RenderStats>().probes_traced == 0 ? frames_asleep + 1 : 0;
    }
    EXPECT_EQ(frames_asleep, 20);

    world.get<PointLight>(lamp).intensity = 0;
    EXPECT_GT(shoot().centre().r, 50);
    EXPECT_LT(after(60).centre().r, 15);
}

TEST_F(BounceLight, FramesThatDoNotWaitComeToTheSamePicture) {
    build_room(plaster);
    world.spawn(PointLight{.intensity = 3}, Transform::at({0, 1, 0}));
    world.resource<RenderSettings>().wait_for_models = false;
    do {
        shoot();
        gpu.device().wait_for_pipelines();
    } while (world.resource<RenderStats>().probes_traced == 0);
    const Shot gradual = after(60);

    world.resource<RenderSettings>().wait_for_models = true;
    world.resource<Picture>().bounce_light = false;
    EXPECT_GT(gradual.mean_difference(shoot()), 30);
    world.resource<Picture>().bounce_light = true;
    EXPECT_LT(gradual.mean_difference(shoot()), 3);
}

TEST_F(BounceLight, ADoorShutsTheSkyOutAndAWallThatChangesColourStaysAWall) {
    world.resource<Sky>() = Sky::plain(Vec3(1));
    build_room({Vec3(0.4F), 1});
    const Transform shut = world.get<Transform>(walls[front]);
    world.get<Transform>(walls[front]).position.x += 10;
    EXPECT_GT(shoot().centre().r, 60);

    world.get<Transform>(walls[front]) = shut;
    for (int frame = 0; frame < 160; ++frame) {
        world.get<Material>(walls[ceiling]).colour.r = 0.1F * static_cast<float>(frame % 3);
        draw();
    }
    EXPECT_LT(shoot().centre().g, 4);
}

TEST_F(BounceLight, BlendedThingsAreInTheDarkTooButAViewOfAnotherLayerIsNot) {
    world.resource<Sky>() = Sky::plain(Vec3(1));
    build_room(plaster);
    world.spawn(Model{shapes::sphere}, Material{.opacity = 0.9F}, RenderLayers{3});
    world.spawn(Model{shapes::plane}, Transform{.position = {0, -1, 0}}, Material{.opacity = 0.9F});
    EXPECT_LE(shoot().brightest(), 2);

    world.spawn(Camera{.texture = "icon", .layers = 2}, Transform::at({0, 0, 0.7F}));
    world.spawn(Model{assets.add("screen", card())}.showing("icon"), Transform::at({0, 0, 1}), CastsNoShadow{});
    EXPECT_GT(after(2).centre().r, 200);
}

TEST_F(BounceLight, AFloorMirrorsWhatMovesOnIt) {
    world.get<Camera>(camera).field_of_view = 0.8F;
    world.get<Transform>(camera) = Transform::at({0, 1, 5});
    world.spawn(Model{shapes::plane}, Transform{.scale = Vec3(50)}, Material{Vec3(1), 0.05F, 1});
    world.spawn(Model{assets.add("card", card({0, 1, 0, 1}))}, Transform::at({0, 0.5F, -1}), CastsNoShadow{});
    // The card's middle is mirrored 1.5 metres under the eye, 6 away.
    const float down = 0.5F + 0.5F * (1.5F / 6) / std::tan(0.4F);
    for (const bool bounce : {true, false}) {
        world.resource<Picture>().bounce_light = bounce;
        const Shot shot = shoot();
        EXPECT_THAT(shot.at(0.5F, down), is_colour(green, 12));
        EXPECT_THAT(shot.at(0.75F, down), is_colour(black, 2));
    }
    world.resource<Picture>().screen_reflections = false;
    EXPECT_THAT(shoot().at(0.5F, down), is_colour(black, 2));
}

TEST(BounceLightRuns, TwoGiveTheSamePicture) {
    const auto run = [] {
        Stage stage;
        stage.world.resource<Picture>().bounce_light = true;
        stage.world.spawn(Sun{});
        for (const float place : pixel_centres(6))
            stage.world.spawn(Model{shapes::cube}, Transform::at({place - 3, std::fmod(place, 2.0F) - 1, -place}));
        for (int frame = 0; frame < 10; ++frame) {
            stage.world.get<Transform>(stage.camera).position.z -= 0.3F;
            stage.draw();
        }
        return stage.shoot();
    };
    EXPECT_EQ(run().largest_difference(run()), 0);
}

}  // namespace
}  // namespace tactus::tests
