#include "art/puppet.hpp"

#include <algorithm>
#include <map>

#include <glm/gtc/quaternion.hpp>

namespace art {
namespace {

PrimitiveData welded(const Clay& clay, std::uint32_t material) {
    PrimitiveData primitive{.material = material};
    std::map<std::array<std::array<long, 3>, 3>, std::uint32_t> known;
    for (const auto& triangle : clay.triangles) {
        for (const auto& [position, normal, colour, finish] : triangle) {
            const auto [entry, fresh] = known.insert(
                {{grid_key(position), grid_key(normal), grid_key(colour)}, static_cast<std::uint32_t>(known.size())});
            const Vec4 quantised = Vec4(glm::min(colour, 1.0F), 1) * 65535.0F;
            if (fresh) primitive.vertices.push_back({position, normal, {}, {}, {}, quantised});
            primitive.indices.push_back(entry->second);
        }
    }
    return primitive;
}

/// The values of a key, in the order of `AnimationChannel::Property`.
std::array<std::vector<float>, 3> key_values(const NodeData& node, const PartPose& pose) {
    const Vec3 place = node.translation + pose.shift;
    const Quat turn(pose.angles);
    return {
        {{place.x, place.y, place.z}, {turn.x, turn.y, turn.z, turn.w}, {pose.scale.x, pose.scale.y, pose.scale.z}}};
}

}  // namespace

Vec3 eased(float phase, std::initializer_list<Key> keys) {
    Key last = *keys.begin();
    if (phase <= last.phase) return last.value;
    for (const Key& key : keys) {
        if (phase < key.phase) return glm::mix(last.value, key.value, glm::smoothstep(last.phase, key.phase, phase));
        last = key;
    }
    return last.value;
}

Puppet::Puppet(float roughness, Vec3 glow) { material_for(Finish{0, roughness, glow}); }

std::uint32_t Puppet::material_for(const std::optional<Finish>& finish) {
    if (!finish) return 0;
    const auto index = static_cast<std::uint32_t>(std::ranges::find(finishes_, *finish) - finishes_.begin());
    if (index == finishes_.size()) {
        finishes_.push_back(*finish);
        model.materials.push_back(
            {.metallic = finish->metallic, .roughness = finish->roughness, .emissive = finish->glow});
    }
    return index;
}

std::uint32_t Puppet::part(std::string name, const Clay& clay, Vec3 pivot, std::uint32_t parent) {
    std::map<std::uint32_t, Clay> by_material;
    for (const auto& triangle : clay.triangles)
        by_material[material_for(triangle[0].finish)].triangles.push_back(triangle);
    MeshData& mesh = model.meshes.emplace_back();
    for (const auto& [material, piece] : by_material) {
        mesh.primitives.push_back(static_cast<std::uint32_t>(model.primitives.size()));
        model.primitives.push_back(welded(piece, material));
    }
    const auto number = static_cast<std::uint32_t>(model.nodes.size());
    model.nodes.push_back({.name = std::move(name), .parent = parent, .translation = pivot, .mesh = number});
    return number;
}

void Puppet::clip(std::string name, float seconds, const std::function<void(float, Parts&)>& pose) {
    const int keys = std::max(12, static_cast<int>(seconds * keys_per_second));
    AnimationData clip{.name = std::move(name), .curves = std::vector<AnimationCurve>(3 * model.nodes.size())};
    for (int key = 0; key <= keys; ++key) {
        const float phase = static_cast<float>(key) / static_cast<float>(keys);
        Parts parts(model.nodes.size());
        pose(phase, parts);
        auto curve = clip.curves.begin();
        for (std::size_t node = 0; node < parts.size(); ++node) {
            for (const std::vector<float>& values : key_values(model.nodes[node], parts[node])) {
                curve->times.push_back(phase * seconds);
                curve++->values.append_range(values);
            }
        }
    }
    for (std::uint32_t curve = 0; curve < clip.curves.size(); ++curve)
        clip.channels.push_back({curve / 3, static_cast<AnimationChannel::Property>(curve % 3), curve});
    model.animations.push_back(std::move(clip));
}

void Puppet::drop_still_channels() {
    for (AnimationData& clip : model.animations) {
        std::erase_if(clip.channels, [&](const AnimationChannel& channel) {
            const std::vector<float> rest =
                key_values(model.nodes[channel.node], {})[static_cast<int>(channel.property)];
            const std::vector<float>& values = clip.curves[channel.curve].values;
            for (std::size_t i = 0; i < values.size(); ++i) {
                if (values[i] != rest[i % rest.size()]) return false;
            }
            return true;
        });
    }
}

ModelData still(const Clay& clay, float roughness, Vec3 glow) {
    Puppet puppet(roughness, glow);
    puppet.part("Shape", clay);
    return puppet.model;
}

}  // namespace art
