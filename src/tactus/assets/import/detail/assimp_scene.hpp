#pragma once

#include <cmath>
#include <map>

#include <assimp/scene.h>

#include <tactus/assets/detail/refusal.hpp>
#include <tactus/assets/import/detail/assimp_model.hpp>

/// The steps of turning what Assimp has read into a model, in order. Each relies on those before it.
namespace tactus::importer {

struct AssimpScene {
    const aiScene& scene;
    AssimpFormat format;
    ImportSource& source;
    /// Blender puts roughness and metalness in places that mean something else to other programs.
    bool from_blender = false;
    /// Every length is multiplied by it.
    float length_scale = 1;
    Allowance geometry = Allowance::for_geometry(), pixels = Allowance::for_pixels();

    ModelData model;
    /// Assimp's, for each of the model's.
    std::vector<const aiNode*> nodes;
    std::map<std::string, std::uint32_t, std::less<>> nodes_by_name;

    std::uint32_t node_called(std::string_view name) const {
        const auto found = nodes_by_name.find(name);
        return found != nodes_by_name.end() ? found->second : no_index;
    }
};

void convert_materials(AssimpScene& from);
/// With their skins. It comes after the nodes.
void convert_meshes(AssimpScene& from);
void convert_clips(AssimpScene& from);

/// A file that a model names, which may be by a path on its maker's machine. It is looked for by that path if it is
/// relative, and then by its name beside the model and in a folder of textures.
std::optional<Bytes> find_beside(ImportSource& source, std::string path);

inline std::string_view view_of(const aiString& words) { return {words.data, words.length}; }

inline float finite_number(double number) {
    if (!(std::abs(number) <= 1e30)) refuse("it is damaged: a number is not finite, or is beyond 1e30");
    return static_cast<float>(number);
}

inline Vec3 finite_vector(const aiVector3D& vector) {
    return {finite_number(vector.x), finite_number(vector.y), finite_number(vector.z)};
}

inline Quat unit_rotation(const aiQuaternion& rotation) {
    const Quat value{rotation.w, rotation.x, rotation.y, rotation.z};
    const float length = glm::length(value);
    return length > 1e-6F && length < 1e6F ? value / length : Quat{1, 0, 0, 0};
}

}  // namespace tactus::importer
