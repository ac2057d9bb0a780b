#include <random>

#include <gmock/gmock.h>

#include "asset_folder.hpp"
#include "gltf_builder.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(GltfScenes, OnlyTheDefaultSceneIsDrawnWithItsHierarchy) {
    AssetFolder folder;
    const ModelData model = folder
                                .import(GltfBuilder().triangle().glb(mesh_json() + R"(,"scene":1,
        "scenes":[{"nodes":[0]},{"name":"main","nodes":[2]}],
        "nodes":[{"mesh":0},{"name":"hand","mesh":0,"translation":[1,0,0],"scale":[-1,1,1]},
                 {"children":[1],"translation":[0,0,5],"rotation":[0,0,0.7071068,0.7071068],"scale":[2,2,2]}])"))
                                .value();
    ASSERT_EQ(model.parts.size(), 1);
    EXPECT_EQ(model.nodes[model.parts[0].node].name, "hand");
    EXPECT_EQ(model.nodes[1].parent, 2);
    EXPECT_TRUE(near(model.parts[0].transform.point({3, 0, 0}), {0, -4, 5}));
    EXPECT_TRUE(near(model.bounds.min, {-2, 0, 5}));
    EXPECT_TRUE(near(model.bounds.max, {0, 2, 5}));
}

TEST(GltfScenes, AMatrixSurvivesBeingTakenApartEvenIfItMirrorsOrFlattens) {
    AssetFolder folder;
    std::mt19937 random(6);
    std::uniform_real_distribution<float> any(-3, 3);
    for (unsigned round = 0; round < 64; ++round) {
        const Vec3 scale{round & 1 ? 0 : any(random), round & 2 ? 0 : any(random), round & 4 ? 0 : any(random)};
        const Quat turn =
            round & 8 ? Quat{1, 0, 0, 0} : glm::normalize(Quat{any(random), any(random), any(random), any(random)});
        const Affine wanted = Affine::from_parts({1, 2, 3}, turn, scale);
        std::string numbers;
        for (int i = 0; i < 16; ++i) numbers += text("{}{}", i == 0 ? "" : ",", wanted.matrix()[i / 4][i % 4]);
        const Affine read =
            folder.import(GltfBuilder().glb(text(R"("nodes":[{{"matrix":[{}]}}])", numbers)))->node_transforms()[0];
        for (int axis = 0; axis < 4; ++axis) ASSERT_TRUE(near(read.axis(axis), wanted.axis(axis), 1e-4F)) << numbers;
    }
    EXPECT_TRUE(folder.messages.empty());
}

TEST(GltfScenes, ARotationOfAnyLengthIsMadeAUnitOne) {
    AssetFolder folder;
    for (const char* length : {"1e-30", "7", "3e38"}) {
        const std::string nodes = text(R"("nodes":[{{"rotation":[0,{},0,0]}}])", length);
        EXPECT_EQ(folder.import(GltfBuilder().glb(nodes))->nodes[0].rotation, Quat(0, 0, 1, 0)) << length;
    }
}

TEST(GltfScenes, AHierarchy100000DeepLoads) {
    AssetFolder folder;
    std::string nodes = R"({"mesh":0})";
    for (int i = 0; i < 100'000; ++i) nodes += R"(,{"translation":[1,0,0],"children":[)" + std::to_string(i) + "]}";
    EXPECT_EQ(folder.import(GltfBuilder().triangle().glb(mesh_json() + R"(,"nodes":[)" + nodes + "]"))->bounds.min.x,
              100'000);
}

TEST(GltfScenes, EachInstanceIsAPartInItsNodesSpace) {
    AssetFolder folder;
    GltfBuilder builder;
    builder.triangle()
        .accessor("VEC3", {0, 0, 0, 1, 0, 0})
        .accessor<std::int16_t>("VEC4", {0, 0, 0, 32767, 0, 0, 32767, 0}, true);
    const ModelData model = folder
                                .import(builder.glb(mesh_json() + R"(,"nodes":[{"mesh":0,"scale":[10,10,10],
        "extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1,"ROTATION":2}}}}])"))
                                .value();
    ASSERT_EQ(model.triangles(), 2);
    EXPECT_TRUE(near(model.parts[1].transform.point({0, 1, 0}), {10, -10, 0}));
}

TEST(GltfScenes, ASkinnedMeshAtRestFollowsItsJointsAndNotItsNode) {
    AssetFolder folder;
    GltfBuilder builder;
    builder.triangle()
        .accessor<std::uint8_t>("VEC4", Bytes(12))
        .accessor("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0})
        .accessor("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
    const ModelData model =
        folder
            .import(builder.glb(mesh_json(R"("attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2})") + R"(,
        "skins":[{"joints":[2],"inverseBindMatrices":3}],
        "nodes":[{"mesh":0,"skin":0,"translation":[100,0,0]},{"mesh":0,"skin":0},
                 {"translation":[0,5,0],"rotation":[0,0.7071068,0,0.7071068]}])"))
            .value();
    EXPECT_TRUE(near(model.bounds.min, {0, 4, -1}));
    EXPECT_TRUE(near(model.bounds.max, {0, 5, 0}));
    EXPECT_TRUE(near(model.primitives[model.parts[0].primitive].vertices[0].normal, {1, 0, 0}));
    EXPECT_EQ(model.parts[0].primitive, model.parts[1].primitive);
    EXPECT_EQ(model.primitives[0].bounds.max, Vec3(1, 1, 0)) << "the bind pose is kept for animation";
}

TEST(GltfScenes, ANodesMorphWeightsReplaceItsMeshs) {
    AssetFolder folder;
    const ModelData model = folder
                                .import(GltfBuilder().triangle().glb(R"(
        "meshes":[{"weights":[1],"primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":0}]}]}],
        "nodes":[{"mesh":0},{"mesh":0,"weights":[0.5]},{"mesh":0,"weights":[0]}])"))
                                .value();
    std::vector<float> widths;
    widths.reserve(model.parts.size());
    for (const ModelPart& part : model.parts) widths.push_back(model.primitives[part.primitive].bounds.max.x);
    EXPECT_THAT(widths, ElementsAre(2, 1.5F, 1));
}

TEST(GltfScenes, CamerasAndLightsAreRead) {
    AssetFolder folder;
    const ModelData model = folder
                                .import(GltfBuilder().glb(R"(
        "cameras":[{"type":"perspective","perspective":{"yfov":0.7,"znear":0.5}},
                   {"type":"orthographic","orthographic":{"xmag":2,"ymag":3,"znear":0,"zfar":9}}],
        "extensions":{"KHR_lights_punctual":{"lights":[{"type":"directional"},
            {"type":"spot","color":[1,0,0],"intensity":40,"range":7,"spot":{"innerConeAngle":0.25}}]}},
        "nodes":[{"camera":1,"extensions":{"KHR_lights_punctual":{"light":1}}}])"))
                                .value();
    EXPECT_EQ(model.cameras[0].vertical_fov, 0.7F);
    EXPECT_TRUE(std::isinf(model.cameras[0].far_plane));
    EXPECT_TRUE(model.cameras[model.nodes[0].camera].orthographic);
    EXPECT_EQ(model.cameras[1].half_size, Vec2(2, 3));
    EXPECT_EQ(model.lights[0].kind, LightData::Kind::directional);
    const LightData& spot = model.lights[model.nodes[0].light];
    EXPECT_EQ(spot.colour, Vec3(1, 0, 0));
    EXPECT_EQ(Vec4(spot.intensity, spot.range, spot.inner_angle, spot.outer_angle),
              Vec4(40, 7, 0.25F, glm::radians(45.0F)));
}

TEST(GltfScenes, AnimationsAreReadAndTargetsOfExtensionsArePassedOver) {
    AssetFolder folder;
    GltfBuilder builder;
    builder.accessor("SCALAR", {0, 1.5F})
        .accessor<std::int8_t>("VEC4", {0, 0, 0, 127, 0, -127, 0, 0}, true)
        .accessor("VEC3", std::vector<float>(18));
    const AnimationData walk = folder
                                   .import(builder.glb(R"("nodes":[{},{}],"animations":[{"name":"walk",
        "samplers":[{"input":0,"output":1},{"input":0,"output":2,"interpolation":"CUBICSPLINE"}],
        "channels":[{"sampler":1,"target":{"node":1,"path":"scale"}},{"sampler":0,"target":{"path":"pointer"}},
                    {"sampler":0,"target":{"node":0,"path":"rotation"}}]}])"))
                                   ->animations.at(0);
    EXPECT_EQ(walk.duration_seconds, 1.5F);
    ASSERT_EQ(walk.channels.size(), 2);
    EXPECT_EQ(walk.channels[0].property, AnimationChannel::Property::scale);
    EXPECT_EQ(walk.curves[walk.channels[0].curve].interpolation, AnimationCurve::Interpolation::cubic);
    EXPECT_THAT(walk.curves[0].values, ElementsAre(0, 0, 0, 1, 0, -1, 0, 0));
}

TEST(GltfScenes, PointersBecomeChannelsAndThoseThatCannotAreNamedInOneNote) {
    AssetFolder folder;
    GltfBuilder builder;
    builder.accessor("SCALAR", {0, 1}).accessor("VEC3", std::vector<float>(6)).accessor<std::uint8_t>("SCALAR", {0, 7});
    const auto file = [&](std::initializer_list<std::pair<int, std::string_view>> pointers) {
        std::string channels;
        for (const auto& [sampler, pointer] : pointers) {
            channels += text(R"({}{{"sampler":{},"target":{{"path":"pointer",
                "extensions":{{"KHR_animation_pointer":{{"pointer":"{}"}}}}}}}})",
                             channels.empty() ? "" : ",", sampler, pointer);
        }
        return builder.glb(
            R"("extensionsRequired":["KHR_animation_pointer"],"nodes":[{},{}],"materials":[{}],"animations":[{
            "samplers":[{"input":0,"output":1},{"input":0,"output":2}],"channels":[)" +
            channels + "]}]");
    };
    const AnimationData clip = folder
                                   .import(file({{0, "/nodes/1/scale"},
                                                 {1, "/nodes/0/extensions/KHR_node_visibility/visible"},
                                                 {0, "/materials/0/color"},
                                                 {1, "/cameras/0/perspective/yfov"}}))
                                   .value()
                                   .animations.at(0);
    ASSERT_EQ(clip.channels.size(), 2);
    EXPECT_EQ(clip.channels[0].node, 1);
    EXPECT_EQ(clip.channels[0].property, AnimationChannel::Property::scale);
    EXPECT_EQ(clip.channels[1].property, AnimationChannel::Property::visible);
    EXPECT_EQ(clip.curves[clip.channels[1].curve].interpolation, AnimationCurve::Interpolation::step);
    EXPECT_THAT(clip.curves[clip.channels[1].curve].values, ElementsAre(0, 1));
    EXPECT_THAT(folder.messages, ElementsAre(testing::HasSubstr("/cameras/0/perspective/yfov, /materials/0/color")));
    EXPECT_THAT(folder.refusal(file({{0, "/materials/1/emissiveFactor"}})), testing::HasSubstr("names no material"));
    EXPECT_THAT(folder.refusal(file({{0, "/materials/0/alphaCutoff"}})), testing::HasSubstr("need 2 numbers"));
    EXPECT_THAT(folder.refusal(file({{0, "/nodes/2/scale"}})), testing::HasSubstr("'/nodes/2/scale' names no node"));
    EXPECT_THAT(folder.refusal(file({{0, "/nodes/0/rotation"}})),
                testing::HasSubstr("2 keys of /nodes/0/rotation need 8 numbers"));
}

TEST(GltfMaterials, FactorsSamplersAndTransformsAreRead) {
    AssetFolder folder;
    folder.write("a b%.png", folder.png(1, 1, {1, 2, 3, 4}));
    const ModelData model = folder
                                .import(GltfBuilder().glb(R"("images":[{"uri":"a%20b%.png"}],
        "samplers":[{"magFilter":9728,"minFilter":9985,"wrapS":33648,"wrapT":33071},{"minFilter":9728}],
        "textures":[{"source":0,"sampler":0},{"source":0,"sampler":1},{}],
        "materials":[{"alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,"emissiveFactor":[1,0.5,0],
            "extensions":{"KHR_materials_unlit":{},"KHR_materials_emissive_strength":{"emissiveStrength":4}},
            "normalTexture":{"index":1,"scale":2},"occlusionTexture":{"index":2,"strength":0.5},
            "pbrMetallicRoughness":{"baseColorFactor":[0,1,0,0.5],"metallicFactor":0,"roughnessFactor":0.75,
                "baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":
                    {"offset":[0,1],"rotation":1.5707963,"scale":[0.5,0.25],"texCoord":1}}}}}])"))
                                .value();
    const MaterialData& material = model.materials[0];
    EXPECT_EQ(material.base_colour, Vec4(0, 1, 0, 0.5F));
    EXPECT_EQ(material.emissive, Vec3(4, 2, 0));
    EXPECT_EQ(Vec4(material.metallic, material.roughness, material.normal_scale, material.occlusion_strength),
              Vec4(0, 0.75F, 2, 0.5F));
    EXPECT_TRUE(material.alpha_mode == AlphaMode::mask && material.alpha_cutoff == 0.25F && material.double_sided &&
                material.unlit);
    EXPECT_FALSE(material.occlusion_texture);
    EXPECT_FALSE(material.normal_texture.sampler.mips);
    using enum SamplerData::Filter;
    const TextureData& colour = material.base_colour_texture;
    EXPECT_TRUE((colour.sampler ==
                 SamplerData{nearest, linear, nearest, true, SamplerData::Wrap::mirror, SamplerData::Wrap::clamp}));
    EXPECT_EQ(colour.uv_set, 1);
    EXPECT_TRUE(near(colour.transform[0], {0, 0.25F, 0}));
    EXPECT_TRUE(near(colour.transform[1], {-0.5F, 0, 1}));
}

TEST(GltfMaterials, ALaterUvSetTakesAPlaceThatTheMaterialDoesNotUse) {
    AssetFolder folder;
    folder.write("a.png", folder.png(1, 1, {1, 2, 3, 4}));
    const ModelData model =
        folder
            .import(GltfBuilder()
                        .triangle()
                        .accessor("VEC2", {7, 8, 7, 8, 7, 8})
                        .glb(model_json(R"("attributes":{"POSITION":0,"TEXCOORD_3":1},"material":0)") +
                             R"(,"images":[{"uri":"a.png"}],
        "textures":[{"source":0}],"materials":[{"emissiveTexture":{"index":0},"occlusionTexture":{"index":0,"texCoord":3}}])"))
            .value();
    EXPECT_EQ(model.materials[0].occlusion_texture.uv_set, 1);
    EXPECT_EQ(model.primitives[0].vertices[0].uv1, Vec2(7, 8));
}

TEST(GltfFiles, DataUrisAndFilesAsEditorsSaveThemLoad) {
    AssetFolder folder;
    const GltfBuilder builder = GltfBuilder().accessor<std::uint8_t>("VEC3", {0, 0, 0, 251, 0, 0, 0, 255, 0});
    folder.write("données/❤ #1.bin", builder.binary);
    for (const char* uri : {"data:application/gltf-buffer;base64,AAAA+wAAAP8A",
                            "data:;base64,AAAA%2BwAAAP8AAA==", "data:,%00%00%00%FB%00%00%00%ff%00",
                            "donn%C3%A9es/%E2%9D%A4%20%231.bin", R"(.\\données\\❤ #1.bin)"}) {
        const Result<ModelData> model = folder.import("\xEF\xBB\xBF\r\n" + builder.json(model_json(), uri) + "\r\n");
        ASSERT_TRUE(model) << model.error().message;
        EXPECT_EQ(model->bounds.max, Vec3(251, 255, 0)) << uri;
    }
}

TEST(GltfFiles, OptionalExtensionsArePassedOverWithOneNote) {
    AssetFolder folder;
    EXPECT_TRUE(folder.import(
        R"({"asset":{"version":"2.1"},"extensionsUsed":["ACME_fur","KHR_materials_unlit","ACME_smell"]})"));
    EXPECT_THAT(folder.messages,
                ElementsAre(HasSubstr(R"(file0.gltf: passed over optional extensions: "ACME_fur", "ACME_smell")")));
    EXPECT_EQ(folder.assets.errors(), 0);
}

}  // namespace
}  // namespace tactus::tests
