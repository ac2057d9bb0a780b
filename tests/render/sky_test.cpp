// Images as skies, and exposure that adapts.
#include <numbers>

#include "card_stage.hpp"

namespace tactus::tests {
namespace {

struct SkyImage : CardStage {
    /// `light_from` is given each texel's direction.
    void set_sky(const std::function<Vec3(Vec3)>& light_from) {
        ImageData image{512, 256, {}, ColourSpace::high_range};
        for (const float down : pixel_centres(image.height)) {
            for (const float across : pixel_centres(image.width)) {
                const Vec2 angles = Vec2(across - 256, down) * (std::numbers::pi_v<float> / 256);
                const Vec3 direction{std::sin(angles.x) * std::sin(angles.y), std::cos(angles.y),
                                     -std::cos(angles.x) * std::sin(angles.y)};
                image.pixels.append_range(pack_high_range(light_from(direction)));
            }
        }
        assets.add("sky", std::move(image));
        world.resource<Sky>() = {.image = "sky"};
    }
};

TEST_F(SkyImage, ItIsTheBackgroundTheRightWayRoundAndTurns) {
    world.get<Camera>(camera) = {};
    set_sky([](Vec3 to) { return Vec3(to.x > 0, to.y > 0, to.z > 0) * 0.5F; });
    const Shot shot = shoot();
    EXPECT_THAT(shot.at(0.8F, 0.2F), is_colour(encoded({0.5F, 0.5F, 0}), 1));
    EXPECT_THAT(shot.at(0.2F, 0.8F), is_colour(Vec3(0), 1));
    world.resource<Sky>().rotation = std::numbers::pi_v<float> / 2;
    world.resource<Sky>().intensity = 0.5F;
    // As an entity would, it turns to the left, which brings its +X side round.
    EXPECT_THAT(shoot().at(0.8F, 0.8F), is_colour(encoded({0.25F, 0, 0.25F}), 1));
}

TEST_F(SkyImage, ASmallBrightSunInItLightsAMattSurfaceByItsEnergy) {
    ModelData paper = lit_card();
    paper.materials[0].layers.specular = 0;
    const Entity shown = show(paper);
    for (const Vec3 sun : {Vec3(0, 0, 1), glm::normalize(Vec3(0.6F, 0.7F, 0.3F))}) {
        constexpr float radius = 0.06F;
        set_sky([&](Vec3 to) { return Vec3(glm::distance(to, sun) < radius ? 0.5F / (radius * radius) : 0); });
        world.get<Transform>(shown) = Transform::looking_at(Vec3(0), -sun);
        EXPECT_THAT(shoot().centre(), is_colour(encoded(Vec3(0.5F)), 10));
    }
}

TEST_F(SkyImage, AMirrorShowsItAndARoughMetalItsMean) {
    set_sky([](Vec3 to) { return to.z > 0.9F ? Vec3(0.8F, 0.1F, 0.3F) : Vec3(0.1F, 0.8F, 0.3F); });
    const Entity mirror = world.spawn(model_of(lit_card()), Material{.roughness = 0, .metallic = 1});
    EXPECT_THAT(shoot().centre(), is_colour(encoded({0.8F, 0.1F, 0.3F}), 3));
    world.get<Material>(mirror).roughness = 1;
    const Vec3 rough = shoot().centre();
    EXPECT_GT(rough.g, rough.r + 40);
    EXPECT_NEAR(rough.b, encoded(Vec3(0.3F)).b, 3);
}

TEST_F(SkyImage, AMissingOneIsLoggedAndLeavesTheColours) {
    world.resource<Sky>() = Sky::plain(Vec3(0.2F));
    world.resource<Sky>().image = "gone.hdr";
    EXPECT_THAT(shoot().centre(), is_colour(encoded(Vec3(0.2F)), 1));
    EXPECT_THAT(std::exchange(log, {}), testing::ElementsAre(testing::HasSubstr("gone.hdr")));
}

using Exposure = CardStage;

TEST_F(Exposure, ItStartsAdaptedFollowsInItsTimeAndKeepsWithinItsStops) {
    size = {16, 16};
    world.resource<Picture>().adaptation = 4;
    world.resource<Picture>().adaptation_seconds = 0.32F;
    const Vec3 grey = encoded(Vec3(0.18F));
    for (const int post : {0, 3}) {
        quality.pin(entries::post, post);
        world.resource<Sky>() = Sky::plain(Vec3(1));
        for (int frame = 0; frame < (post == 0 ? 0 : 50); ++frame) draw();
        EXPECT_THAT(shoot().centre(), is_colour(grey, 1));
        world.resource<Sky>() = Sky::plain(Vec3(0.05F));
        EXPECT_LT(shoot().centre().r, grey.r / 2);
        for (int frame = 0; frame < 20; ++frame) draw();
        EXPECT_THAT(shoot().centre(), is_colour(grey - 7.0F, 3));
    }
    world.resource<Sky>() = Sky::plain(Vec3(0.002F));
    for (int frame = 0; frame < 50; ++frame) draw();
    EXPECT_THAT(shoot().centre(), is_colour(encoded(Vec3(0.032F)), 2));
}

}  // namespace
}  // namespace tactus::tests
