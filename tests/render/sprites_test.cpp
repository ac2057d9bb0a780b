#include <set>

#include <tactus/render/world_sprite.hpp>

#include "stage.hpp"

namespace tactus::tests {
namespace {

/// A metre is 8 pixels. The image "flag" has red and green above blue and a hole.
struct WorldSprites : Stage, testing::Test {
    WorldSprites() {
        world.get<Camera>(camera) = {.projection = Camera::Projection::orthographic, .height = 8};
        assets.add("flag", ImageData{2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0}});
        assets.add("white", ImageData{1, 1, {255, 255, 255, 255}});
    }

    const WorldSprite flag{.image = "flag", .height = 4, .lit = false, .pixel_art = true};
};

TEST_F(WorldSprites, ShowTheirImageAboutThePivotFlippedOrAFrameOfIt) {
    const Entity entity = world.spawn(flag);
    Shot shot = shoot();
    EXPECT_EQ(shot.at_metres(-1, 1), red);
    EXPECT_EQ(shot.at_metres(1, 1), green);
    EXPECT_EQ(shot.at_metres(-1, -1), blue);
    EXPECT_EQ(shot.at_metres(1, -1), black);

    world.get<WorldSprite>(entity).pivot = {0, 0};
    world.get<WorldSprite>(entity).flip = true;
    EXPECT_EQ(shoot().at_metres(-1, 3), red);

    WorldSprite book = flag;
    book.flip_book = {.columns = 2, .rows = 2, .first = 1, .count = 2, .per_second = 10};
    world.add(entity, book);
    std::set<float> greens;
    for (int frame = 0; frame < 8; ++frame) {
        shot = shoot();
        EXPECT_THAT(shot.at_metres(-1.9F, -1.9F), testing::AnyOf(green, blue));
        greens.insert(shot.centre().g);
    }
    EXPECT_EQ(greens.size(), 2);

    world.add(entity, RenderLayers{2});
    EXPECT_EQ(shoot().centre(), black);
    world.add(entity, RenderLayers{1});
    world.add(entity, Hidden{});
    EXPECT_EQ(shoot().centre(), black);
}

TEST_F(WorldSprites, TurnToTheCameraAsTheirFacingSays) {
    world.get<Transform>(camera) = Transform::looking_at({2.5F, 4.33F, 0}, {0, 0, 0});
    const Entity entity = world.spawn(flag);
    EXPECT_EQ(shoot().at_metres(-1.8F, 1.8F), red);
    world.get<WorldSprite>(entity).facing = WorldSprite::Facing::upright;
    const Shot upright = shoot();
    EXPECT_EQ(upright.at_metres(-1.8F, 0.8F), red);
    EXPECT_EQ(upright.at_metres(-1.8F, 1.2F), black);
    world.get<WorldSprite>(entity).facing = WorldSprite::Facing::fixed;
    EXPECT_EQ(shoot().at_metres(-1, 0.5F), black);
}

TEST_F(WorldSprites, HideAndAreHiddenByModelsAndBlendFromBackToFront) {
    assets.add("card", card());
    const auto tinted = [](Vec4 colour) {
        return WorldSprite{.image = "white", .height = 4, .colour = colour, .lit = false};
    };
    world.spawn(Model{"card"}, Transform{.position = {0, 0, -1}, .scale = Vec3(20)},
                Material{.colour = {0, 0, 1}, .opacity = 0.99F});
    world.spawn(Model{"card"}, Transform::at({-1, 1, 3}), Material{.colour = {0, 1, 0}});
    world.spawn(tinted({0, 1, 0, 0.5F}), Transform::at({2, 0, 2}));
    world.spawn(tinted({0, 0, 0, 0.5F}), Transform::at({2, 0, 1}));
    world.spawn(tinted({1, 0, 0, 1}));
    const Shot shot = shoot();
    EXPECT_EQ(shot.at_metres(-1, 1), green);
    EXPECT_EQ(shot.at_metres(-1, -1), red);
    EXPECT_THAT(shot.at_metres(1, 0), is_colour(encoded({0.25F, 0.5F, 0}), 2));
}

TEST_F(WorldSprites, TakeTheScenesLightAndHaveNoFringeOfWhatIsClear) {
    const Entity entity = world.spawn(WorldSprite{.image = "flag", .height = 4});
    EXPECT_EQ(shoot().at_metres(-1.5F, 1.5F), black);
    world.spawn(PointLight{.intensity = 20}, Transform::at({0, 2, 3}));
    EXPECT_GT(shoot().at_metres(-1.5F, 1.5F).r, 150);
    world.get<WorldSprite>(entity).lit = false;
    const Vec3 edge = shoot().at_metres(0, -1.5F);
    EXPECT_EQ(Vec2(edge), Vec2(0));
    EXPECT_THAT(edge.b, testing::AllOf(testing::Gt(120), testing::Lt(220)));
}

TEST_F(WorldSprites, PixelArtIsExactAtEveryLevel) {
    world.resource<RenderSettings>().anti_aliasing = RenderSettings::AntiAliasing::temporal;
    world.resource<Picture>().bloom = 0;
    const Entity entity = world.spawn(flag, Transform::at({0.14F, 0.14F, 0}));
    const Shot best = shoot();
    for (const auto& [render, post] : {std::pair{0, 0}, {4, 1}, {9, 3}, {14, 3}}) {
        quality.pin(entries::render, render);
        quality.pin(entries::post, post);
        draw();
        EXPECT_LE(shoot().largest_difference(best), 1) << render;
    }

    world.get<Camera>(camera).pixel_size = 4;
    world.get<Transform>(entity).rotate_z(0.5F);
    world.get<WorldSprite>(entity).facing = WorldSprite::Facing::fixed;
    const Shot blocks = shoot();
    EXPECT_EQ(world.resource<RenderStats>().pixels_shaded, 16 * 16);
    EXPECT_GT(blocks.mean_difference(best), 1);
    for (const float x : pixel_centres(64)) {
        for (const float y : pixel_centres(64)) {
            ASSERT_EQ(blocks.at(x / 64, y / 64),
                      blocks.at((std::floor(x / 4) + 0.1F) / 16, (std::floor(y / 4) + 0.1F) / 16));
        }
    }
}

TEST_F(WorldSprites, AMissingImageIsNamedOnce) {
    world.spawn(WorldSprite{.image = "absent.png", .flip_book = {0, 0, 9, 9, NAN}});
    for (int frame = 0; frame < 3; ++frame) draw();
    EXPECT_THAT(log, testing::ElementsAre(testing::HasSubstr("absent.png")));
    log.clear();
}

}  // namespace
}  // namespace tactus::tests
