// The vertices as the GPU keeps them.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <tactus/assets/primitive_data.hpp>

namespace tactus::render {

/// All of a Vertex but its position: `Attributes` in mesh.wgsl. Texture coordinates keep their bits, since they may
/// repeat an image thousands of times.
struct PackedVertex {
    explicit PackedVertex(const Vertex& vertex);

    std::uint32_t normal, tangent;
    Vec2 uv, uv1;
    /// Square roots, except for alpha.
    std::array<std::uint8_t, 4> colour;
};

/// `influences` in skinning.wgsl, for each vertex. It is 0 for a primitive with neither joints nor morph targets.
std::size_t influence_bytes(const PrimitiveData& primitive);
void pack_influences(const PrimitiveData& primitive, std::size_t vertex, std::byte* out);

/// An order of a primitive's vertices in which each detail level uses only the first so many. A far character is then
/// skinned with few.
struct VertexOrder {
    VertexOrder() = default;
    explicit VertexOrder(const PrimitiveData& primitive);

    /// Both are empty where the order is the primitive's own.
    std::vector<std::uint32_t> source_of, place_of;
    std::array<std::uint32_t, PrimitiveData::most_levels> used_by_level{};
};

}  // namespace tactus::render
