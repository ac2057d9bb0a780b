#include <algorithm>

#include <tactus/assets/pose_layout.hpp>

namespace tactus {
namespace {

/// A few bytes of file can ask for another copy of a skin's matrices.
constexpr std::size_t most_spare_matrices = 65536;

/// For each node, whether a clip shows and hides it or one above it.
std::vector<bool> switched_nodes(const ModelData& model) {
    std::vector<bool> switched(model.nodes.size());
    for (const AnimationData& animation : model.animations) {
        for (const AnimationChannel& channel : animation.channels) {
            if (channel.property == AnimationChannel::Property::visible) switched[channel.node] = true;
        }
    }
    for (const std::uint32_t node : model.parents_first()) {
        const std::uint32_t parent = model.nodes[node].parent;
        if (parent != no_index && switched[parent]) switched[node] = true;
    }
    return switched;
}

}  // namespace

PoseLayout::PoseLayout(const ModelData& model) : factors(static_cast<std::uint32_t>(model.factors.size())) {
    std::vector<std::uint32_t> skin_starts(model.skins.size(), no_index);
    const std::vector<bool> switched = switched_nodes(model);
    std::size_t spare_matrices = most_spare_matrices;
    // A node's parts lie together, in the order of its mesh's primitives and then of its instances.
    while (parts.size() < model.parts.size()) {
        const std::uint32_t index = model.parts[parts.size()].node;
        const NodeData& node = model.nodes[index];
        std::uint32_t node_start = no_index, own_skin_start = no_index, targets = 0;
        // A skinned mesh that can be hidden shares its matrices with no other.
        const bool own_skin =
            node.skin != no_index && switched[index] && model.skins[node.skin].joints.size() <= spare_matrices;
        if (own_skin) spare_matrices -= model.skins[node.skin].joints.size();
        for (const std::uint32_t primitive : model.meshes[node.mesh].primitives) {
            const PrimitiveData& source = model.primitives[primitive];
            if (source.indices.empty()) continue;
            const bool skinned = node.skin != no_index && !source.joint_weights.empty();
            std::uint32_t& start = !skinned ? node_start : own_skin ? own_skin_start : skin_starts[node.skin];
            if (start == no_index) {
                start = static_cast<std::uint32_t>(matrices.size());
                if (!skinned) matrices.push_back({index, {}, index});
                for (std::size_t joint = 0; skinned && joint < model.skins[node.skin].joints.size(); ++joint) {
                    const SkinData& skin = model.skins[node.skin];
                    matrices.push_back({skin.joints[joint], skin.inverse_binds[joint], own_skin ? index : no_index});
                }
            }
            targets = std::max(targets, static_cast<std::uint32_t>(source.morph_targets.size()));
            if (node.instances.empty()) parts.push_back({{}, primitive, start, weights, skinned});
            for (const Affine& instance : node.instances)
                parts.push_back({instance, primitive, start, weights, skinned});
        }
        if (targets > 0) morphs.push_back({index, weights, targets});
        weights += targets;
    }
    if (model.lights.empty()) return;
    const std::vector<bool> in_scene = model.nodes_in_scene();
    for (std::uint32_t node = 0; node < model.nodes.size(); ++node) {
        if (model.nodes[node].light == no_index || !in_scene[node]) continue;
        lights.push_back({node, static_cast<std::uint32_t>(matrices.size())});
        matrices.push_back({node, {}, node});
    }
}

}  // namespace tactus
