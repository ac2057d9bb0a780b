#include <algorithm>
#include <array>
#include <map>

#include <tactus/assets/detail/geometry.hpp>

namespace tactus::detail {
namespace {

// A few bytes of file can ask for a node, so what nodes multiply needs limits of its own.
constexpr std::size_t most_parts = std::size_t{1} << 21;
constexpr std::uint64_t most_triangles = std::uint64_t{1} << 32;
constexpr std::size_t spare_pose_bytes = std::size_t{256} << 20;

std::size_t bytes_to_pose(const PrimitiveData& primitive) {
    std::size_t bytes =
        sizeof(PrimitiveData) + primitive.vertices.size() * sizeof(Vertex) + primitive.indices.size() * 4;
    for (const MorphTarget& target : primitive.morph_targets) {
        bytes += (1 + target.positions.size() + target.normals.size() + target.tangents.size()) * sizeof(Vec3);
    }
    return bytes;
}

void apply_morph(std::span<Vertex> vertices, const MorphTarget& target, float weight) {
    for (std::size_t i = 0; i < target.positions.size(); ++i) vertices[i].position += target.positions[i] * weight;
    for (std::size_t i = 0; i < target.normals.size(); ++i) vertices[i].normal += target.normals[i] * weight;
    for (std::size_t i = 0; i < target.tangents.size(); ++i)
        vertices[i].tangent += Vec4{target.tangents[i] * weight, 0};
}

Result<> apply_skin(PrimitiveData& posed, std::span<const JointWeights> influences, std::span<const Affine> joints) {
    std::size_t mirrored = 0;
    for (std::size_t i = 0; i < influences.size(); ++i) {
        Affine blend{{Vec4{0}, Vec4{0}, Vec4{0}}};
        for (int j = 0; j < 4; ++j) {
            const std::size_t joint = influences[i].joints[j];
            if (joint >= joints.size()) {
                return fail("joint {} is out of range, since its skin has {}", joint, joints.size());
            }
            for (int row = 0; row < 3; ++row) blend.rows[row] += joints[joint].rows[row] * influences[i].weights[j];
        }
        Vertex& vertex = posed.vertices[i];
        const Vec3 x = blend.axis(0), y = blend.axis(1), z = blend.axis(2), n = vertex.normal;
        const float handedness = glm::dot(glm::cross(x, y), z) < 0 ? -1.0F : 1.0F;
        vertex.position = blend.point(vertex.position);
        vertex.normal = (glm::cross(y, z) * n.x + glm::cross(z, x) * n.y + glm::cross(x, y) * n.z) * handedness;
        vertex.tangent = {blend.direction(vertex.tangent), vertex.tangent.w * handedness};
        mirrored += handedness < 0 ? 1 : 0;
    }
    if (posed.topology == Topology::triangles && mirrored * 2 > influences.size()) {
        for (std::size_t i = 0; i < posed.indices.size(); i += 3) std::swap(posed.indices[i], posed.indices[i + 1]);
    }
    return {};
}

class PartMaker {
public:
    explicit PartMaker(ModelData& model) : model_(model), transforms_(model.node_transforms()) {
        for (const PrimitiveData& primitive : model.primitives) pose_bytes_left_ += bytes_to_pose(primitive);
        for (const SkinData& skin : model.skins) {
            std::vector<Affine>& joints = skins_.emplace_back();
            for (std::size_t i = 0; i < skin.joints.size(); ++i) {
                joints.push_back(transforms_[skin.joints[i]] * skin.inverse_binds[i]);
            }
        }
    }

    Result<> add_node(std::uint32_t index) {
        const NodeData& node = model_.nodes[index];
        const MeshData& mesh = model_.meshes[node.mesh];
        const std::size_t copies = std::max<std::size_t>(1, node.instances.size());
        asked_parts_ += copies * mesh.primitives.size();
        if (asked_parts_ > most_parts) return fail("the scene has more than the limit of {} parts", most_parts);
        for (std::uint32_t primitive : mesh.primitives) {
            const PrimitiveData& source = model_.primitives[primitive];
            if (source.indices.empty()) continue;
            triangles_ += copies * (source.levels[0].index_count / 3);
            if (triangles_ > most_triangles) {
                return fail("the scene has more than the limit of {} triangles", most_triangles);
            }
            const std::uint32_t skin = source.joint_weights.empty() ? no_index : node.skin;
            const bool own_weights = !node.morph_weights.empty();
            if (skin != no_index || !source.morph_targets.empty()) {
                const auto [known, added] =
                    poses_.try_emplace({primitive, skin, node.mesh, own_weights ? index : no_index});
                if (added) {
                    const Result<std::uint32_t> posed =
                        pose(primitive, skin, own_weights ? node.morph_weights : mesh.morph_weights);
                    if (!posed) return std::unexpected(posed.error());
                    known->second = *posed;
                }
                primitive = known->second;
            }
            // Joints alone place a skinned mesh.
            const Affine placed = skin == no_index ? transforms_[index] : Affine{};
            for (std::size_t i = 0; i < copies; ++i) {
                const Affine transform = node.instances.empty() ? placed : placed * node.instances[i];
                const Bounds bounds = model_.primitives[primitive].bounds.transformed(transform);
                if (bounds.empty() || !std::isfinite(glm::length(bounds.size()))) {
                    return fail("its transform or pose puts the mesh beyond the range of numbers");
                }
                model_.parts.push_back({transform, primitive, index});
                model_.bounds.include(bounds);
            }
        }
        return {};
    }

private:
    Result<std::uint32_t> pose(std::uint32_t primitive, std::uint32_t skin, std::span<const float> weights) {
        const PrimitiveData& source = model_.primitives[primitive];
        weights = weights.first(std::min(weights.size(), source.morph_targets.size()));
        if (skin == no_index && std::ranges::all_of(weights, [](float weight) { return weight == 0; }))
            return primitive;
        const std::size_t bytes = bytes_to_pose(source);
        if (bytes > pose_bytes_left_) {
            return fail("posing copies of its mesh takes more than the limit of {} MiB", spare_pose_bytes >> 20);
        }
        pose_bytes_left_ -= bytes;
        PrimitiveData posed{source.vertices, source.indices, source.topology, source.material};
        posed.variant_materials = source.variant_materials;
        for (std::size_t i = 0; i < weights.size(); ++i)
            apply_morph(posed.vertices, source.morph_targets[i], weights[i]);
        if (skin != no_index) {
            const Result<> skinned = apply_skin(posed, source.joint_weights, skins_[skin]);
            if (!skinned) return std::unexpected(skinned.error());
        }
        for (Vertex& vertex : posed.vertices) {
            if (!std::isfinite(glm::length(vertex.position))) return fail("its pose is beyond the range of numbers");
            vertex.normal = direction_or(vertex.normal, Vec3{0});
            vertex.tangent = {direction_or(vertex.tangent, Vec3{0}), vertex.tangent.w};
        }
        measure_bounds(posed);
        posed.levels = source.levels;
        for (DetailLevel& level : posed.levels) level.error *= source.radius > 0 ? posed.radius / source.radius : 1;
        model_.primitives.push_back(std::move(posed));
        return static_cast<std::uint32_t>(model_.primitives.size() - 1);
    }

    ModelData& model_;
    std::vector<Affine> transforms_;
    std::vector<std::vector<Affine>> skins_;
    /// By primitive, skin, mesh, and the node if it has morph weights of its own.
    std::map<std::array<std::uint32_t, 4>, std::uint32_t> poses_;
    std::size_t pose_bytes_left_ = spare_pose_bytes, asked_parts_ = 0;
    std::uint64_t triangles_ = 0;
};

}  // namespace

void measure_around(PrimitiveData& primitive, Vec3 centre) {
    Bounds bounds;
    float squared = 0;
    for (const Vertex& vertex : primitive.vertices) {
        bounds.include(vertex.position);
        squared = std::max(squared, glm::dot(vertex.position - centre, vertex.position - centre));
    }
    primitive.bounds = bounds;
    primitive.centre = centre;
    primitive.radius = std::sqrt(squared);
}

Result<> make_parts(ModelData& model) {
    model.parts.clear();
    model.bounds = {};
    const std::vector<bool> shown = model.nodes_in_scene();
    PartMaker maker(model);
    for (const std::uint32_t index : model.parents_first()) {
        if (!shown[index] || model.nodes[index].mesh == no_index) continue;
        if (const Result<> added = maker.add_node(index); !added)
            return fail("nodes[{}]: {}", index, added.error().message);
    }
    return {};
}

}  // namespace tactus::detail
