// Small models with clips, built by code.
#pragma once

#include <tactus/assets/model_data.hpp>

namespace tactus::tests {

using Property = AnimationChannel::Property;
using Interpolation = AnimationCurve::Interpolation;

/// Adds a channel to the clip, and the clip to the model if it is new.
inline void add_channel(ModelData& model, const std::string& name, std::uint32_t node, Property property,
                        std::vector<float> times, std::vector<float> values,
                        Interpolation interpolation = Interpolation::linear) {
    if (model.animations.empty() || model.animations.back().name != name) model.animations.push_back({name});
    AnimationData& clip = model.animations.back();
    clip.channels.push_back({node, property, static_cast<std::uint32_t>(clip.curves.size())});
    clip.curves.push_back({interpolation, std::move(times), std::move(values)});
}

/// A strip 2 high that faces +Z, skinned to Root at its foot and Tip at its middle, with a morph target that pushes
/// its waist out along X. Tip comes before its parent among the nodes.
inline ModelData strip(std::uint32_t rungs = 9) {
    ModelData model;
    model.materials.push_back({.base_colour = {0.8F, 0.4F, 0.2F, 1}, .metallic = 0, .double_sided = true});
    PrimitiveData& mesh = model.primitives.emplace_back();
    mesh.material = 0;
    MorphTarget& bulge = mesh.morph_targets.emplace_back();
    for (std::uint32_t rung = 0; rung < rungs; ++rung) {
        const float height = 2 * static_cast<float>(rung) / static_cast<float>(rungs - 1);
        const float upper = glm::clamp(height - 0.5F, 0.0F, 1.0F);
        for (const float x : {-0.25F, 0.25F}) {
            mesh.vertices.push_back({.position = {x, height, 0}, .normal = {0, 0, 1}});
            mesh.joint_weights.push_back({{0, 0, 1, 0}, {1 - upper, 0, upper, 0}});
            bulge.positions.emplace_back(height * (2 - height), 0, 0);
            bulge.normals.emplace_back(0.5F, 0, 0);
        }
        const std::uint32_t a = 2 * rung;
        if (rung + 1 < rungs) mesh.indices.insert(mesh.indices.end(), {a, a + 1, a + 3, a, a + 3, a + 2});
    }
    model.meshes.push_back({.primitives = {0}});
    model.nodes = {{"Tip", 1, {0, 1, 0}}, {"Root"}, {.name = "Skin", .mesh = 0, .skin = 0}};
    model.skins.push_back({"", {1, 0}, {Affine{}, Affine::from_parts({0, -1, 0}, {1, 0, 0, 0}, Vec3{1})}});
    return model;
}

inline constexpr std::uint32_t tip_node = 0, root_node = 1, skin_node = 2;

}  // namespace tactus::tests
