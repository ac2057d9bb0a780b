#include <algorithm>

#include <tactus/assets/pose_layout.hpp>

namespace tactus {

PoseLayout::PoseLayout(const ModelData& model) {
    std::vector<std::uint32_t> skin_starts(model.skins.size(), no_index);
    // A node's parts lie together, in the order of its mesh's primitives and then of its instances.
    while (parts.size() < model.parts.size()) {
        const std::uint32_t index = model.parts[parts.size()].node;
        const NodeData& node = model.nodes[index];
        std::uint32_t node_start = no_index, targets = 0;
        for (const std::uint32_t primitive : model.meshes[node.mesh].primitives) {
            const PrimitiveData& source = model.primitives[primitive];
            if (source.indices.empty()) continue;
            const bool skinned = node.skin != no_index && !source.joint_weights.empty();
            std::uint32_t& start = skinned ? skin_starts[node.skin] : node_start;
            if (start == no_index) {
                start = static_cast<std::uint32_t>(matrices.size());
                if (!skinned) matrices.push_back({index});
                for (std::size_t joint = 0; skinned && joint < model.skins[node.skin].joints.size(); ++joint) {
                    const SkinData& skin = model.skins[node.skin];
                    matrices.push_back({skin.joints[joint], skin.inverse_binds[joint]});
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
}

}  // namespace tactus
