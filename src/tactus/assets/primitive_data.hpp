#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <glm/ext/vector_uint4_sized.hpp>

#include <tactus/assets/material_data.hpp>
#include <tactus/core/math.hpp>

namespace tactus {

/// The one vertex layout, 64 bytes.
struct Vertex {
    Vec3 position{0};
    /// Unit length. It is zero only on points and lines that came without normals, which are drawn unlit.
    Vec3 normal{0};
    /// (0, 0) is the top left corner of an image.
    Vec2 uv{0};
    /// The bitangent is `cross(normal, tangent.xyz) * tangent.w`. Zero where no normal texture needs it.
    Vec4 tangent{0};
    Vec2 uv1{0};
    /// Linear RGBA as unorm16. It multiplies the base colour.
    glm::u16vec4 colour{0xFFFF};
};
static_assert(sizeof(Vertex) == 64);

/// A vertex's four strongest joints, as places in `SkinData::joints`. The weights add up to 1.
struct JointWeights {
    glm::u16vec4 joints{0};
    Vec4 weights{1, 0, 0, 0};
};

/// Offsets to add to the vertices. Each list is empty or has an entry for every vertex.
struct MorphTarget {
    std::vector<Vec3> positions, normals, tangents;
};

/// A run of `PrimitiveData::indices` that draws the whole primitive.
struct DetailLevel {
    std::uint32_t first_index = 0, index_count = 0;
    /// About how far its surface strays from the full one, in the units of the vertices.
    float error = 0;
};

/// Always a list. Triangles are counter-clockwise from the front.
enum class Topology : std::uint8_t { triangles, lines, points };

/// What one draw needs.
struct PrimitiveData {
    static constexpr std::size_t most_levels = 8;

    std::vector<Vertex> vertices;
    /// Every detail level's, one after another.
    std::vector<std::uint32_t> indices;
    Topology topology = Topology::triangles;
    /// In `ModelData::materials`, or none for the default.
    std::uint32_t material = no_index;
    /// Empty, or one for every vertex.
    std::vector<JointWeights> joint_weights;
    std::vector<MorphTarget> morph_targets;
    /// Empty, or its material in each of `ModelData::variants`.
    std::vector<std::uint32_t> variant_materials;

    // `finish_model` fills in the rest.

    /// The full primitive, with no error, and then coarser ones with growing errors.
    std::vector<DetailLevel> levels;
    Bounds bounds;
    /// A sphere around the vertices.
    Vec3 centre{0};
    float radius = 0;

    /// The coarsest level that strays no further than `error`.
    std::uint32_t coarsest_within(float error) const {
        std::uint32_t level = 0;
        while (level + 1 < levels.size() && levels[level + 1].error <= error) ++level;
        return level;
    }
    std::span<const std::uint32_t> level_indices(std::size_t level) const {
        return std::span(indices).subspan(levels[level].first_index, levels[level].index_count);
    }
};

}  // namespace tactus
