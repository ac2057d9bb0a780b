#include <algorithm>

#include <tactus/assets/model_data.hpp>

namespace tactus {

const MaterialData& ModelData::material_of(const PrimitiveData& primitive) const {
    static const MaterialData standard;
    return primitive.material == no_index ? standard : materials[primitive.material];
}

std::size_t ModelData::width_of(const AnimationChannel& channel) const {
    using enum AnimationChannel::Property;
    if (channel.property == factor) return factors[channel.node].width();
    if (channel.property != morph_weights)
        return channel.property == rotation ? 4 : channel.property == visible ? 1 : 3;
    const std::uint32_t mesh = nodes[channel.node].mesh;
    return mesh == no_index ? 0 : meshes[mesh].morph_weights.size();
}

std::vector<std::uint32_t> ModelData::parents_first() const {
    std::vector<std::uint32_t> order, first_child(nodes.size(), no_index), next_sibling(nodes.size(), no_index);
    order.reserve(nodes.size());
    for (auto node = static_cast<std::uint32_t>(nodes.size()); node-- > 0;) {
        const std::uint32_t parent = nodes[node].parent;
        if (parent == no_index) {
            order.push_back(node);
        } else {
            next_sibling[node] = first_child[parent];
            first_child[parent] = node;
        }
    }
    std::ranges::reverse(order);
    for (std::size_t i = 0; i < order.size(); ++i) {
        for (auto child = first_child[order[i]]; child != no_index; child = next_sibling[child]) order.push_back(child);
    }
    return order;
}

std::vector<bool> ModelData::nodes_in_scene() const {
    std::vector<bool> shown(nodes.size(), scenes.empty());
    if (scenes.empty()) return shown;
    for (const std::uint32_t root : scenes[default_scene].roots) shown[root] = true;
    for (const std::uint32_t index : parents_first()) {
        if (nodes[index].parent != no_index && shown[nodes[index].parent]) shown[index] = true;
    }
    return shown;
}

std::vector<Affine> ModelData::node_transforms() const {
    std::vector<Affine> transforms(nodes.size());
    for (const std::uint32_t index : parents_first()) {
        const NodeData& node = nodes[index];
        const Affine local = Affine::from_parts(node.translation, node.rotation, node.scale);
        transforms[index] = node.parent == no_index ? local : transforms[node.parent] * local;
    }
    return transforms;
}

std::uint64_t ModelData::triangles() const {
    std::uint64_t count = 0;
    for (const ModelPart& part : parts) {
        const PrimitiveData& primitive = primitives[part.primitive];
        if (primitive.topology == Topology::triangles) count += primitive.levels[0].index_count / 3;
    }
    return count;
}

}  // namespace tactus
