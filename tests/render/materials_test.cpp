#include <numbers>

#include <tactus/scene/debug_lines.hpp>

#include "card_stage.hpp"

namespace tactus::tests {
namespace {

struct Materials : CardStage {
    /// Gives `model` an image of two by two texels, in rows from the top.
    static TextureData texture(ModelData& model, std::vector<std::uint8_t> rgba,
                               ColourSpace space = ColourSpace::srgb) {
        model.images.push_back({2, 2, std::move(rgba), space});
        constexpr auto nearest = SamplerData::Filter::nearest;
        return {.image = static_cast<std::uint32_t>(model.images.size() - 1), .sampler = {nearest, nearest, nearest}};
    }
    static TextureData flat_texture(ModelData& model, std::uint8_t r, std::uint8_t g, std::uint8_t b) {
        return texture(model, {r, g, b, 255, r, g, b, 255, r, g, b, 255, r, g, b, 255}, ColourSpace::linear);
    }

    const std::vector<std::uint8_t> quarters{200, 0, 0, 255, 0, 100, 0, 255, 0, 0, 50, 255, 9, 9, 9, 0};
    static constexpr Vec3 red{200, 0, 0}, green{0, 100, 0}, blue{0, 0, 50};
};

TEST_F(Materials, ACutOutKeepsItsCoverAtAnyDistance) {
    // Both are cut to a quarter, though the second's mean alpha is over a half.
    for (const std::uint8_t between_bars : std::array<std::uint8_t, 2>{0, 110}) {
        ModelData fence = card_of(even_image(512, 512, 255));
        for (std::size_t texel = 0; texel < std::size_t{512} * 512; ++texel)
            fence.images[0].pixels[texel * 4 + 3] = texel % 16 < 4 ? std::uint8_t{255} : between_bars;
        fence.materials[0].alpha_mode = AlphaMode::mask;
        const Entity shown = show(fence);
        for (const std::uint32_t side : {21U, 47U, 90U, 200U, 512U}) {
            size = {side, side};
            const Shot shot = shoot();
            double sum = 0;
            for (std::size_t at = 0; at < shot.rgba.size(); at += 4) sum += shot.rgba[at];
            EXPECT_NEAR(sum / 255 / (side * side), 0.25, 0.045) << side << " " << int{between_bars};
        }
        world.despawn(shown);
    }
}

TEST_F(Materials, ATextureKeepsItsColoursAndItsTop) {
    ModelData model = card();
    model.materials[0].base_colour_texture = texture(model, quarters);
    show(model);
    for (const int level : {1, 8}) {
        quality.pin(entries::render, level);
        const Shot shot = shoot();
        EXPECT_THAT(shot.at(0.25F, 0.25F), is_colour(red, 1));
        EXPECT_THAT(shot.at(0.75F, 0.25F), is_colour(green, 1));
        EXPECT_THAT(shot.at(0.25F, 0.75F), is_colour(blue, 1));
    }
}

TEST_F(Materials, ATextureUsesItsUvSetTransformAndWrapping) {
    ModelData model = card();
    for (Vertex& vertex : model.primitives[0].vertices) vertex.uv1 = {vertex.uv.y, vertex.uv.x};
    TextureData& read = model.materials[0].base_colour_texture = texture(model, quarters);
    read.uv_set = 1;
    read.transform[0].z = 1;
    read.sampler.wrap_u = SamplerData::Wrap::mirror;
    show(model);
    const Shot shot = shoot();
    EXPECT_THAT(shot.at(0.25F, 0.25F), is_colour(green, 1));
    EXPECT_THAT(shot.at(0.75F, 0.75F), is_colour(blue, 1));
}

TEST_F(Materials, AMaskCutsHolesInThePictureTheDepthAndTheShadow) {
    ModelData leaf = card();
    leaf.materials[0].base_colour_texture = texture(leaf, quarters);
    leaf.materials[0].alpha_mode = AlphaMode::mask;
    show(leaf, Transform::at({0, 0, 1}));
    show(leaf, Transform::at({2, 0, 2}));
    show(lit_card());
    world.spawn(Sun{.direction = {-1, 0, -1}, .intensity = 10});
    world.resource<Picture>().shadow_distance = 10;
    world.resource<RenderSettings>().lighting = RenderSettings::Lighting::forward_plus;
    const Shot shot = shoot();
    EXPECT_THAT(shot.at(0.25F, 0.25F), is_colour(red, 1));
    EXPECT_EQ(shot.at(0.75F, 0.75F), Vec3(255));
    world.spawn(Model{shapes::cube}, Transform::at({4, 0, 4}));
    EXPECT_EQ(shoot().at(0.75F, 0.75F), Vec3(0));
}

TEST_F(Materials, BlendedSurfacesAreSortedFromBackToFront) {
    ModelData near = card({1, 0, 0, 0.5F});
    near.materials[0].alpha_mode = AlphaMode::blend;
    const Entity first = show(near, Transform::at({0, 0, 2}));
    world.add(show(card(), Transform::at({0, 0, 1})), Material{.colour = {0, 1, 0}, .opacity = 0.5F});
    show(card({0, 0, 1, 0.1F}));
    EXPECT_THAT(shoot().centre(), is_colour(encoded({0.5F, 0.25F, 0.25F}), 1));
    world.get<Transform>(first).position.z = 0.5F;
    EXPECT_THAT(shoot().centre(), is_colour(encoded({0.25F, 0.5F, 0.25F}), 1));
    world.get<Transform>(first).position.z = -1;
    EXPECT_THAT(shoot().centre(), is_colour(encoded({0, 0.5F, 0.5F}), 1));
}

TEST_F(Materials, BacksAreCulledUnlessDoubleSidedAndAMirrorChangesNothing) {
    world.spawn(Sun{.direction = {0, 0, -1}, .colour = Vec3(1), .intensity = std::numbers::pi_v<float> / 2});
    ModelData model = lit_card();
    const Entity entity = show(model);
    const Vec3 lit = encoded(Vec3(0.5F));
    for (const float opacity : {1.0F, 0.999F}) {
        world.add(entity, Material{.opacity = opacity});
        world.get<Transform>(entity).scale = {-1, 1, 1};
        EXPECT_THAT(shoot().centre(), is_colour(lit, 2));
        world.get<Transform>(entity).scale = {1, 1, -1};
        EXPECT_EQ(shoot().centre(), Vec3(0));
    }
    model.materials[0].double_sided = true;
    show(model, {.scale = {1, 1, -1}});
    EXPECT_THAT(shoot().centre(), is_colour(lit, 2));
}

TEST_F(Materials, ANormalMapsGreenPointsUpAndMirrorsWithItsModel) {
    const Entity sun = world.spawn(Sun{.direction = {0, -1, -0.2F}, .shadows = false});
    ModelData model = lit_card();
    model.materials[0].normal_texture = flat_texture(model, 128, 218, 218);
    const Entity entity = show(model);
    EXPECT_GT(shoot().centre().r, 200);
    world.get<Transform>(entity).scale.x = -1;
    EXPECT_GT(shoot().centre().r, 200);
    world.get<Sun>(sun).direction.y = 1;
    EXPECT_EQ(shoot().centre().r, 0);
}

TEST_F(Materials, OcclusionDimsTheSkyAndEmissionAdds) {
    world.resource<Sky>() = Sky::plain(Vec3(0.5F));
    ModelData model = card();
    MaterialData& material = model.materials[0];
    material = {.emissive = {0.5F, 0, 0}};
    material.occlusion_texture = flat_texture(model, 51, 0, 0);
    material.emissive_texture = flat_texture(model, 102, 0, 0);
    world.add(show(model), Material{.emission = {0, 0.4F, 0}});
    EXPECT_THAT(shoot().centre(), is_colour(encoded({0.3F, 0.5F, 0.1F}), 1));
}

TEST_F(Materials, LinesOfAModelAndDebugLinesAreDrawnAndCanBeCovered) {
    constexpr float between_rows = 0.5F / 64;
    ModelData wire;
    wire.primitives.push_back(
        {.vertices = {{.position = {-1, 0.25F - between_rows, 0}}, {.position = {1, 0.25F - between_rows, 0}}},
         .topology = Topology::lines});
    show(wire);
    show(card({0, 0, 1, 1}), Transform::at({0.5F, 0, 1}));
    world.resource<DebugLines>().add({-1, -between_rows, 0}, {1, -between_rows, 0}, {1, 0, 0});
    const Shot shot = shoot();
    EXPECT_EQ(shot.at(0.25F, 0.25F), Vec3(255));
    EXPECT_EQ(shot.at(0.25F, 0.5F), Vec3(255, 0, 0));
    EXPECT_EQ(shot.at(0.75F, 0.5F), Vec3(0, 0, 255));
    EXPECT_EQ(shoot().at(0.25F, 0.5F), Vec3(0));
}

}  // namespace
}  // namespace tactus::tests
