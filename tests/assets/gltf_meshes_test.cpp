#include <numeric>
#include <random>
#include <utility>

#include <gmock/gmock.h>

#include "asset_folder.hpp"
#include "gltf_builder.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;

/// The x of each corner in drawing order.
std::vector<float> corner_xs(const PrimitiveData& primitive) {
    std::vector<float> xs;
    for (const std::uint32_t index : primitive.level_indices(0)) xs.push_back(primitive.vertices[index].position.x);
    return xs;
}

TEST(GltfMeshes, LinesAndPointsBecomeLists) {
    AssetFolder folder;
    const GltfBuilder builder = GltfBuilder().accessor("VEC3", {0, 0, 0, 1, 0, 0, 2, 1, 0});
    const auto in_mode = [&](int mode) {
        return folder.import(builder.glb(model_json(text(R"("attributes":{{"POSITION":0}},"mode":{})", mode))))
            ->primitives[0];
    };
    EXPECT_THAT(corner_xs(in_mode(0)), ElementsAre(0, 1, 2));
    EXPECT_THAT(corner_xs(in_mode(1)), ElementsAre(0, 1));
    EXPECT_THAT(corner_xs(in_mode(2)), ElementsAre(0, 1, 1, 2, 2, 0));
    EXPECT_THAT(corner_xs(in_mode(3)), ElementsAre(0, 1, 1, 2));
    EXPECT_EQ(in_mode(0).topology, Topology::points);
    EXPECT_EQ(in_mode(2).topology, Topology::lines);
    EXPECT_EQ(in_mode(2).vertices[0].normal, Vec3(0));
}

TEST(GltfMeshes, StripsAndFansKeepTheirWinding) {
    AssetFolder folder;
    GltfBuilder builder;
    builder.accessor("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0})
        .accessor<std::uint8_t>("SCALAR", {0, 1, 3, 4, 2});
    for (const char* mode : {R"("mode":5)", R"("mode":6,"indices":1)"}) {
        const ModelData model =
            folder.import(builder.glb(model_json(text(R"("attributes":{{"POSITION":0}},{})", mode)))).value();
        EXPECT_EQ(model.triangles(), 3);
        for (const Vertex& vertex : model.primitives[0].vertices) EXPECT_GE(vertex.normal.z, 0) << mode;
        EXPECT_EQ(model.primitives[0].vertices[0].normal, Vec3(0, 0, 1));
    }
}

TEST(GltfMeshes, EveryComponentTypeIsRead) {
    AssetFolder folder;
    GltfBuilder builder;
    builder.accessor<std::int16_t>("VEC3", {0, 0, 0, -300, 2, 3})
        .accessor<std::int8_t>("VEC3", {0, 0, 127, -128, 0, 0}, true)
        .accessor<std::uint8_t>("VEC2", {0, 0, 255, 51}, true)
        .accessor<std::int16_t>("VEC2", {0, 0, -32768, 32767}, true)
        .accessor<std::uint16_t>("VEC3", {0, 0, 0, 1, 2, 65535}, true)
        .accessor<std::uint32_t>("SCALAR", {1});
    const Vertex vertex = folder
                              .import(builder.glb(model_json(R"("mode":0,"indices":5,
        "attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2,"TEXCOORD_1":3,"COLOR_0":4})")))
                              ->primitives[0]
                              .vertices.at(0);
    EXPECT_EQ(vertex.position, Vec3(-300, 2, 3));
    EXPECT_EQ(vertex.normal, Vec3(-1, 0, 0));
    EXPECT_EQ(vertex.uv, Vec2(1, 0.2F));
    EXPECT_EQ(vertex.uv1, Vec2(-1, 1));
    EXPECT_EQ(vertex.colour, glm::u16vec4(1, 2, 65535, 65535));
}

TEST(GltfMeshes, SparseValuesReplaceInterleavedOnesOrZeros) {
    AssetFolder folder;
    GltfBuilder builder;
    builder.view(bytes_of<float>({9, 1, 0, 0, 9, 2, 0, 0, 9, 3, 0, 0}), R"(,"byteStride":16)");
    builder.view(bytes_of<std::uint16_t>({0, 1}));
    builder.view(bytes_of<float>({7, 0, 0}));
    const std::string rest = R"("type":"VEC3","componentType":5126,"count":3,"sparse":{"count":1,
        "indices":{"bufferView":1,"byteOffset":2,"componentType":5123},"values":{"bufferView":2}})";
    builder.raw_accessor(R"("bufferView":0,"byteOffset":4,)" + rest).raw_accessor(rest);
    EXPECT_THAT(
        corner_xs(folder.import(builder.glb(model_json(R"("mode":0,"attributes":{"POSITION":0})")))->primitives[0]),
        ElementsAre(1, 7, 3));
    EXPECT_THAT(
        corner_xs(folder.import(builder.glb(model_json(R"("mode":0,"attributes":{"POSITION":1})")))->primitives[0]),
        ElementsAre(0, 7, 0));
}

TEST(GltfMeshes, MissingNormalsAreFlatInMorphTargetsToo) {
    AssetFolder folder;
    GltfBuilder builder;
    builder.accessor("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1})
        .accessor<std::uint16_t>("SCALAR", {0, 1, 2, 0, 2, 3})
        .accessor("VEC3", {0, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0, 0});
    const PrimitiveData fold =
        folder.import(builder.glb(model_json(R"("attributes":{"POSITION":0},"indices":1,"targets":[{"POSITION":2}])")))
            ->primitives[0];
    ASSERT_EQ(fold.vertices.size(), 6);
    for (std::size_t i = 0; i < 6; ++i) {
        const Vec3 normal = fold.vertices[i].normal, morphed = normal + fold.morph_targets[0].normals[i];
        EXPECT_TRUE(normal == Vec3(0, 0, 1) ? near(morphed, glm::normalize(Vec3(1, 0, 1))) : near(morphed, {1, 0, 0}));
    }
}

TEST(GltfMeshes, GeneratedTangentsFollowATurnedOrMirroredTexture) {
    std::mt19937 random(5);
    std::uniform_real_distribution<float> any(-1, 1);
    for (int round = 0; round < 50; ++round) {
        const Quat turn = glm::normalize(Quat{any(random), any(random), any(random), any(random)});
        const Vec3 right = turn * Vec3{1, 0, 0}, up = turn * Vec3{0, 1, 0}, normal = turn * Vec3{0, 0, 1};
        // Two triangles share an edge, and the texture is mirrored across it.
        PrimitiveData wings{.indices = {0, 2, 1, 0, 1, 3}, .material = 0};
        for (const Vec2 at : {Vec2{0, 0}, Vec2{0, 1}, Vec2{1, any(random)}, Vec2{-1, any(random)}}) {
            wings.vertices.push_back(
                {.position = right * at.x + up * at.y, .normal = normal, .uv1 = {std::abs(at.x), -at.y}});
        }
        ModelData model{{wings}, {{.normal_texture = {.image = 0, .uv_set = 1}}}, {{1, 1, Bytes(4)}}};
        ASSERT_TRUE(finish_model(model));
        const PrimitiveData& made = model.primitives[0];
        ASSERT_EQ(made.vertices.size(), 6);
        for (std::size_t i = 0; i < 6; ++i) {
            Vec3 middle{0};
            for (std::size_t c = 0; c < 3; ++c) middle += made.vertices[made.indices[i / 3 * 3 + c]].position;
            const Vec4 tangent = made.vertices[made.indices[i]].tangent;
            ASSERT_TRUE(near(tangent, right * glm::sign(glm::dot(middle, right)), 1e-4F));
            ASSERT_TRUE(near(glm::cross(normal, Vec3{tangent}) * tangent.w, up, 1e-4F));
        }
    }
}

TEST(GltfMeshes, GeneratedTangentsMatchThoseThatAPublicModelCameWith) {
    const char* models = std::getenv("TACTUS_MODELS");
    if (!models) GTEST_SKIP() << "TACTUS_MODELS does not name the folder of public models";
    AssetFolder folder(false);
    const std::filesystem::path file =
        std::filesystem::absolute(models) / "khronos/NormalTangentMirrorTest/glTF-Binary/NormalTangentMirrorTest.glb";
    const ModelData given = folder.assets.wait(folder.assets.model(file.string()));
    ASSERT_EQ(folder.assets.errors(), 0);
    // Each vertex carries the tangent that it came with through `finish_model`, as its joint weights.
    ModelData made = given;
    PrimitiveData& primitive = made.primitives[0];
    for (Vertex& vertex : primitive.vertices)
        primitive.joint_weights.push_back({.weights = std::exchange(vertex.tangent, Vec4{0})});
    ASSERT_TRUE(finish_model(made));
    for (std::size_t i = 0; i < primitive.vertices.size(); ++i) {
        ASSERT_LT(glm::distance(primitive.vertices[i].tangent, primitive.joint_weights[i].weights), 0.05F) << i;
    }
}

TEST(GltfMeshes, AVertexKeepsItsFourStrongestJoints) {
    AssetFolder folder;
    GltfBuilder builder;
    builder.accessor("VEC3", {0, 0, 0})
        .accessor<std::uint8_t>("VEC4", {1, 2, 3, 4})
        .accessor("VEC4", {0.2F, 0.05F, 0.2F, 0.05F})
        .accessor<std::uint16_t>("VEC4", {500, 6, 7, 8})
        .accessor("VEC4", {0.2F, 0, 0.1F, 0.2F});
    const JointWeights kept = folder
                                  .import(builder.glb(model_json(R"("mode":0,
        "attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"JOINTS_1":3,"WEIGHTS_1":4})")))
                                  ->primitives[0]
                                  .joint_weights.at(0);
    EXPECT_THAT(std::span(&kept.joints.x, 4), testing::UnorderedElementsAre(1, 3, 500, 8));
    EXPECT_EQ(kept.weights, Vec4(0.25F));
}

TEST(GltfMeshes, PrimitivesOverOneLargeAccessorTakeOnlyTheVerticesThatTheyUse) {
    AssetFolder folder;
    GltfBuilder builder;
    std::vector<float> positions(30'000);
    std::iota(positions.begin(), positions.end(), 0.0F);
    builder.accessor("VEC3", positions).accessor<std::uint16_t>("SCALAR", {9000, 5, 70});
    std::string primitives = R"({"attributes":{"POSITION":0},"indices":1})";
    for (int i = 0; i < 11; ++i) primitives += "," + primitives;
    const ModelData model =
        folder.import(builder.glb(text(R"("meshes":[{{"primitives":[{}]}}],"nodes":[{{"mesh":0}}])", primitives)))
            .value();
    EXPECT_EQ(model.triangles(), 2048);
    EXPECT_THAT(corner_xs(model.primitives.back()), ElementsAre(27000, 15, 210));
}

TEST(GltfMeshes, UvsTangentsAndMorphOffsetsThatAreNotFiniteBecomeZero) {
    AssetFolder folder;
    GltfBuilder builder;
    builder.accessor("VEC3", {1, 2, 3})
        .accessor("VEC2", {NAN, 0.5F})
        .accessor("VEC4", {INFINITY, 1, 0, NAN})
        .accessor("VEC3", {4, -INFINITY, NAN});
    const ModelData model = folder
                                .import(builder.glb(model_json(R"("mode":0,"targets":[{"POSITION":3}],
        "attributes":{"POSITION":0,"TEXCOORD_0":1,"TANGENT":2})")))
                                .value();
    const PrimitiveData& point = model.primitives.at(0);
    EXPECT_EQ(point.vertices.at(0).uv, Vec2(0, 0.5F));
    EXPECT_EQ(point.vertices.at(0).tangent, Vec4(0, 1, 0, 0));
    EXPECT_EQ(point.morph_targets.at(0).positions.at(0), Vec3(4, 0, 0));
}

TEST(GltfMeshes, APrimitiveWithoutPositionsIsSkipped) {
    AssetFolder folder;
    const ModelData model =
        folder.import(GltfBuilder().triangle().glb(model_json(R"("attributes":{"NORMAL":0})"))).value();
    EXPECT_EQ(model.meshes.size(), 1);
    EXPECT_TRUE(model.parts.empty());
}

ModelData hills(unsigned seed, std::uint32_t side) {
    std::mt19937 random(seed);
    const float stretch = 1 + static_cast<float>(random() % 100);
    PrimitiveData ground;
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const Vec2 at{i % side, i / side};
        ground.vertices.push_back({Vec3{at.x, std::sin(at.x / 5 + stretch) * std::cos(at.y / 4), at.y} * stretch});
        if (i % side > 0 && i >= side)
            ground.indices.insert(ground.indices.end(), {i, i - side, i - 1, i - 1, i - side, i - side - 1});
    }
    return {{ground}};
}

TEST(DetailLevels, KeepEveryTriangleAtTheTopAndStayInsideTheBounds) {
    for (unsigned seed = 0; seed < 5; ++seed) {
        ModelData model = hills(seed, 30);
        for (int again = 0; again < 2; ++again) {
            ASSERT_TRUE(finish_model(model));
            const PrimitiveData& ground = model.primitives[0];
            EXPECT_EQ(model.triangles(), 29 * 29 * 2);
            EXPECT_GE(ground.levels.size(), 3);
            EXPECT_GT(ground.levels.back().error, 0);
            EXPECT_LT(ground.levels[1].error, ground.radius / 50);
            EXPECT_LT(std::ranges::max(ground.indices), ground.vertices.size());
            for (const Vertex& vertex : ground.vertices)
                ASSERT_LE(glm::distance(vertex.position, ground.centre), ground.radius);
        }
    }
}

TEST(DetailLevels, PrimitivesWithTheSameVerticesKeepTheirOwnMaterialsAndIndices) {
    ModelData model = hills(1, 12);
    model.materials.resize(1);
    model.primitives.resize(3, PrimitiveData(model.primitives[0]));
    model.primitives[1].material = 0;
    model.primitives[2].indices.resize(6);
    ASSERT_TRUE(finish_model(model));
    EXPECT_EQ(model.primitives[1].indices, model.primitives[0].indices);
    EXPECT_EQ(model.primitives[1].material, 0);
    EXPECT_EQ(model.primitives[2].indices.size(), 6);
}

TEST(DetailLevels, AHugeFanIsLeftAsItIsRatherThanTakingQuadraticTime) {
    PrimitiveData fan{.vertices = {{{0, 0, 0}, {0, 0, 1}}}};
    for (std::uint32_t i = 1; i < 100'000; ++i) {
        fan.vertices.push_back({{std::cos(i * 1e-5), std::sin(i * 1e-5), 0}, {0, 0, 1}});
        if (i > 1) fan.indices.insert(fan.indices.end(), {0, i - 1, i});
    }
    ModelData model{{fan}};
    ASSERT_TRUE(finish_model(model));
    EXPECT_EQ(model.primitives[0].indices, fan.indices);
}

}  // namespace
}  // namespace tactus::tests
