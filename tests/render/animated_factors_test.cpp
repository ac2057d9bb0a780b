#include <numbers>

#include <tactus/animation/animator.hpp>
#include <tactus/assets/png.hpp>

#include "animated_stage.hpp"
#include "assets/gltf_builder.hpp"

namespace tactus::tests {
namespace {

/// A card of 1 metre fills the picture, and a lamp hangs 1 metre before it.
struct AnimatedFactors : AnimatedStage, testing::Test {
    AnimatedFactors() { world.get<Camera>(camera) = {.projection = Camera::Projection::orthographic, .height = 1}; }

    /// Its clip, "0", goes from the first half of `values` to the second in a second.
    Model write(std::string_view material, std::string_view pointer, const char* type,
                const std::vector<float>& values) {
        GltfBuilder file;
        file.accessor("VEC3", {-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0});
        file.accessor("SCALAR", {0, 1}).accessor(type, values);
        file.accessor("VEC2", {0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0});
        const std::string name = text("{}.glb", ++files);
        write_asset(name, file.glb(text(R"("materials":[{}],
            "images":[{{"uri":"halves.png"}}],"samplers":[{{"magFilter":9728}}],"textures":[{{"source":0,"sampler":0}}],
            "extensions":{{"KHR_lights_punctual":{{"lights":[{{"type":"point"}}]}}}},
            "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"TEXCOORD_0":3}},"material":0}}]}}],
            "nodes":[{{"mesh":0}},{{"translation":[0,0,1],"extensions":{{"KHR_lights_punctual":{{"light":0}}}}}}],
            "animations":[{{"samplers":[{{"input":1,"output":2}}],"channels":[{{"sampler":0,
                "target":{{"path":"pointer","extensions":{{"KHR_animation_pointer":{{"pointer":"{}"}}}}}}}}]}}])",
                                        material, pointer)));
        return Model{name};
    }

    static Animator paused_at(float seconds) {
        Animator animator;
        animator.play("0", {.fade_seconds = 0, .loop = false});
        animator.seek(seconds);
        animator.speed = 0;
        return animator;
    }

    Shot shoot_at(const Model& model, float seconds) {
        const Entity entity = world.spawn(model, paused_at(seconds));
        Shot shot = settled_shot();
        world.despawn(entity);
        return shot;
    }
    Shot settled_shot() {
        draw();
        return shoot();
    }

    static constexpr std::string_view matt =
        R"({"pbrMetallicRoughness":{"metallicFactor":0},"extensions":{"KHR_materials_specular":{"specularFactor":0}}})";
    static constexpr float one_candela = std::numbers::inv_pi_v<float>;
    int files = 0;
};

TEST_F(AnimatedFactors, EachEntityHasTheColourOfItsOwnMomentAndAStillOneTheFiles) {
    const Model model = write(R"({"extensions":{"KHR_materials_unlit":{}}})",
                              "/materials/0/pbrMetallicRoughness/baseColorFactor", "VEC4", {1, 0, 0, 1, 0, 0, 1, 1});
    const auto third = [](float across) { return Transform{.position = {across, 0, 0}, .scale = Vec3(0.3F)}; };
    const Entity first = world.spawn(model, paused_at(0), third(-0.33F));
    world.spawn(model, paused_at(0.75F), third(0));
    world.spawn(model, third(0.33F));
    const Shot shot = settled_shot();
    EXPECT_THAT(shot.at(0.17F, 0.5F), is_colour(red, 1));
    EXPECT_THAT(shot.centre(), is_colour(encoded({0.25F, 0, 0.75F}), 1));
    EXPECT_THAT(shot.at(0.83F, 0.5F), is_colour(white, 1));
    world.get<Animator>(first).seek(1);
    EXPECT_THAT(shoot().at(0.17F, 0.5F), is_colour(blue, 1));
    world.remove<Animator>(first);
    EXPECT_THAT(settled_shot().at(0.17F, 0.5F), is_colour(white, 1));
}

TEST_F(AnimatedFactors, AStrengthScalesTheFilesEmission) {
    const Model model =
        write(R"({"pbrMetallicRoughness":{"baseColorFactor":[0,0,0,1]},"emissiveFactor":[0,0.5,0],
                                  "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":0}}})",
              "/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", "SCALAR", {0, 2});
    EXPECT_THAT(shoot_at(model.with_lights(Model::Lights::off), 0.5F).centre(), is_colour(encoded({0, 0.5F, 0}), 2));
}

TEST_F(AnimatedFactors, ATextureScrollsAndKeepsTheRestOfItsTransform) {
    ASSERT_TRUE(write_png(root / "halves.png", 2, 1, std::array<std::uint8_t, 8>{255, 0, 0, 255, 0, 255, 0, 255}));
    const Model model =
        write(R"({"extensions":{"KHR_materials_unlit":{}},"pbrMetallicRoughness":{"baseColorTexture":
                                  {"index":0,"extensions":{"KHR_texture_transform":{"scale":[0.5,1]}}}}})",
              "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset", "VEC2",
              {0, 0, 0.5F, 0});
    EXPECT_THAT(shoot_at(model, 0).at(0.8F, 0.5F), is_colour(red, 2));
    const Shot halfway = shoot_at(model, 0.5F);
    EXPECT_THAT(halfway.at(0.2F, 0.5F), is_colour(red, 2));
    EXPECT_THAT(halfway.at(0.8F, 0.5F), is_colour(green, 2));
}

TEST_F(AnimatedFactors, ASolidSurfaceTurnsToGlass) {
    world.spawn(Model{assets.add("behind", card({0, 1, 0, 1}))}, Transform::at({0, 0, -1}));
    const Model model =
        write(matt, "/materials/0/extensions/KHR_materials_transmission/transmissionFactor", "SCALAR", {0, 1})
            .with_lights(Model::Lights::off);
    EXPECT_THAT(shoot_at(model, 0).centre(), is_colour(black, 2));
    EXPECT_GT(shoot_at(model, 1).centre().g, 240);
}

TEST_F(AnimatedFactors, ALampFadesMovesAndGoesOutWithItsNode) {
    const Model fading = write(matt, "/extensions/KHR_lights_punctual/lights/0/intensity", "SCALAR", {0, 2});
    EXPECT_THAT(shoot_at(fading, 0.25F).centre(), is_colour(encoded(Vec3(one_candela / 2)), 2));
    const Model leaving = write(matt, "/nodes/1/translation", "VEC3", {0, 0, 1, 0, 0, 2});
    EXPECT_THAT(shoot_at(leaving, 1).centre(), is_colour(encoded(Vec3(one_candela / 4)), 2));
    const Model switched = write(matt, "/nodes/1/extensions/KHR_node_visibility/visible", "SCALAR", {1, 0});
    EXPECT_THAT(shoot_at(switched, 0.5F).centre(), is_colour(encoded(Vec3(one_candela)), 2));
    EXPECT_EQ(shoot_at(switched, 1).centre(), black);
}

}  // namespace
}  // namespace tactus::tests
