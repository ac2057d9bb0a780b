#include <tactus/gpu/device.hpp>
#include <tactus/gpu/encoders.hpp>
#include <tactus/render/picking.hpp>
#include <tactus/render/scene_targets.hpp>

#include "stage.hpp"

namespace tactus::tests {
namespace {

using Background = Camera::Background;

/// A red wall at the origin, and a green one 100 metres along X.
struct Views : Stage, testing::Test {
    Views() { size = {67, 41}; }

    Entity wall(float x, Vec3 colour) {
        return world.spawn(white, Transform{.position = {x, 0, 0}, .scale = Vec3(30)}, Material{colour});
    }
    Entity look_at_green(const Camera& settings) { return world.spawn(settings, Transform::at({100, 0, 5})); }

    const Model white{assets.add("card", card())};
    const Entity red_wall = wall(0, {1, 0, 0}), green_wall = wall(100, {0, 1, 0});
    const RenderStats& stats = world.resource<RenderStats>();
};

TEST_F(Views, ShareTheWindowWithNoGapAtEveryLevel) {
    world.get<Camera>(camera).area = {0, 0, 0.5F, 1};
    look_at_green({.area = {0.5F, 0, 0.5F, 1}});
    for (const auto mode : {RenderSettings::AntiAliasing::edges, RenderSettings::AntiAliasing::temporal}) {
        world.resource<RenderSettings>().anti_aliasing = mode;
        for (const auto& [render, post] : {std::pair(14, 0), {14, 1}, {6, 3}, {2, 1}, {0, 0}}) {
            quality.pin(entries::render, render);
            quality.pin(entries::post, post);
            const Shot shot = shoot();
            for (const float x : pixel_centres(67)) {
                for (const float down : {0.0F, 0.999F})
                    ASSERT_THAT(shot.at(x / 67, down), is_colour(x < 34 ? red : green, 12))
                        << render << " " << post << " " << x;
            }
        }
    }
    EXPECT_FLOAT_EQ(world.get<Camera>(camera).aspect, 34.0F / 41);
}

TEST_F(Views, OneThatIsCoveredIsNotDrawnAndWhatNoneCoversIsBlack) {
    const Entity other = look_at_green({.priority = 1});
    EXPECT_EQ(shoot().centre(), green);
    EXPECT_EQ(stats.views_drawn, 1);

    world.get<Camera>(other) = {.area = {0.4F, 0.4F, 0.2F, 0.2F}};
    Shot shot = shoot();
    EXPECT_EQ(shot.centre(), green);
    EXPECT_EQ(shot.at(0.1F, 0.1F), red);
    EXPECT_EQ(active_camera(world), camera);
    EXPECT_EQ(pick(world, Vec2(33, 20)).value().entity, green_wall);
    EXPECT_EQ(pick(world, Vec2(3, 3)).value().entity, red_wall);

    world.get<Camera>(camera).active = false;
    shot = shoot();
    EXPECT_EQ(shot.centre(), green);
    EXPECT_EQ(shot.at(0.1F, 0.1F), Vec3(0));
}

TEST_F(Views, AreasThatMakeNoPictureSpoilNothing) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    for (const ScreenArea area : {ScreenArea{2, 0, 1, 1}, {0.5F, 0.5F, -1, 1}, {nan, nan, nan, nan}, {0, 0, 1e-6F, 1}})
        look_at_green({.priority = 1, .area = area});
    look_at_green({.area = {0.9F, -5, 7, 5.2F}});
    const Shot shot = shoot();
    EXPECT_EQ(shot.centre(), red);
    EXPECT_EQ(shot.at(0.99F, 0), green);
}

TEST_F(Views, ATransparentOneShowsItsLayerOverTheOthers) {
    world.spawn(white, Transform::at({-1.5F, 0, -3}), Material{{0, 0, 1}}, RenderLayers{2});
    const Entity glass = world.spawn(white, Transform::at({1.5F, 0, 1}), Material{.colour = {0, 0, 1}, .opacity = 0.5F},
                                     RenderLayers{2});
    EXPECT_EQ(shoot().at(0.74F, 0.5F), red);
    const Entity overlay =
        world.spawn(Camera{.layers = 2, .background = Background::transparent}, Transform::at({0, 0, 5}));
    for (const int post : {0, 3}) {
        quality.pin(entries::post, post);
        const Shot shot = shoot();
        EXPECT_THAT(shot.at(0.38F, 0.5F), is_colour(blue, 1));
        EXPECT_THAT(shot.centre(), is_colour(red, 1));
        EXPECT_THAT(shot.at(0.74F, 0.5F), is_colour((red + blue) / 2.0F, 2));
    }
    EXPECT_EQ(active_camera(world), camera);

    world.get<RenderLayers>(glass).mask = 4;
    world.get<Camera>(overlay) = {
        .priority = 1, .layers = 2, .background = Background::colour, .background_colour = {0, 1, 0}};
    EXPECT_THAT(shoot().at(0.74F, 0.5F), is_colour(green, 1));
}

TEST_F(Views, AModelShowsACamerasTextureInTheSameFrameAndInItsTrueColours) {
    world.resource<Picture>() = {.exposure = 1.5F};
    world.get<Material>(green_wall).colour = {0.1F, 0.5F, 0.02F};
    world.get<Transform>(camera).position.x = 100;
    const Vec3 seen_directly = shoot().centre();
    world.get<Transform>(camera).position.x = 0;
    world.spawn(white.showing("feed"), Transform{.position = {0, 0, 1}, .scale = Vec3(2)});
    EXPECT_EQ(shoot().centre(), Vec3(0));

    const Entity feed = look_at_green({.texture = "feed", .texture_width = 9, .texture_height = 5});
    EXPECT_THAT(shoot().centre(), is_colour(seen_directly, 2));
    world.get<Camera>(feed).texture_width = 20;
    EXPECT_THAT(shoot().centre(), is_colour(seen_directly, 2));
    world.get<Camera>(feed).active = false;
    world.despawn(green_wall);
    EXPECT_THAT(shoot().centre(), is_colour(seen_directly, 2));
    world.despawn(feed);
    EXPECT_EQ(shoot().centre(), Vec3(0));
}

TEST_F(Views, APacedOneKeepsItsPictureBetweenUpdatesAndAfterALostDevice) {
    look_at_green({.area = {0, 0, 0.3F, 0.3F}, .updates_per_second = 10});
    EXPECT_EQ(shoot().at(0.1F, 0.1F), green);
    world.get<Material>(green_wall).colour = {0, 0, 1};
    // Frames are 16 ms apart.
    for (int frame = 1; frame < 7; ++frame) {
        EXPECT_EQ(shoot().at(0.1F, 0.1F), green) << frame;
        EXPECT_EQ(stats.views_drawn, 1);
    }
    EXPECT_EQ(shoot().at(0.1F, 0.1F), blue);
    gpu.lose_device();
    EXPECT_EQ(shoot().at(0.1F, 0.1F), blue);
    log.clear();
}

TEST_F(Views, AShiftedLensShowsAPartOfTheWiderPicture) {
    size = {64, 64};
    world.despawn(red_wall);
    world.resource<RenderSettings>().lighting = RenderSettings::Lighting::forward_plus;
    world.spawn(Model{shapes::cube}, Transform{.position = {0, 0, -1}, .scale = {30, 30, 1}});
    world.spawn(Model{shapes::cube}, Transform::at({1.5F, 1, 0}), Material{{1, 0.5F, 0}});
    world.spawn(PointLight{.intensity = 2, .range = 2}, Transform::at({2, 2, 1}));
    const Shot whole = shoot();
    size = {32, 32};
    world.get<Camera>(camera) = {.field_of_view = 2 * std::atan(std::tan(0.45F) / 2), .lens_shift = {1, 1}};
    const Shot corner = shoot();
    EXPECT_GT(corner.at(0.8F, 0.2F).r, 50);
    for (const float y : pixel_centres(32)) {
        for (const float x : pixel_centres(32))
            ASSERT_THAT(corner.at(x / 32, y / 32), is_colour(whole.at(0.5F + x / 64, y / 64), 2));
    }
}

TEST_F(Views, EachHasShadowsAndTwoInOnePlaceShareTheCachedMaps) {
    for (const float x : {0.0F, 100.0F}) {
        world.spawn(Model{shapes::cube}, Transform{.position = {x, 0, 0}, .scale = {30, 30, 1}});
        world.spawn(Model{shapes::cube}, Transform::at({x + 6, 0, 6.5F}));
    }
    world.spawn(Sun{.direction = {-1, 0, -1}});
    world.get<Camera>(camera).area.width = 0.5F;
    const Entity other = world.spawn(Camera{.area = {0.5F, 0, 0.5F, 1}}, Transform::at({0, 0, 5}));
    shoot();
    EXPECT_EQ(stats.shadow_maps_drawn, 2);
    world.get<Transform>(other).position.x = 100;
    look_at_green({.area = {0, 0, 0.2F, 0.3F}});
    const Shot shot = shoot();
    for (const Vec2 middle : {Vec2(0.25F, 0.5F), Vec2(0.75F, 0.5F), Vec2(0.1F, 0.15F)}) {
        EXPECT_EQ(shot.at(middle.x, middle.y), Vec3(0));
        EXPECT_GT(shot.at(middle.x, middle.y + (middle.y < 0.5F ? 0.12F : 0.4F)).r, 100);
    }
}

TEST_F(Views, APassJoinsAStageOfEachAndMayWriteDepthBeforeParticlesAndGlass) {
    world.get<Camera>(camera).area.width = 0.5F;
    look_at_green({.area = {0.5F, 0, 0.5F, 1}});
    world.spawn(white, Transform{.position = {0, 0, 1}, .scale = Vec3(30)}, Material{.opacity = 0.5F});
    gpu.shaders().define("cover", R"(
        @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
            return vec4f(f32(i / 2) * 4 - 1, f32(i % 2) * 4 - 1, 0.9, 1);
        }
        @fragment fn fragment() -> @location(0) vec4f { return vec4f(0, 0, 1, 0); })");
    const gpu::Pipeline* cover = &gpu.device().pipeline({.shaders = {"cover"},
                                                         .colour = SceneTargets::colour_format,
                                                         .depth = SceneTargets::depth_format,
                                                         .depth_write = true});
    schedule.insert_after(entries::post, "cover", [&] {
        for (const SceneTargets& scene : schedule.bus().get<SceneViews>().all) {
            auto builder = schedule.deck().write<FrameGraph>().render("cover").at(scene.at(gpu::Stage::opaque));
            builder.colour(scene.colour)
                .depth(scene.depth)
                .record([cover, size = scene.size](gpu::RenderEncoder& pass) {
                    pass.set_viewport(size);
                    pass.set_pipeline(*cover);
                    pass.draw(3);
                });
        }
    });
    const Shot shot = shoot();
    EXPECT_EQ(shot.at(0.25F, 0.5F), blue);
    EXPECT_EQ(shot.at(0.75F, 0.5F), blue);
}

}  // namespace
}  // namespace tactus::tests
