#include <algorithm>
#include <cmath>
#include <numeric>
#include <string_view>
#include <unordered_map>

#include <tactus/assets/detail/geometry.hpp>
#include <tactus/assets/detail/pixels.hpp>
#include <tactus/assets/model_data.hpp>

namespace tactus {
namespace {

std::vector<std::uint32_t> first_indices(std::size_t count) {
    std::vector<std::uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0U);
    return numbers;
}

/// Fills in what code may leave out, and takes back what an earlier `finish_model` added.
void complete(ModelData& model) {
    for (PrimitiveData& primitive : model.primitives) {
        const std::vector<DetailLevel>& levels = primitive.levels;
        if (!levels.empty() && levels.back().first_index + levels.back().index_count == primitive.indices.size()) {
            primitive.indices.resize(levels.front().index_count);
        }
        if (primitive.indices.empty()) primitive.indices = first_indices(primitive.vertices.size());
    }
    detail::add_default_node(model);
}

/// Exporters do write such numbers, as for a UV that was never unwrapped, and the rest of the model is of use.
void zero_what_is_not_finite(PrimitiveData& primitive) {
    const auto mend = [](auto& vector) {
        for (int i = 0; i < vector.length(); ++i) vector[i] = std::isfinite(vector[i]) ? vector[i] : 0;
    };
    for (Vertex& vertex : primitive.vertices) {
        mend(vertex.uv);
        mend(vertex.uv1);
        mend(vertex.tangent);
    }
    for (MorphTarget& target : primitive.morph_targets) {
        for (auto* offsets : {&target.positions, &target.normals, &target.tangents})
            std::ranges::for_each(*offsets, mend);
    }
}

/// The one that tangents must follow: the first in its own material, or else in those of its variants.
const TextureData* normal_texture_of(const ModelData& model, const PrimitiveData& primitive) {
    for (std::size_t i = 0; i <= primitive.variant_materials.size(); ++i) {
        const std::uint32_t index = i == 0 ? primitive.material : primitive.variant_materials[i - 1];
        if (index == no_index) continue;
        const MaterialData& material = model.materials[index];
        if (material.normal_texture) return &material.normal_texture;
        if (material.layers.clear_coat_normal_texture) return &material.layers.clear_coat_normal_texture;
    }
    return nullptr;
}

void finish_primitive(PrimitiveData& primitive, const TextureData* normal_texture) {
    zero_what_is_not_finite(primitive);
    bool has_normals = false, has_tangents = false;
    for (const Vertex& vertex : primitive.vertices) {
        has_normals = has_normals || vertex.normal != Vec3{0};
        has_tangents = has_tangents || Vec3{vertex.tangent} != Vec3{0};
    }
    if (has_normals) {
        for (Vertex& vertex : primitive.vertices) {
            vertex.normal = detail::direction_or(vertex.normal, {0, 1, 0});
            if (!has_tangents) continue;
            vertex.tangent = {detail::direction_or(vertex.tangent, {1, 0, 0}), vertex.tangent.w < 0 ? -1 : 1};
        }
    }
    if (primitive.topology == Topology::triangles && !primitive.indices.empty()) {
        if (!has_normals) detail::make_flat_normals(primitive);
        detail::weld_vertices(primitive);
        if (normal_texture && !(has_normals && has_tangents)) {
            detail::make_tangents(primitive, *normal_texture);
        }
    }
    detail::make_levels(primitive);
    detail::measure_bounds(primitive);
}

/// For each primitive, the first one that finishes the same. glTF repeats a primitive to give it another material.
std::vector<std::uint32_t> find_originals(const ModelData& model) {
    std::vector<std::uint32_t> originals = first_indices(model.primitives.size());
    std::unordered_map<std::string_view, std::uint32_t> by_vertices;
    for (std::uint32_t& original : originals) {
        const PrimitiveData& primitive = model.primitives[original];
        if (!primitive.joint_weights.empty() || !primitive.morph_targets.empty()) continue;
        if (normal_texture_of(model, primitive)) continue;
        const std::string_view bytes(reinterpret_cast<const char*>(primitive.vertices.data()),
                                     primitive.vertices.size() * sizeof(Vertex));
        const std::uint32_t first = by_vertices.emplace(bytes, original).first->second;
        const PrimitiveData& twin = model.primitives[first];
        if (twin.topology == primitive.topology && twin.indices == primitive.indices) original = first;
    }
    return originals;
}

}  // namespace

void detail::copy_geometry(const PrimitiveData& original, PrimitiveData& twin) {
    PrimitiveData copy = original;
    copy.material = twin.material;
    copy.variant_materials = std::move(twin.variant_materials);
    twin = std::move(copy);
}

void detail::add_default_node(ModelData& model) {
    if (!model.nodes.empty() || !model.meshes.empty() || model.primitives.empty()) return;
    model.meshes.push_back({.primitives = first_indices(model.primitives.size())});
    model.nodes.push_back({.mesh = 0});
}

Result<> finish_model(ModelData& model) {
    complete(model);
    if (Result<> checked = detail::check_model(model); !checked) return checked;
    if (Result<> finished = detail::finish_images(model); !finished) return finished;
    const std::vector<std::uint32_t> originals = find_originals(model);
    for (std::size_t i = 0; i < originals.size(); ++i) {
        PrimitiveData& primitive = model.primitives[i];
        if (originals[i] == i) {
            finish_primitive(primitive, normal_texture_of(model, primitive));
        } else {
            detail::copy_geometry(model.primitives[originals[i]], primitive);
        }
    }
    return detail::make_parts(model);
}

}  // namespace tactus
