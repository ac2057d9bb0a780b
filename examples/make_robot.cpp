// Writes robot.glb, the model that hello.cpp shows: one cube mesh for each material, placed by nodes.
#include <cstdio>
#include <filesystem>
#include <fstream>

#include <nlohmann/json.hpp>

#include <tactus/assets/shapes.hpp>

using namespace tactus;
using Json = nlohmann::json;

namespace {

enum Finish { paint, steel, rubber, lamp };

struct Part {
    Finish finish;
    Vec3 centre, size;
    /// It has a twin on the other side.
    bool paired = false;
};

const Part parts[] = {
    {paint, {0, 0.1F, 0}, {1.1F, 1, 0.75F}},
    {steel, {0, 0.15F, 0.38F}, {0.7F, 0.5F, 0.04F}},
    {lamp, {0, 0.15F, 0.4F}, {0.18F, 0.18F, 0.04F}},
    {rubber, {0, 0.66F, 0}, {0.36F, 0.14F, 0.36F}},
    {paint, {0, 1.03F, 0}, {0.9F, 0.62F, 0.7F}},
    {rubber, {0, 1.05F, 0.35F}, {0.72F, 0.32F, 0.03F}},
    {lamp, {0.18F, 1.05F, 0.37F}, {0.13F, 0.15F, 0.02F}, true},
    {steel, {0.48F, 1.03F, 0}, {0.08F, 0.26F, 0.26F}, true},
    {steel, {0, 1.46F, 0}, {0.04F, 0.26F, 0.04F}},
    {lamp, {0, 1.62F, 0}, {0.1F, 0.1F, 0.1F}},
    {paint, {0.7F, 0.42F, 0}, {0.3F, 0.3F, 0.36F}, true},
    {steel, {0.72F, 0, 0}, {0.18F, 0.6F, 0.18F}, true},
    {rubber, {0.72F, -0.38F, 0}, {0.26F, 0.22F, 0.28F}, true},
    {steel, {0.28F, -0.7F, 0}, {0.22F, 0.62F, 0.22F}, true},
    {paint, {0.28F, -1.1F, 0.08F}, {0.38F, 0.2F, 0.58F}, true},
};

Json material(Vec3 colour, float metallic, float roughness, Vec3 glow = Vec3{0}) {
    return {{"pbrMetallicRoughness",
             {{"baseColorFactor", {colour.r, colour.g, colour.b, 1}},
              {"metallicFactor", metallic},
              {"roughnessFactor", roughness}}},
            {"emissiveFactor", {glow.r, glow.g, glow.b}}};
}

template <class T>
void append(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

std::string robot() {
    const ModelData shape = make_shape(shapes::cube).value();
    const PrimitiveData& cube = shape.primitives.front();
    std::string binary;
    for (const std::uint32_t index : std::span(cube.indices).first(36)) append(binary, cube.vertices[index].position);

    // With no normals given, glTF has a reader make flat ones.
    Json gltf{{"asset", {{"version", "2.0"}, {"generator", "Tactus"}}}, {"scene", 0}};
    gltf["buffers"][0] = {{"byteLength", binary.size()}};
    gltf["bufferViews"][0] = {{"buffer", 0}, {"byteLength", binary.size()}};
    gltf["accessors"][0] = {{"bufferView", 0}, {"componentType", 5126},     {"count", 36},
                            {"type", "VEC3"},  {"min", {-0.5, -0.5, -0.5}}, {"max", {0.5, 0.5, 0.5}}};
    gltf["materials"] = {material({0.9F, 0.3F, 0.04F}, 0, 0.35F), material(Vec3{0.7F}, 1, 0.35F),
                         material(Vec3{0.02F}, 0, 0.7F), material(Vec3{0}, 0, 0.5F, {0.2F, 0.9F, 1})};
    for (const Finish finish : {paint, steel, rubber, lamp}) {
        gltf["meshes"][finish]["primitives"][0] = {{"attributes", {{"POSITION", 0}}}, {"material", finish}};
    }
    for (const auto& [finish, centre, size, paired] : parts) {
        for (const float side : {1.0F, -1.0F}) {
            if (side < 0 && !paired) continue;
            gltf["scenes"][0]["nodes"].push_back(gltf["nodes"].size());
            gltf["nodes"].push_back({{"mesh", finish},
                                     {"translation", {centre.x * side, centre.y, centre.z}},
                                     {"scale", {size.x, size.y, size.z}}});
        }
    }

    std::string json = gltf.dump();
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto chunk = [](std::string_view type, const std::string& content) {
        std::string bytes;
        append(bytes, static_cast<std::uint32_t>(content.size()));
        return bytes.append(type) + content;
    };
    const std::string chunks = chunk("JSON", json) + chunk({"BIN\0", 4}, binary);
    std::string file = "glTF";
    append(file, std::uint32_t{2});
    append(file, static_cast<std::uint32_t>(12 + chunks.size()));
    return file + chunks;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: make_robot FILE\n", stderr);
        return 2;
    }
    std::filesystem::create_directories(std::filesystem::absolute(argv[1]).parent_path());
    if (std::ofstream(argv[1], std::ios::binary) << robot() << std::flush) return 0;
    std::perror(argv[1]);
    return 1;
}
