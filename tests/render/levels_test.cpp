#include <tactus/frame/random.hpp>
#include <tactus/gpu/device.hpp>

#include "stage.hpp"

namespace tactus::tests {
namespace {

struct Levels : Stage, testing::Test {
    Levels() { world.get<Camera>(camera) = {.projection = Camera::Projection::orthographic, .height = 4}; }

    Shot shoot_post(int level) {
        quality.pin(entries::post, level);
        return shoot();
    }
    static int shades_of_grey(const Shot& shot) {
        return static_cast<int>(std::ranges::count_if(shot.rgba, [](int code) { return code > 20 && code < 235; })) / 3;
    }
};

TEST(LevelChanges, CompileAndAllocateNothing) {
    Stage stage({.software = true, .dry_run = true});
    for (int index = 0; index < 3000; ++index) stage.world.spawn(Model{shapes::sphere});
    for (int index = 0; index < 40; ++index) stage.world.spawn(PointLight{.range = 1, .shadows = true});
    stage.world.spawn(Model{shapes::placeholder}, Material{.opacity = 0.5F});
    stage.world.spawn(Sun{});
    stage.world.resource<RenderSettings>().anti_aliasing = RenderSettings::AntiAliasing::temporal;
    stage.quality.set_preset(Quality::Preset::min);
    for (int frame = 0; frame < 200; ++frame) stage.draw();

    const gpu::Device::Totals before = stage.gpu.device().totals();
    for (int render = 0; render < stage.quality.level_count(entries::render); ++render) {
        for (int other = 0; other < 20; ++other) {
            stage.quality.pin(entries::render, render);
            stage.quality.pin(entries::shadows, other % stage.quality.level_count(entries::shadows));
            stage.quality.pin(entries::post, other % stage.quality.level_count(entries::post));
            stage.draw();
        }
    }
    const gpu::Device::Totals after = stage.gpu.device().totals();
    EXPECT_EQ(stage.world.resource<RenderStats>().shading, RenderStats::Shading::forward_plus);
    EXPECT_EQ(after.pipelines, before.pipelines);
    EXPECT_EQ(after.textures, before.textures);
    EXPECT_EQ(after.buffers, before.buffers);
}

TEST_F(Levels, EveryResolutionShowsTheSameSceneToTheEdgesOfAnyWindow) {
    world.resource<Sky>() = Sky::plain({0, 0, 1});
    world.spawn(Model{assets.add("card", card({1, 0, 0, 1}))}, Transform{.position = {-10, 10, 0}, .scale = Vec3(20)});
    for (const Extent window : {Extent{67, 41}, Extent{1, 1}, Extent{3, 200}}) {
        size = window;
        for (int level = quality.level_count(entries::render) - 1; level >= 0; --level) {
            quality.pin(entries::render, level);
            const Shot shot = shoot_post(level % 4);
            ASSERT_EQ(shot.size, window);
            if (window.width < 10) continue;
            for (const float at : {0.0F, 0.38F}) EXPECT_THAT(shot.at(at, at), is_colour(Vec3(255, 0, 0), 60)) << level;
            for (const float at : {0.62F, 0.999F})
                EXPECT_THAT(shot.at(at, at), is_colour(Vec3(0, 0, 255), 60)) << level;
        }
    }
}

TEST_F(Levels, AntiAliasingBringsAnEdgeNearerToItsTrueCoverage) {
    world.spawn(Model{assets.add("card", card())},
                Transform{.rotation = glm::angleAxis(0.2F, Vec3(0, 0, 1)), .scale = Vec3(2.5F)});
    const Shot jagged = shoot_post(0), smooth = shoot_post(1);
    size = {512, 512};
    const Shot truth = shoot_post(0).reduced(8);
    EXPECT_EQ(shades_of_grey(jagged), 0);
    EXPECT_LT(smooth.mean_difference(truth), 0.6 * jagged.mean_difference(truth));
}

TEST_F(Levels, BloomSpreadsBrightLightAndLeavesAnEvenPictureAlone) {
    world.resource<Sky>() = Sky::plain(Vec3(0.2F));
    EXPECT_LE(shoot_post(2).largest_difference(shoot_post(1)), 1);
    world.spawn(Model{shapes::cube}, Material{.emission = Vec3(30)});
    const Shot glowing = shoot_post(2);
    EXPECT_GT(glowing.at(0.68F, 0.5F).r, shoot_post(1).at(0.68F, 0.5F).r + 20);
    EXPECT_GT(glowing.at(0.68F, 0.5F).r, glowing.at(0.9F, 0.5F).r + 10);
}

TEST_F(Levels, OcclusionDarkensACornerAndNotAFlatWallOrAnUnlitOne) {
    size = {128, 128};
    world.get<Camera>(camera) = {};
    world.resource<Sky>() = Sky::plain(Vec3(0.5F));
    world.resource<Picture>().bloom = 0;
    world.get<Transform>(camera) = Transform::looking_at({0, 3, 3}, {0, 0, 0});
    world.spawn(Model{shapes::plane}, Transform{.scale = Vec3(50)});
    const Entity wall = world.spawn(Model{shapes::cube}, Transform{.position = {0, 0, -0.5F}, .scale = {50, 50, 1}});
    const Shot open = shoot_post(2), occluded = shoot_post(3);
    EXPECT_LT(occluded.at(0.5F, 0.48F).r, open.at(0.5F, 0.48F).r - 15);
    for (const float down : {0.0F, 0.2F, 0.8F, 0.999F})
        EXPECT_THAT(occluded.at(0.5F, down), is_colour(open.at(0.5F, down), 1));

    world.add(wall, Model{assets.add("card", card({0.5F, 0.5F, 0.5F, 1}))});
    world.get<Transform>(wall).position.z = 0;
    EXPECT_THAT(shoot_post(3).at(0.5F, 0.47F), is_colour(encoded(Vec3(0.5F)), 1));
}

TEST_F(Levels, ToneMappingKeepsMiddleColoursAndNeverClipsOneChannel) {
    world.resource<Picture>().tone_mapping = true;
    world.resource<Sky>() = Sky::plain({0.54F, 0.34F, 0.14F});
    EXPECT_THAT(shoot().centre(), is_colour(encoded({0.5F, 0.3F, 0.1F}), 1));
    world.resource<Picture>().exposure = 4;
    const Vec3 bright = shoot().centre();
    EXPECT_LT(bright.r, 254);
    EXPECT_GT(bright.r, bright.g + 20);
    EXPECT_GT(bright.g, bright.b + 20);
}

/// The workload that the agent gave the governor in the last frame.
double triangles_expected(const Stage& stage, std::string_view agent) {
    const control::Governor& governor = stage.quality.governor();
    int knob = 0;
    while (governor.knob(knob).name != agent) ++knob;
    return 1e6 * stage.quality.samples()[knob].workload.first;
}

TEST(Workloads, FollowACutInItsOwnFrameAndAgreeWithTheGpusCount) {
    Stage stage;
    stage.world.spawn(Sun{});
    stage.world.resource<RenderSettings>().occlusion_culling = false;
    Random random;
    // More than are sampled, in front of the camera and not behind it.
    for (int i = 0; i < 12'000; ++i) {
        const Vec3 place{random.between(-40, 40), random.between(-5, 5), random.between(-60, -2)};
        stage.world.spawn(Model{i % 3 == 0 ? shapes::sphere : shapes::cube}, Transform::at(place));
    }
    const auto look = [&](Vec3 from, Vec3 at) {
        stage.world.each([&](Transform& transform, With<Camera>) { transform = Transform::looking_at(from, at); });
        stage.shoot();
        const double expected = triangles_expected(stage, entries::render);
        stage.shoot();
        const double drawn = stage.world.resource<RenderStats>().triangles_drawn;
        EXPECT_NEAR(expected, drawn, 0.3 * drawn);
        return drawn;
    };
    EXPECT_GT(look({0, 0, 5}, {0, 0, -1}), 50'000);
    EXPECT_GT(triangles_expected(stage, entries::shadows), 50'000);
    EXPECT_EQ(look({0, 300, 300}, {0, 300, 301}), 0);
    EXPECT_EQ(triangles_expected(stage, entries::shadows), 0);
    EXPECT_GT(look({30, 0, -30}, {60, 0, -30}), 5'000);
}

TEST(Workloads, LeaveOutWhatOcclusionCullingHasHidden) {
    Stage stage;
    stage.world.spawn(Model{shapes::cube}, Transform{.scale = {20, 20, 1}});
    for (int i = 0; i < 500; ++i) stage.world.spawn(Model{shapes::sphere}, Transform::at({0, 0, -5}));
    stage.shoot();
    EXPECT_GT(triangles_expected(stage, entries::render), 10'000);
    for (int frame = 0; frame < 4; ++frame) stage.shoot();
    EXPECT_NEAR(triangles_expected(stage, entries::render), 12, 4);
}

TEST(LevelChanges, LeaveTheWorkloadAtWhatTheBestLevelWouldDraw) {
    Stage stage;
    // About a pixel wide at full resolution, and so too small to draw at a third of it.
    stage.world.spawn(Model{shapes::cube}, Transform{.scale = Vec3(0.05F)});
    const RenderStats& stats = stage.world.resource<RenderStats>();
    const int best = stage.quality.level_count(entries::render) - 1;
    for (const int level : {best, 2}) {
        stage.quality.pin(entries::render, level);
        for (int frame = 0; frame < 3; ++frame) stage.shoot();
        EXPECT_EQ(stats.objects_drawn, level == best ? 1 : 0);
        EXPECT_NEAR(triangles_expected(stage, entries::render), 12, 1e-6);
    }
}

}  // namespace
}  // namespace tactus::tests
