// One entity's changes to its model, and the lights that a model brings.
#include <numbers>

#include <tactus/gpu/device.hpp>
#include <tactus/render/picking.hpp>

#include "card_stage.hpp"

namespace tactus::tests {
namespace {

struct ModelStyle : CardStage {
    /// A red body on the left, and on the right a green lid with a blue knob in front, which the file hides.
    Model chest = write_cards("chest.glb", R"(
        "extensions":{"KHR_materials_variants":{"variants":[{"name":"Plain"},{"name":"Royal"}]}},
        "materials":[
            {"name":"Red","pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1]},"extensions":{"KHR_materials_unlit":{}}},
            {"name":"Green","pbrMetallicRoughness":{"baseColorFactor":[0,1,0,1]},"extensions":{"KHR_materials_unlit":{}}},
            {"name":"Blue","pbrMetallicRoughness":{"baseColorFactor":[0,0,1,1]},"extensions":{"KHR_materials_unlit":{}}}],
        "meshes":[
            {"primitives":[{"attributes":{"POSITION":0},"material":0,
                "extensions":{"KHR_materials_variants":{"mappings":[{"material":2,"variants":[1]}]}}}]},
            {"primitives":[{"attributes":{"POSITION":0},"material":1}]},
            {"primitives":[{"attributes":{"POSITION":0},"material":2}]}],
        "nodes":[{"name":"Body","mesh":0,"translation":[-0.5,0,0]},
            {"name":"Lid","mesh":1,"translation":[0.5,0,0],"children":[2]},
            {"name":"Knob","mesh":2,"translation":[0,0,0.1],"extensions":{"KHR_node_visibility":{"visible":false}}}])");
    Entity shown = world.spawn(chest);

    void expect_sides(const Model& model, Vec3 left, Vec3 right) {
        world.get<Model>(shown) = model;
        const Shot shot = shoot();
        EXPECT_THAT(shot.at(0.25F, 0.5F), is_colour(left, 1));
        EXPECT_THAT(shot.at(0.75F, 0.5F), is_colour(right, 1));
    }
};

TEST_F(ModelStyle, NodesHideAndShowWithThoseBelowThem) {
    expect_sides(chest, red, green);
    expect_sides(chest.with({"Knob"}), red, blue);
    expect_sides(chest.with({"Knob"}).without({"Lid"}), red, black);
    EXPECT_FALSE(pick(world, {0.25F, 0, 5}, {0, 0, -1}));
    EXPECT_TRUE(pick(world, {-0.25F, 0, 5}, {0, 0, -1}));
    expect_sides(chest.without({"Lid", "Body"}), black, black);
    expect_sides(chest.without({"Body"}).with({"Body"}), red, green);
}

TEST_F(ModelStyle, VariantsAndMaterialsChangeOneEntityAndUploadNoMesh) {
    world.spawn(chest, Transform{.position = {0, 0.5F, 1}, .scale = {1, 0.2F, 1}});
    draw();
    const std::size_t buffers = gpu.device().totals().buffers;
    expect_sides(chest.in_variant("Royal"), blue, green);
    expect_sides(chest.in_variant("Plain"), red, green);
    expect_sides(chest.with({"Knob"}).with_material("Lid", "Red"), red, red);
    EXPECT_EQ(gpu.device().totals().buffers, buffers);
    expect_sides(chest.with_material("Body", Material{.emission = {0, 0, 1}}), red + blue, green);
    expect_sides(chest.with_material("Lid", Material{.opacity = 0.5F}), red, encoded({0, 0.5F, 0}));
    EXPECT_EQ(shoot().at(0.75F, 0.03F), green);
}

TEST_F(ModelStyle, AStyleSurvivesItsReflectedForm) {
    const Model styled = chest.in_variant("Royal").without({"Lid"});
    expect_sides(Model(Model::Files(styled)), blue, black);
}

TEST_F(ModelStyle, AWrongNameIsLoggedOnceWithThoseThatExist) {
    expect_sides(chest.without({"Lead", "Body"}), black, green);
    expect_sides(chest.in_variant("royal"), red, green);
    draw();
    EXPECT_THAT(std::exchange(log, {}),
                testing::ElementsAre(
                    testing::HasSubstr("chest.glb: it has no node called 'Lead'; it has 'Body', 'Lid', 'Knob'"),
                    testing::HasSubstr("no variant called 'royal'; it has 'Plain', 'Royal'")));
}

struct ModelsLights : CardStage {
    /// A white card, and `light` one metre before it.
    Model lit_by(std::string_view light) {
        return write_cards(text("{}.glb", files++), text(R"("extensions":{{"KHR_lights_punctual":{{"lights":[{}]}}}},
            "materials":[{{"pbrMetallicRoughness":{{"metallicFactor":0}},"extensions":{{"KHR_materials_specular":{{"specularFactor":0}}}}}}],
            "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"NORMAL":1}},"material":0}}]}}],
            "nodes":[{{"mesh":0}},{{"name":"Lamp","translation":[0,0,1],"extensions":{{"KHR_lights_punctual":{{"light":0}}}}}}])",
                                                         light));
    }
    Shot shoot_with(const Model& model) {
        world.get<Model>(shown) = model;
        return shoot();
    }

    Entity shown = world.spawn(Model{});
    int files = 0;
    const Vec3 one_candela = encoded(Vec3(std::numbers::inv_pi_v<float>));
};

TEST_F(ModelsLights, TheyShineAndGoWithTheirEntity) {
    const Model lamp = lit_by(R"({"type":"point"})");
    EXPECT_THAT(shoot_with(lamp).centre(), is_colour(one_candela, 2));
    world.get<Transform>(shown) = {.position = {0, 0, -3}, .scale = Vec3(2.5F)};
    EXPECT_THAT(shoot().centre(), is_colour(one_candela, 2));
    EXPECT_EQ(shoot_with(lamp.without({"Lamp"})).centre(), Vec3(0));
    EXPECT_EQ(shoot_with(lamp.with_lights(Model::Lights::off)).centre(), Vec3(0));
    shoot_with(lamp);
    EXPECT_EQ(world.resource<RenderStats>().lights, 1);
    world.add(shown, Hidden{});
    draw();
    EXPECT_EQ(world.resource<RenderStats>().lights, 0);
}

TEST_F(ModelsLights, ASpotHasItsConeAndTrueCandelasAreScaled) {
    const Shot shot =
        shoot_with(lit_by(R"({"type":"spot","intensity":683,"spot":{"innerConeAngle":0.1,"outerConeAngle":0.25}})"));
    EXPECT_THAT(shot.centre(), is_colour(one_candela, 2));
    EXPECT_EQ(shot.at(0.9F, 0.5F), Vec3(0));
}

TEST_F(ModelsLights, TheyCastShadowsWhenAskedAndASunGivesWayToTheScenes) {
    const Entity blocker =
        world.spawn(Model{shapes::cube}, RenderLayers{2}, Transform{.position = {0, 0, 0.5F}, .scale = Vec3(0.2F)});
    const Model lamp = lit_by(R"({"type":"point","range":20})");
    EXPECT_THAT(shoot_with(lamp).centre(), is_colour(one_candela, 2));
    EXPECT_EQ(shoot_with(lamp.with_lights(Model::Lights::with_shadows)).centre(), Vec3(0));
    world.despawn(blocker);
    EXPECT_THAT(shoot_with(lit_by(R"({"type":"directional"})")).centre(), is_colour(one_candela, 2));
    world.spawn(Sun{.intensity = 0});
    EXPECT_EQ(shoot().centre(), Vec3(0));
}

}  // namespace
}  // namespace tactus::tests
