#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include "asset_folder.hpp"
#include "gltf_builder.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

std::string repeated(std::string_view item, std::size_t count) {
    std::string list(item);
    while (--count > 0) list.append(",").append(item);
    return list;
}

TEST(GltfRefusals, WhatIsNotSupportedIsNamed) {
    AssetFolder folder;
    const std::pair<std::string, const char*> cases[] = {
        {"", "it is empty"},
        {"solid cube", "not glTF, GLB, FBX or OBJ"},
        {std::string("\xFF\xFE{\0", 4), "UTF-16"},
        {"{\"asset\":\n{,}}", "line 2, column 2"},
        {"{}", "asset: it is missing"},
        {R"({"asset":{"version":"1.0"}})", R"(asset.version: glTF "1.0" is not supported)"},
        {R"({"asset":{"version":"2.3","minVersion":"2.1"}})", R"(glTF "2.1" is not supported)"},
        {std::string("glTF\1\0\0\0", 8), "GLB version 1"},
        {R"({"asset":{"version":"2.0"},"extensionsRequired":["ACME_\u001b[2J"]})", R"("ACME_\u{1b}[2J")"}};
    for (const auto& [file, message] : cases) EXPECT_THAT(folder.refusal(file), HasSubstr(message));
}

TEST(GltfRefusals, AbsoluteAndNetworkUrisAreRefusedEvenByAViewer) {
    AssetFolder folder(false);
    const GltfBuilder builder = GltfBuilder().triangle();
    folder.write("a.bin", builder.binary);
    const std::string file = folder.root / "a.bin";
    for (const std::string& uri :
         std::vector<std::string>{file, "file://" + file, "%2F" + file, "https://example.invalid/a.bin",
                                  "//example.invalid/a.bin", "C:/a.bin", R"(\\\\server\\a.bin)"}) {
        EXPECT_THAT(folder.refusal(builder.json(model_json(), uri)), HasSubstr("absolute or network URI")) << uri;
    }
    EXPECT_THAT(folder.refusal(builder.json(model_json(), "a.bin%00.png")), HasSubstr("null character"));
}

TEST(GltfRefusals, EveryTruncationIsRefused) {
    AssetFolder folder;
    const GltfBuilder builder = GltfBuilder().triangle();
    const std::string whole = builder.glb(model_json());
    for (std::size_t size = 4; size < whole.size(); size += 3) {
        ASSERT_THAT(folder.refusal(whole.substr(0, size)), HasSubstr("truncated")) << size;
    }
    folder.write("short.bin", builder.binary.substr(1));
    EXPECT_THAT(folder.refusal(builder.json(model_json(), "short.bin")),
                HasSubstr(R"("short.bin" is truncated: it has 35 of its 36)"));
    EXPECT_THAT(folder.refusal(builder.json(model_json(), "gone.bin")),
                HasSubstr(R"(buffers[0].uri: "gone.bin": no such file)"));
}

TEST(GltfRefusals, AFaultIsNamedWithItsFileAndPlace) {
    GltfBuilder builder;
    builder.triangle()
        .accessor<std::uint8_t>("SCALAR", {0, 1, 3})
        .accessor("VEC3", {0, 0, 1})
        .accessor("VEC3", {0, NAN, 0})
        .accessor("SCALAR", {1, 0})
        .accessor("VEC4", std::vector<float>(12, 1))
        .raw_accessor(R"("bufferView":0,"byteOffset":4294967295,"type":"VEC3","componentType":5126,"count":3)")
        .raw_accessor(R"("type":"VEC3","componentType":5126,"count":3,"sparse":{"count":3,
            "indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}})");
    const std::pair<std::string, const char*> cases[] = {
        {model_json(R"("attributes":{"POSITION":0},"indices":1)"),
         "meshes[0].primitives[0].indices: index 3 is out of range"},
        {model_json(R"("attributes":{"POSITION":0},"indices":4)"), "must be unsigned integers"},
        {model_json(R"("attributes":{"POSITION":0,"NORMAL":2})"),
         "attributes.NORMAL: it has 1 elements, and POSITION has 3"},
        {model_json(R"("attributes":{"POSITION":0},"targets":[{"POSITION":2}])"),
         "targets[0].POSITION: it has 1 elements"},
        {model_json(R"("attributes":{"POSITION":3},"mode":0)"), "element 0 is too large or not a number"},
        {model_json(R"("attributes":{"POSITION":1})"), R"(accessors[1].type: "SCALAR" is not one of VEC3)"},
        {model_json(R"("attributes":{"POSITION":6})"), "accessors[6]: it ends at byte 4294967331"},
        {model_json(R"("attributes":{"POSITION":7})"), "accessors[7].sparse.indices: 3 is out of range"},
        {model_json(R"("attributes":{"POSITION":8})"), "8 is out of range, since accessors has 8"},
        {model_json(R"("attributes":{"POSITION":-1})"), "must be a whole number"},
        {model_json(R"("attributes":{"POSITION":0},"mode":7)"), "7 is not a primitive mode"},
        {mesh_json(R"("attributes":{"POSITION":0,"JOINTS_0":5,"WEIGHTS_0":5})") +
             R"(,"skins":[{"joints":[0]}],"nodes":[{"mesh":0,"skin":0}])",
         "nodes[0]: joint 1 is out of range"},
        {mesh_json() + R"(,"nodes":[{"mesh":0,"scale":[1e38,1,1]},{"children":[0],"scale":[1e38,1,1]}])",
         "beyond the range of numbers"},
        {R"("nodes":[{"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":3}}}}])",
         "nodes[0]: an instance's transform is not finite"},
        {R"("nodes":[{"matrix":[3e38,3e38,3e38,0,0,1,0,0,0,0,1,0,0,0,0,1]}])", "matrix: its scale is beyond"},
        {R"("nodes":[{"children":[0]}])", "nodes[0]: it is its own ancestor"},
        {R"("nodes":[{},{"children":[2]},{"children":[0,1]}])", "cycle"},
        {R"("nodes":[{"children":[2]},{"children":[2]},{}])",
         "nodes[1].children[0]: node 2 is already a child of node 0"},
        {R"("nodes":[{"scale":[1,1]}])", "nodes[0].scale: it must have 3 numbers"},
        {R"("nodes":{})", "nodes: it must be an array"},
        {R"("scenes":[{}],"scene":1)", "scene: 1 is out of range"},
        {R"("animations":[{"samplers":[{"input":4,"output":0}]}])", "its times go backwards"},
        {R"("nodes":[{}],"animations":[{"samplers":[{"input":1,"output":2}],"channels":[{"sampler":0,
            "target":{"node":0,"path":"scale"}}]}])",
         "3 keys of scale need 9 numbers"},
        {R"("images":[{"bufferView":0}],"textures":[{"source":0}],"materials":[{"normalTexture":{"index":0}}])",
         "images[0]: it is not a PNG, JPEG, WebP"}};
    AssetFolder folder;
    for (const auto& [members, message] : cases) {
        EXPECT_THAT(folder.refusal(builder.glb(members)),
                    testing::AllOf(testing::ContainsRegex("^file[0-9]+.gltf: "), HasSubstr(message)));
    }
}

TEST(GltfRefusals, JsonPastTheLimitsIsRefused) {
    AssetFolder folder;
    const auto nested = [](std::size_t depth) {
        return GltfBuilder().glb(R"("name":"[\"[[","extras":)" + std::string(depth, '[') + std::string(depth, ']'));
    };
    EXPECT_TRUE(folder.import(nested(127)));
    EXPECT_THAT(folder.refusal(nested(128)), HasSubstr("nested deeper than the limit of 128"));
    EXPECT_THAT(folder.refusal("{" + std::string(1 << 23, ',')), HasSubstr("limit of 8388608 values"));
}

TEST(GltfRefusals, ASmallFileCannotAskForMuchMemory) {
    GltfBuilder builder;
    builder.triangle()
        .accessor<std::uint8_t>("SCALAR", {0, 1, 2})
        .raw_accessor(R"("type":"VEC3","componentType":5126,"count":2000000000)")
        .raw_accessor(R"("type":"SCALAR","componentType":5125,"count":2000000000)")
        .raw_accessor(R"("type":"VEC3","componentType":5126,"count":2000000000,"sparse":{"count":1,
            "indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}})")
        .raw_accessor(R"("type":"VEC3","componentType":5126,"count":100000)")
        .raw_accessor(R"("type":"SCALAR","componentType":5125,"count":300000)");
    const auto instanced = [](int accessor) {
        return text(
            R"(,"nodes":[{{"mesh":0,"extensions":{{"EXT_mesh_gpu_instancing":{{"attributes":{{"SCALE":{}}}}}}}}}])",
            accessor);
    };
    const std::string triangle = R"({"attributes":{"POSITION":0}})";
    const std::pair<std::string, const char*> cases[] = {
        {model_json(R"("attributes":{"POSITION":2})"), "limit for a file of this size"},
        {model_json(R"("attributes":{"POSITION":0},"indices":3)"), "limit for a file of this size"},
        {model_json(R"("attributes":{"POSITION":4},"indices":1)"), "limit for a file of this size"},
        {R"("animations":[{"samplers":[{"input":3,"output":2}]}])", "limit for a file of this size"},
        {mesh_json() + instanced(2), "limit for a file of this size"},
        {R"("meshes":[{"primitives":[)" + repeated(R"({"attributes":{"POSITION":0},"indices":6})", 1000) + "]}]",
         "limit for a file of this size"},
        {R"("meshes":[{"primitives":[)" + repeated(triangle, 100) + "]}]" + instanced(5), "limit of 2097152 parts"},
        {mesh_json(R"("attributes":{"POSITION":0},"indices":6)") + instanced(5), "limit of 4294967296 triangles"},
        {mesh_json(R"("attributes":{"POSITION":5},"mode":0,"targets":[)" + repeated(R"({"POSITION":5})", 20) + "]") +
             R"(,"nodes":[)" + repeated(R"({"mesh":0,"weights":[1]})", 1000) + "]",
         "posing copies"}};
    AssetFolder folder;
    for (const auto& [members, message] : cases) {
        EXPECT_THAT(folder.refusal(builder.glb(members)), HasSubstr(message)) << members.substr(0, 100);
    }
}

struct NoFiles : ImportSource {
    Result<Bytes> read_beside(std::string_view) override { return fail("there are no files"); }
    void note(std::string) override {}
};

TEST(GltfRefusals, AMutatedFileIsRefusedOrSafeToDraw) {
    GltfBuilder builder;
    builder.accessor("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0})
        .accessor<std::uint16_t>("SCALAR", {0, 1, 2, 3})
        .accessor("VEC2", {0, 0, 1, 0, 0, 1, 1, 1})
        .accessor<std::uint8_t>("VEC4", Bytes(16, 1), true)
        .accessor("SCALAR", {0, 1, 2, 3})
        .accessor("MAT4", std::vector<float>(32, 1))
        .raw_accessor(R"("bufferView":0,"byteOffset":0,"type":"VEC3","componentType":5126,"count":4,"sparse":{"count":2,
            "indices":{"bufferView":1,"componentType":5123},"values":{"bufferView":0}})");
    builder.view(AssetFolder().png(3, 2, Bytes(24, 7)));
    const std::string whole = builder.glb(mesh_json(R"("mode":5,"indices":1,"material":0,"targets":[{"POSITION":6}],
        "attributes":{"POSITION":0,"TEXCOORD_0":2,"COLOR_0":3,"JOINTS_0":3,"WEIGHTS_0":3})") +
                                          R"(,"scene":0,
        "scenes":[{"nodes":[0]}],"skins":[{"joints":[0,1],"inverseBindMatrices":5}],"images":[{"bufferView":6}],
        "nodes":[{"children":[1,2],"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]},{"mesh":0,"skin":0,"weights":[1]},
                 {"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":0,"ROTATION":3}}}}],
        "textures":[{"source":0}],"materials":[{"normalTexture":{"index":0,"texCoord":0}}],
        "animations":[{"samplers":[{"input":4,"output":4}],"channels":[{"sampler":0,"target":{"node":1,"path":"weights"}}]}])");
    std::mt19937 random(7);
    NoFiles no_files;
    int loaded = 0;
    for (int round = 0; round < 4000; ++round) {
        Bytes file(whole.begin(), whole.end());
        for (int changes = 1 + round % 3; changes > 0; --changes) {
            // Changing a digit keeps the JSON well formed, and so reaches the checks behind the parser.
            const std::size_t place = random() % file.size(), digit = whole.find_first_of("0123456789", place);
            if (round % 4 == 0 || digit == std::string::npos) {
                file[place] = static_cast<std::uint8_t>(random());
            } else {
                file[digit] = static_cast<std::uint8_t>('0' + random() % 10);
            }
        }
        const Result<ModelData> model = standard_importers().model(file, no_files);
        if (!model) continue;
        ++loaded;
        for (const ModelPart& part : model->parts) {
            const PrimitiveData& primitive = model->primitives.at(part.primitive);
            ASSERT_LT(std::ranges::max(primitive.indices), primitive.vertices.size()) << round;
            ASSERT_TRUE(std::isfinite(primitive.radius)) << round;
        }
    }
    EXPECT_GT(loaded, 400);
    EXPECT_LT(loaded, 3600);
}

}  // namespace
}  // namespace tactus::tests
