// glTF's material extensions, from the file to the picture.
#include "card_stage.hpp"

namespace tactus::tests {
namespace {

struct MaterialLayersInView : CardStage {
    /// The card alone, at the best and at the simplest shading, which must agree.
    Vec3 colour_of(const Model& model, Transform place = {}) {
        const Entity shown = world.spawn(model, place);
        quality.pin(entries::render, 1);
        const Vec3 simple = shoot().centre();
        quality.pin(entries::render, 14);
        const Vec3 best = shoot().centre();
        EXPECT_THAT(simple, is_colour(best, 4));
        world.despawn(shown);
        return best;
    }
    Vec3 colour_of(std::string_view extensions, std::string_view members, Transform place = {}) {
        return colour_of(write_card(text("{}.glb", files++), extensions, members), place);
    }

    static constexpr std::string_view
        smooth_black = R"("pbrMetallicRoughness":{"baseColorFactor":[0,0,0,1],"metallicFactor":0,"roughnessFactor":0})",
        smooth_white = R"("pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0})";
    int files = 0;
};

TEST_F(MaterialLayersInView, TheIndexOfRefractionAndTheSpecularColourSetWhatIsReflected) {
    world.resource<Sky>() = Sky::plain(Vec3(1));
    EXPECT_THAT(colour_of("", smooth_black), is_colour(encoded(Vec3(0.04F)), 2));
    EXPECT_THAT(colour_of(R"("KHR_materials_ior":{"ior":3})", smooth_black), is_colour(encoded(Vec3(0.25F)), 2));
    EXPECT_EQ(colour_of(R"("KHR_materials_specular":{"specularFactor":0})", smooth_black), Vec3(0));
    EXPECT_THAT(
        colour_of(R"("KHR_materials_specular":{"specularFactor":0.5,"specularColorFactor":[10,1,0]})", smooth_black),
        is_colour(encoded({0.2F, 0.02F, 0}), 3));
}

TEST_F(MaterialLayersInView, SpecularGlossinessIsRead) {
    world.resource<Sky>() = Sky::plain(Vec3(1));
    EXPECT_THAT(
        colour_of(
            R"("KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[1,0,0,1],"specularFactor":[0,0,0],"glossinessFactor":0})",
            R"("name":"red")"),
        is_colour(Vec3(255, 0, 0), 3));
    EXPECT_THAT(
        colour_of(R"("KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,0,0,1],"specularFactor":[1,0.7,0.3]})",
                  R"("name":"gold")"),
        is_colour(encoded({1, 0.7F, 0.3F}), 3));
}

TEST_F(MaterialLayersInView, NoLayerAddsLightOrLosesMuchUnderAnEvenSky) {
    world.resource<Sky>() = Sky::plain(Vec3(0.5F));
    for (const std::string_view layer :
         {R"("KHR_materials_clearcoat":{"clearcoatFactor":1,"clearcoatRoughnessFactor":0.3})",
          R"("KHR_materials_sheen":{"sheenColorFactor":[1,1,1],"sheenRoughnessFactor":0.5})",
          R"("KHR_materials_transmission":{"transmissionFactor":0.6})", R"("KHR_materials_ior":{"ior":2.4})"}) {
        for (const float turn : {0.0F, 1.3F}) {
            EXPECT_THAT(colour_of(layer, smooth_white, {.rotation = glm::angleAxis(turn, Vec3(0, 1, 0))}),
                        is_colour(encoded(Vec3(0.5F)), 3))
                << layer << turn;
        }
    }
}

TEST_F(MaterialLayersInView, ACoatGlintsOverAMattBaseAndASheenLightsABlackOneAtAGraze) {
    constexpr std::string_view matt_black =
        R"("pbrMetallicRoughness":{"baseColorFactor":[0,0,0,1],"metallicFactor":0})";
    world.spawn(Sun{.direction = {0, 0, -1}, .intensity = 1, .shadows = false});
    constexpr std::string_view coat =
                                   R"("KHR_materials_clearcoat":{"clearcoatFactor":1,"clearcoatRoughnessFactor":0.2})",
                               sheen =
                                   R"("KHR_materials_sheen":{"sheenColorFactor":[0,0,1],"sheenRoughnessFactor":0.6})";
    const Transform aslant{.rotation = glm::angleAxis(1.2F, Vec3(0, 1, 0))};
    EXPECT_LT(colour_of("", matt_black).r, 20);
    EXPECT_GT(colour_of(coat, matt_black).r, 240);
    EXPECT_LT(colour_of(coat, matt_black, aslant).r, 20);
    EXPECT_LT(colour_of(sheen, matt_black).b, 20);
    const Vec3 velvet = colour_of(sheen, matt_black, aslant);
    EXPECT_GT(velvet.b, velvet.r + 50);
    EXPECT_THAT(colour_of(sheen, text(R"({},"alphaMode":"BLEND")", matt_black), aslant), is_colour(velvet, 2));
}

TEST_F(MaterialLayersInView, TexturesOfLayersShareTheSlotsThatAreLeft) {
    world.resource<Sky>() = Sky::plain(Vec3(1));
    ModelData model = lit_card({0, 0, 0, 1}, 0);
    MaterialLayers& layers = model.materials[0].layers;
    layers.ior = 0;
    model.images = {{1, 1, {255, 255, 255, 128}, ColourSpace::linear}, {1, 1, {255, 0, 255, 255}}};
    layers.specular_texture.image = 0;
    layers.specular_colour_texture.image = 1;
    EXPECT_THAT(colour_of(model_of(model)), is_colour(encoded({0.5F, 0, 0.5F}), 3));
}

TEST_F(MaterialLayersInView, GlassTintsWhatIsBehindItAndAbsorbsByItsThicknessInTheModel) {
    show(card(), Transform::at({0, 0, -1}));
    constexpr std::string_view clear = R"("KHR_materials_transmission":{"transmissionFactor":1})";
    EXPECT_THAT(colour_of(clear, smooth_white), is_colour(encoded(Vec3(0.96F)), 2));
    EXPECT_THAT(
        colour_of(clear,
                  R"("pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,1],"metallicFactor":0,"roughnessFactor":0})"),
        is_colour(encoded(Vec3(1, 0.5F, 0) * 0.96F), 2));
    const std::string solid = text(
        R"({},"KHR_materials_volume":{{"thicknessFactor":0.1,"attenuationDistance":0.1,"attenuationColor":[1,0.5,0.25]}})",
        clear);
    EXPECT_THAT(colour_of(solid, smooth_white), is_colour(encoded(Vec3(1, 0.5F, 0.25F) * 0.96F), 2));
    EXPECT_THAT(colour_of(solid, smooth_white, {.scale = Vec3(2)}),
                is_colour(encoded(Vec3(1, 0.5F, 0.25F) * 0.96F), 3));
}

TEST_F(MaterialLayersInView, SolidGlassBendsAndRoughGlassBlurs) {
    show(card(), Transform::at({0.5F, 0, -2}));
    ModelData pane = lit_card(Vec4(1), 0);
    pane.materials[0].layers = {.transmission = 1, .thickness = 0.2F};
    // Light enters at 30 degrees and goes on at 19.5, for 0.6 metres, and so comes out 0.11 metres aside.
    const Entity glass = show(pane, {.rotation = glm::angleAxis(glm::radians(30.0F), Vec3(0, 1, 0)), .scale = Vec3(3)});
    const Shot bent = shoot();
    EXPECT_EQ(bent.at(0.58F, 0.5F).r, 0);
    EXPECT_GT(bent.at(0.64F, 0.5F).r, 240);

    pane.materials[0].layers.thickness = 0;
    pane.materials[0].roughness = 1;
    world.get<Model>(glass) = model_of(pane);
    const Shot blurred = shoot();
    EXPECT_GT(blurred.at(0.44F, 0.5F).r, 60);
    EXPECT_LT(blurred.at(0.54F, 0.5F).r, 235);
    EXPECT_LT(blurred.at(0.02F, 0.5F).r, 40);
}

}  // namespace
}  // namespace tactus::tests
