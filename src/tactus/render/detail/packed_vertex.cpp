#include <cmath>
#include <cstring>
#include <numeric>

#include <glm/packing.hpp>

#include <tactus/render/detail/packed_vertex.hpp>

namespace tactus::render {
namespace {

/// As in packing.wgsl.
std::uint32_t pack_axis(Vec4 axis) {
    const float extent = std::abs(axis.x) + std::abs(axis.y) + std::abs(axis.z);
    const bool exists = extent > 0 && std::isfinite(extent);
    Vec2 flat = exists ? Vec2(axis) / extent : Vec2(0);
    if (axis.z < 0) flat = (1.0F - glm::abs(Vec2(flat.y, flat.x))) * Vec2(flat.x >= 0 ? 1 : -1, flat.y >= 0 ? 1 : -1);
    const glm::uvec2 steps((flat + 1.0F) * 16383.0F + 0.5F);
    return steps.x | steps.y << 15 | (exists ? 1U << 30 : 0) | (axis.w < 0 ? 1U << 31 : 0);
}

std::array<std::uint8_t, 4> pack_colour(glm::u16vec4 colour) {
    const Vec4 linear = Vec4(colour) / 65535.0F;
    const glm::u8vec4 steps(Vec4(glm::sqrt(Vec3(linear)), linear.a) * 255.0F + 0.5F);
    return {steps.r, steps.g, steps.b, steps.a};
}

}  // namespace

PackedVertex::PackedVertex(const Vertex& vertex)
    : normal(pack_axis({vertex.normal, 1})),
      tangent(pack_axis(vertex.tangent)),
      uv(vertex.uv),
      uv1(vertex.uv1),
      colour(pack_colour(vertex.colour)) {}

std::size_t influence_bytes(const PrimitiveData& primitive) {
    if (primitive.joint_weights.empty() && primitive.morph_targets.empty()) return 0;
    return sizeof(Vec4) * (1 + 2 * primitive.morph_targets.size());
}

void pack_influences(const PrimitiveData& primitive, std::size_t vertex, std::byte* out) {
    const auto put = [&](const auto& value) {
        std::memcpy(out, &value, sizeof(value));
        out += sizeof(value);
    };
    const auto [joints, weights] = primitive.joint_weights.empty() ? JointWeights{} : primitive.joint_weights[vertex];
    put(joints);
    put(std::array{glm::packUnorm2x16({weights.x, weights.y}), glm::packUnorm2x16({weights.z, weights.w})});
    const auto offset = [&](const std::vector<Vec3>& all) { return all.empty() ? Vec3{0} : all[vertex]; };
    for (const MorphTarget& target : primitive.morph_targets) {
        // Two directions differ by at most 2.
        const Vec3 normal = offset(target.normals) / 2.0F, tangent = offset(target.tangents) / 2.0F;
        put(Vec4{offset(target.positions), 0});
        put(std::array{glm::packSnorm2x16({normal.x, normal.y}), glm::packSnorm2x16({normal.z, tangent.x}),
                       glm::packSnorm2x16({tangent.y, tangent.z}), 0U});
    }
}

VertexOrder::VertexOrder(const PrimitiveData& primitive)
    : source_of(primitive.vertices.size()), place_of(primitive.vertices.size()) {
    std::vector<std::uint8_t> coarsest(primitive.vertices.size());
    for (std::size_t level = 1; level < primitive.levels.size(); ++level) {
        for (const std::uint32_t vertex : primitive.level_indices(level))
            coarsest[vertex] = static_cast<std::uint8_t>(level);
    }
    for (const std::uint8_t level : coarsest) ++used_by_level[level];
    std::array<std::uint32_t, PrimitiveData::most_levels> next{};
    std::exclusive_scan(used_by_level.rbegin(), used_by_level.rend(), next.rbegin(), 0U);
    for (std::uint32_t vertex = 0; vertex < coarsest.size(); ++vertex) {
        place_of[vertex] = next[coarsest[vertex]]++;
        source_of[place_of[vertex]] = vertex;
    }
    used_by_level = next;
}

}  // namespace tactus::render
