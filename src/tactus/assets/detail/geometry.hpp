#pragma once

#include <cstdint>
#include <span>

#include <tactus/assets/model_data.hpp>

/// The steps of `finish_model`. Those after `check_model` rely on it.
namespace tactus::detail {

/// The direction of `vector`, or `fallback` if it has none.
inline Vec3 direction_or(Vec3 vector, Vec3 fallback) {
    // Dividing first keeps the squares of very small and very large vectors in range.
    const float largest = glm::max(glm::abs(vector.x), glm::max(glm::abs(vector.y), glm::abs(vector.z)));
    const Vec3 scaled = vector / largest;
    const float length = glm::length(scaled);
    return length > 0 ? scaled / length : fallback;
}

/// Gives a model that has neither nodes nor meshes one of each, holding all its primitives.
void add_default_node(ModelData& model);

/// The checks whose time grows with the geometry.
struct ModelScans {
    bool positions = true, indices = true;
};
/// Refuses references out of range, lists of the wrong length, node cycles and numbers that are not finite.
Result<> check_model(const ModelData& model, ModelScans scans = {});
/// Also refuses what an import could never have made, such as false detail levels. It leaves out images and parts.
Result<> check_cooked_model(const ModelData& model);

/// Makes `twin` a copy of `original` in all but its materials.
void copy_geometry(const PrimitiveData& original, PrimitiveData& twin);
/// Makes vertex `sources[i]` the new vertex `i`, with its joints and morph offsets. The indices are left alone.
void gather_vertices(PrimitiveData& primitive, std::span<const std::uint32_t> sources);
/// Gives each triangle vertices of its own, which face its way, in every morph target too.
void make_flat_normals(PrimitiveData& primitive);
/// Makes tangents that follow the texture, splitting the vertices on a seam where it is mirrored.
void make_tangents(PrimitiveData& primitive, const TextureData& normal_texture);

/// Joins vertices that are the same in every way.
void weld_vertices(PrimitiveData& primitive);
/// Adds the detail levels, and orders indices and vertices for the GPU's caches.
void make_levels(PrimitiveData& primitive);
void measure_bounds(PrimitiveData& primitive);
/// Sets the box, and the sphere about a centre that is given.
void measure_around(PrimitiveData& primitive, Vec3 centre);

/// Lists the parts of the default scene, adding posed primitives for the skinned and morphed ones.
Result<> make_parts(ModelData& model);

}  // namespace tactus::detail
