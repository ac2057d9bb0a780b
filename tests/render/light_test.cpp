#include <numbers>
#include <random>

#include "stage.hpp"

namespace tactus::tests {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// A card that is just in front of whatever is at its origin.
ModelData shade_before_origin() {
    ModelData shade = Stage::card();
    for (Vertex& vertex : shade.primitives[0].vertices) vertex.position.z = -0.3F;
    return shade;
}

struct Light : Stage, testing::Test {
    /// A matt white wall that fills the view.
    Entity wall(float z = 0) {
        return world.spawn(Model{shapes::cube}, Transform{.position = {0, 0, z - 0.5F}, .scale = {20, 20, 1}},
                           Material{.roughness = 1});
    }
};

TEST_F(Light, WhiteSurfacesVanishInAWhiteFurnace) {
    world.resource<Sky>() = Sky::plain(Vec3(0.5F));
    const Shot empty = shoot();
    EXPECT_THAT(empty.centre(), is_colour(encoded(Vec3(0.5F)), 1));
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 3; ++row) {
            world.spawn(Model{shapes::sphere}, Transform::at(Vec3(column, row, 0) - Vec3(1.5F, 1, 0)),
                        Material{.roughness = static_cast<float>(column) / 3, .metallic = static_cast<float>(row) / 2});
        }
    }
    EXPECT_LE(shoot().largest_difference(empty), 1);
    EXPECT_EQ(world.resource<RenderStats>().objects_drawn, 12);

    world.each([](Material& material) { material.colour = Vec3(0.5F); });
    EXPECT_GT(shoot().largest_difference(empty), 30);
}

// The furnace above holds by construction for the sky's light, so this one adds up the direct lobe.
TEST_F(Light, ARoughMetalGivesBackAllDirectLight) {
    world.get<Material>(wall()).metallic = 1;
    world.get<Transform>(camera).position.z = 1;
    constexpr int count = 200;
    for (int index = 0; index < count; ++index) {
        const float z = (static_cast<float>(index) + 0.5F) / count, angle = static_cast<float>(index) * 2.39996F;
        const Vec3 direction(Vec2(std::cos(angle), std::sin(angle)) * std::sqrt(1 - z * z), z);
        world.spawn(PointLight{.intensity = 0.5F * 2 * pi / count * 1e4F, .range = 2000},
                    Transform::at(direction * 100.0F));
    }
    EXPECT_THAT(shoot().centre(), is_colour(encoded(Vec3(0.5F)), 3));
}

TEST_F(Light, FollowsTheCosineAndTheInverseSquare) {
    wall();
    const Entity sun = world.spawn(Sun{.direction = {0, 0, -1}, .colour = Vec3(1), .intensity = pi / 2});
    EXPECT_THAT(shoot().centre(), is_colour(encoded(Vec3(0.5F)), 2));
    world.get<Sun>(sun).direction = {std::sqrt(3.0F), 0, -1};
    EXPECT_THAT(shoot().centre(), is_colour(encoded(Vec3(0.25F)), 2));
    world.despawn(sun);
    world.spawn(PointLight{.colour = {1, 0.5F, 0}, .intensity = 2 * pi, .range = 100}, Transform::at({0, 0, 2}));
    EXPECT_THAT(shoot().centre(), is_colour(encoded({0.5F, 0.25F, 0}), 2));
}

TEST_F(Light, ASpotStaysInsideItsCone) {
    wall();
    world.spawn(SpotLight{.inner_angle = 0.2F, .outer_angle = 0.3F}, Transform::at({0, 0, 3}));
    const Shot shot = shoot();
    EXPECT_GT(shot.at(0.6F, 0.5F).r, 200);
    EXPECT_EQ(shot.at(0.72F, 0.5F), Vec3(0));
}

TEST_F(Light, ForwardPlusGivesThePictureOfLitForward) {
    world.spawn(Model{shapes::plane}, Transform{.position = {0, -1, 0}, .scale = Vec3(300)});
    world.spawn(Model{shapes::sphere}, Material{.opacity = 0.5F});
    std::mt19937 random(3);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    for (int index = 0; index < 150; ++index) {
        const Vec3 at{between(-8, 8), between(-1, 1), between(-40, 6)},
            colour{between(0, 1), between(0, 1), between(0, 1)};
        const Transform place = Transform::looking_at(at, at + Vec3(between(-1, 1), -1, between(-1, 1)));
        if (index % 2 == 0) {
            world.spawn(place, PointLight{colour, 1, between(0.5F, 5)});
        } else {
            world.spawn(place, SpotLight{colour, 2, between(1, 6), 0.1F, between(0.2F, 1.5F)});
        }
    }
    world.get<Transform>(camera) = Transform::looking_at({1, 2, 5}, {0, -1, -4});
    for (const auto projection : {Camera::Projection::perspective, Camera::Projection::orthographic}) {
        world.get<Camera>(camera).projection = projection;
        world.resource<RenderSettings>().lighting = RenderSettings::Lighting::lit_forward;
        const Shot every_light = shoot();
        EXPECT_GT(every_light.mean_difference({size, std::vector<std::uint8_t>(every_light.rgba.size())}), 100);
        world.resource<RenderSettings>().lighting = RenderSettings::Lighting::forward_plus;
        EXPECT_LE(shoot().largest_difference(every_light), 1);
        EXPECT_EQ(world.resource<RenderStats>().shading, RenderStats::Shading::forward_plus);
    }
}

TEST_F(Light, TheCheaperWayToShadeIsChosen) {
    const auto add_lights = [&](int count) {
        for (int index = 0; index < count; ++index) world.spawn(PointLight{.range = 0.3F});
        draw();
        return world.resource<RenderStats>().shading;
    };
    EXPECT_EQ(add_lights(2), RenderStats::Shading::lit_forward);
    EXPECT_EQ(add_lights(50), RenderStats::Shading::forward_plus);
}

TEST_F(Light, EveryKindOfLightCastsShadowsAtEveryLevel) {
    wall();
    // Out of view, between the light and the middle of the wall.
    const Entity blocker = world.spawn(Model{shapes::cube}, Transform::at({3, 0, 3}));
    const Transform lamp = Transform::looking_at({6, 0, 6}, {0, 0, 0});
    const auto expect_shadows = [&]<class Kind>(const Kind& kind) {
        const Entity light = world.spawn(lamp, kind);
        world.add(blocker, CastsNoShadow{});
        const Shot open = shoot();
        world.remove<CastsNoShadow>(blocker);
        EXPECT_GT(open.centre().r, 100);
        for (int level = quality.level_count(entries::shadows) - 1; level >= 0; --level) {
            quality.pin(entries::shadows, level);
            for (int frame = 0; frame < 2; ++frame) draw();
            const Shot shot = shoot();
            EXPECT_EQ(shot.centre(), Vec3(0)) << level;
            EXPECT_EQ(shot.at(0.5F, 0.05F), open.at(0.5F, 0.05F)) << level;
        }
        quality.pin(entries::shadows, 2);
        world.get<Kind>(light).shadows = false;
        EXPECT_EQ(shoot().largest_difference(open), 0) << "the wall shades itself";
        world.despawn(light);
    };
    expect_shadows(Sun{.direction = {-1, 0, -1}});
    expect_shadows(SpotLight{.intensity = 200, .shadows = true});
    expect_shadows(PointLight{.intensity = 200, .range = 20, .shadows = true});
}

TEST_F(Light, ASheetWithOneSideCastsShadowsFromBehind) {
    wall();
    world.spawn(Model{assets.add("card", card())}, Transform::looking_at({3, 0, 3}, {6, 0, 6}));
    const auto expect_shadow = [&](const auto& kind) {
        const Entity light = world.spawn(Transform::at({6, 0, 6}), kind);
        const Shot shot = shoot();
        EXPECT_EQ(shot.centre(), black);
        EXPECT_GT(shot.at(0.5F, 0.05F).r, 100);
        world.despawn(light);
    };
    expect_shadow(Sun{.direction = {-1, 0, -1}});
    expect_shadow(PointLight{.intensity = 200, .range = 20, .shadows = true});
}

TEST_F(Light, ALampShinesOutOfItsOwnHousingAndOutOfAnotherEntitysSolid) {
    wall();
    const Transform place = Transform::at({0, 0, 7});
    const Entity lamp = world.spawn(place, PointLight{.intensity = 70, .range = 20, .shadows = true});
    const Shot bare = shoot();
    ASSERT_GT(bare.centre().r, 100);
    for (const auto shape : {shapes::sphere, shapes::cube}) {
        const Entity bulb = world.spawn(place, Model{shape});
        EXPECT_EQ(shoot().largest_difference(bare), 0);
        world.despawn(bulb);
    }

    world.add(lamp, Model{assets.add("shade", shade_before_origin())});
    EXPECT_EQ(shoot().largest_difference(bare), 0);
    world.get<Transform>(lamp).scale = Vec3(4);
    EXPECT_EQ(shoot().centre(), black) << "at this size it is a wall";
}

TEST_F(Light, ACasterOutOfViewShadesFromAnyDirectionInEveryCascade) {
    size = {32, 32};
    const Shot black = shoot();
    quality.pin(entries::shadows, 3);
    const Entity sun = world.spawn(Sun{}), receiver = world.spawn(Model{shapes::sphere}),
                 caster = world.spawn(Model{shapes::cube});
    std::mt19937 random(5);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    for (int round = 0; round < 24; ++round) {
        const float depth = std::exp(between(0, 4.3F));
        const Vec3 at = Vec3(between(-0.42F, 0.42F), between(-0.42F, 0.42F), -1) * depth + Vec3(0, 0, 5);
        const Vec3 to_sun = glm::normalize(Vec3(between(-1, 1), between(-1, 1), between(-0.2F, 0.6F)));
        world.get<Sun>(sun).direction = -to_sun;
        world.get<Transform>(receiver) = {.position = at, .scale = Vec3(0.2F * depth)};
        world.get<Transform>(caster) = {.position = at + to_sun * 2000.0F, .scale = Vec3(0.3F * depth)};
        ASSERT_EQ(shoot().largest_difference(black), 0) << round;
        if (round % 6 != 0) continue;
        world.get<Transform>(caster).position *= -1;
        ASSERT_GT(shoot().largest_difference(black), 30) << round;
    }
}

TEST_F(Light, SunShadowsHoldStillAsTheCameraMoves) {
    wall();
    world.spawn(Sun{.direction = {-1, -0.3F, -1}, .intensity = 2});
    world.spawn(Model{shapes::sphere}, Transform::at({8, 2.4F, 8}));
    quality.pin(entries::shadows, 1);
    // Moving an orthographic camera along its axis changes nothing in view, but slides the cascades.
    world.get<Camera>(camera) = {.projection = Camera::Projection::orthographic, .height = 3};
    const Shot before = shoot();
    EXPECT_EQ(before.centre(), Vec3(0));
    world.get<Transform>(camera).position.z += 0.137F;
    EXPECT_LE(shoot().largest_difference(before), 1);
}

TEST_F(Light, FogCoversByDistance) {
    world.resource<Sky>() = Sky::plain(Vec3(1));
    world.resource<Fog>() = {.density = std::log(2.0F) / 5};
    world.spawn(Model{assets.add("black", card({0, 0, 0, 1}))});
    EXPECT_THAT(shoot().centre(), is_colour(encoded(Vec3(0.5F)), 1));
}

}  // namespace
}  // namespace tactus::tests
