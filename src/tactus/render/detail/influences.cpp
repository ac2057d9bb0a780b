#include <array>
#include <cstring>

#include <glm/packing.hpp>

#include <tactus/render/detail/influences.hpp>

namespace tactus::render {

std::size_t influence_bytes(const PrimitiveData& primitive) {
    if (primitive.joint_weights.empty() && primitive.morph_targets.empty()) return 0;
    return sizeof(Vec4) * (1 + 2 * primitive.morph_targets.size());
}

void pack_influences(const PrimitiveData& primitive, std::size_t first, std::span<std::byte> out) {
    const auto put = [&](const auto& value) {
        std::memcpy(out.data(), &value, sizeof(value));
        out = out.subspan(sizeof(value));
    };
    for (std::size_t vertex = first; !out.empty(); ++vertex) {
        const auto [joints, weights] =
            primitive.joint_weights.empty() ? JointWeights{} : primitive.joint_weights[vertex];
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
}

}  // namespace tactus::render
