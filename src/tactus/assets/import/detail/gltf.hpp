#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <tactus/assets/import/detail/gltf_file.hpp>
#include <tactus/assets/model_data.hpp>

/// The steps of reading a glTF file, in order. Each relies on those before it.
namespace tactus::importer {

/// Which of the file's TEXCOORD sets a material's primitives put in `Vertex::uv` and `Vertex::uv1`.
using UvSets = std::array<std::uint32_t, 2>;

/// Also decodes the images that they use. Returns an entry for each material.
std::vector<UvSets> read_materials(GltfFile& file, ModelData& model);
void read_meshes(GltfFile& file, std::span<const UvSets> uv_sets, ModelData& model);
/// Nodes, scenes, cameras and lights.
void read_scenes(GltfFile& file, ModelData& model);
void read_skins(GltfFile& file, ModelData& model);
void read_animations(GltfFile& file, ModelData& model);

/// Adds a `T` to `items` for an object of the file, with its name.
template <class T>
T& add_named(GltfFile& file, std::vector<T>& items, const Json& object) {
    file.spend(object, 1, sizeof(T));
    return items.emplace_back(T{.name = std::string(object["name"].string(""))});
}

}  // namespace tactus::importer
