// Writes robot.glb, the model that hello.cpp shows: one cube mesh for each material, placed by nodes.
#include <cstdio>
#include <filesystem>

#include <tactus/assets/shapes.hpp>
#include <tactus/core/files.hpp>

#include "art/formats.hpp"

using namespace tactus;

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

ModelData robot() {
    ModelData model;
    model.materials = {{.base_colour = {0.9F, 0.3F, 0.04F, 1}, .metallic = 0, .roughness = 0.35F},
                       {.base_colour = {Vec3{0.7F}, 1}, .metallic = 1, .roughness = 0.35F},
                       {.base_colour = {Vec3{0.02F}, 1}, .metallic = 0, .roughness = 0.7F},
                       {.base_colour = {0, 0, 0, 1}, .metallic = 0, .roughness = 0.5F, .emissive = {0.2F, 0.9F, 1}}};
    PrimitiveData cube = make_shape(shapes::cube).value().primitives.front();
    cube.indices.resize(cube.levels.front().index_count);
    for (const Finish finish : {paint, steel, rubber, lamp}) {
        cube.material = finish;
        model.primitives.push_back(cube);
        model.meshes.push_back({.primitives = {finish}});
    }
    for (const auto& [finish, centre, size, paired] : parts) {
        model.nodes.push_back({.translation = centre, .scale = size, .mesh = finish});
        if (paired) model.nodes.push_back({.translation = centre * Vec3{-1, 1, 1}, .scale = size, .mesh = finish});
    }
    return model;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: make_robot FILE\n", stderr);
        return 2;
    }
    std::filesystem::create_directories(std::filesystem::absolute(argv[1]).parent_path());
    const Result<> written = write_file(argv[1], art::glb(robot()));
    if (!written) std::fprintf(stderr, "%s\n", written.error().message.c_str());
    return written ? 0 : 1;
}
