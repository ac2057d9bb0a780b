#include <tactus/assets/importers.hpp>
#include <tactus/assets/png.hpp>

#include "assets/encoders.hpp"
#include "assets/gltf_builder.hpp"
#include "gltf.hpp"
#include "support/scratch_folder.hpp"
#include "target.hpp"

namespace tactus::fuzz {
namespace {

using tests::GltfBuilder;

std::string textured_grid(const std::string& image) {
    constexpr int side = 5;
    std::vector<float> positions, uvs;
    std::vector<std::uint16_t> indices;
    for (int i = 0; i < side * side; ++i) {
        const int column = i % side, row = i / side;
        positions.insert(positions.end(), {float(column), float(row), float(i % 3) / 50});
        uvs.insert(uvs.end(), {float(column) / side, float(row) / side});
        if (column == 0 || row == 0) continue;
        for (const int back : {0, 1, side, side, 1, side + 1}) indices.push_back(std::uint16_t(i - back));
    }
    GltfBuilder builder;
    builder.view(image);
    builder.accessor("VEC3", positions).accessor("VEC2", uvs).accessor("SCALAR", indices);
    return builder.glb(
        tests::model_json(R"("attributes":{"POSITION":0,"TEXCOORD_0":1,"TEXCOORD_1":1},"indices":2,"material":0)") +
        R"(,"images":[{"bufferView":0}],"samplers":[{"magFilter":9728,"minFilter":9987,"wrapS":33071,"wrapT":33648}],
"textures":[{"source":0,"sampler":0},{"extensions":{"EXT_texture_webp":{"source":0}}}],
"materials":[{"alphaMode":"MASK","alphaCutoff":0.5,"doubleSided":true,"emissiveFactor":[1,0,0],
"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,1],"metallicFactor":0,"roughnessFactor":1,
"baseColorTexture":{"index":0},"metallicRoughnessTexture":{"index":1,"texCoord":1}},
"normalTexture":{"index":0,"scale":1,"extensions":{"KHR_texture_transform":{"offset":[0,1],"rotation":1,"scale":[2,2]}}},
"occlusionTexture":{"index":0,"strength":1},"emissiveTexture":{"index":0},
"extensions":{"KHR_materials_unlit":{},"KHR_materials_emissive_strength":{"emissiveStrength":2}}}])");
}

std::string animated_figure() {
    GltfBuilder builder;
    builder.triangle()
        .accessor<std::uint8_t>("VEC4", {0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0})
        .accessor("VEC4", {0.5F, 0.5F, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0})
        .accessor("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,  //
                           1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1})
        .accessor("SCALAR", {0, 1})
        .accessor<std::int16_t>("VEC4", {0, 0, 0, 32767, 0, 32767, 0, 0}, true)
        .accessor("VEC3", std::vector<float>(18, 1));
    return builder.glb(R"("meshes":[{"weights":[0.5],"primitives":[{
"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"JOINTS_1":1,"WEIGHTS_1":2},"targets":[{"POSITION":0}]},
{"attributes":{"POSITION":0,"NORMAL":0,"TANGENT":2,"JOINTS_0":1,"WEIGHTS_0":2},
"targets":[{"POSITION":0,"NORMAL":0,"TANGENT":0}]}]}],
"nodes":[{"mesh":0,"skin":0,"weights":[1]},{"name":"hip","children":[2]},{"translation":[0,1,0]}],
"skins":[{"joints":[1,2],"inverseBindMatrices":3}],
"animations":[{"name":"wave","samplers":[{"input":4,"output":5},{"input":4,"output":4,"interpolation":"STEP"},
{"input":4,"output":6,"interpolation":"CUBICSPLINE"}],"channels":[{"sampler":0,"target":{"node":1,"path":"rotation"}},
{"sampler":1,"target":{"node":0,"path":"weights"}},{"sampler":2,"target":{"node":2,"path":"translation"}},
{"sampler":2,"target":{"node":2,"path":"scale"}}]}])");
}

std::string lit_scene() {
    GltfBuilder builder;
    builder.triangle().accessor<std::uint8_t>("SCALAR", {0, 2, 1}).accessor<std::uint8_t>("VEC4", Bytes(12, 200), true);
    builder.view(tests::bytes_of(std::vector<std::int16_t>{0, 0, 0, 0, 9, 0, 0, 0, 0, 9, 0, 0}), R"(,"byteStride":8)");
    builder.raw_accessor(R"("bufferView":3,"byteOffset":0,"type":"VEC3","componentType":5122,"count":3)")
        .raw_accessor(R"("type":"VEC3","componentType":5126,"count":4,
"sparse":{"count":1,"indices":{"bufferView":1,"byteOffset":1,"componentType":5121},"values":{"bufferView":0}})");
    return builder.glb(R"("extensionsUsed":["KHR_lights_punctual","X"],"extensionsRequired":["KHR_mesh_quantization"],
"meshes":[{"name":"m","primitives":[{"attributes":{"POSITION":3,"COLOR_0":2},"indices":1,"mode":6},
{"attributes":{"POSITION":4},"mode":5},{"attributes":{"POSITION":0},"mode":2},{"attributes":{"POSITION":0},"mode":0}]}],
"scene":0,"scenes":[{"nodes":[0,3]},{"nodes":[3]}],
"nodes":[{"children":[1,2],"matrix":[2,0,0,0,0,2,0,0,0,0,-2,0,1,2,3,1]},
{"mesh":0,"rotation":[0,1,0,0],"scale":[1,2,3],"extensions":{"EXT_mesh_gpu_instancing":
{"attributes":{"TRANSLATION":0,"ROTATION":2,"SCALE":0}}}},{"camera":0,"mesh":0},
{"camera":1,"extensions":{"KHR_lights_punctual":{"light":0}}}],
"cameras":[{"type":"perspective","perspective":{"yfov":1,"aspectRatio":2,"znear":0.1,"zfar":9}},
{"type":"orthographic","orthographic":{"xmag":1,"ymag":1,"znear":0,"zfar":9}}],
"extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","color":[1,1,1],"intensity":2,"range":5,
"spot":{"innerConeAngle":0.1,"outerConeAngle":0.5}},{"type":"point"},{"type":"directional"}]}})");
}

Bytes small_image() {
    Bytes pixels(std::size_t{4} * 3 * 4);
    for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = static_cast<std::uint8_t>(i * 37);
    return pixels;
}

}  // namespace

std::string small_png() {
    const std::string file = on_disk("");
    write_png(file, 4, 3, small_image()).value();
    return tests::read_file(file);
}

std::vector<std::string> gltf_seeds() {
    const Bytes pixels = small_image();
    return {textured_grid(small_png()),
            textured_grid(tests::jpeg_of(4, 3, pixels)),
            textured_grid(tests::webp_of(4, 3, pixels)),
            animated_figure(),
            lit_scene(),
            tests::draco_file(tests::draco_triangle(draco::MESH_SEQUENTIAL_ENCODING, true)),
            tests::draco_file(tests::draco_triangle(draco::MESH_EDGEBREAKER_ENCODING, false)),
            tests::meshopt_file(R"("count":3,"byteStride":12,"filter":"EXPONENTIAL")"),
            GltfBuilder().triangle().json(tests::model_json(), "parts/a%20b.bin"),
            GltfBuilder().triangle().json(tests::model_json(), "data:;base64," + std::string(48, 'A'))};
}

}  // namespace tactus::fuzz
