#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <tactus/assets/animated_factor.hpp>
#include <tactus/assets/image_data.hpp>
#include <tactus/assets/material_data.hpp>
#include <tactus/assets/primitive_data.hpp>
#include <tactus/core/error.hpp>
#include <tactus/core/math.hpp>

namespace tactus {

struct MeshData {
    std::string name;
    /// In `ModelData::primitives`.
    std::vector<std::uint32_t> primitives;
    /// For nodes that give none. A missing weight is 0.
    std::vector<float> morph_weights;
};

struct NodeData {
    std::string name;
    /// It may come later in the list than its child; see `parents_first`.
    std::uint32_t parent = no_index;
    Vec3 translation{0};
    Quat rotation{1, 0, 0, 0};
    Vec3 scale{1};
    std::uint32_t mesh = no_index, skin = no_index, camera = no_index, light = no_index;
    std::vector<float> morph_weights;
    /// If there are any, the mesh is drawn once for each, relative to this node.
    std::vector<Affine> instances;
    /// Without it, the meshes and lights of this node and of those below it do not show at rest.
    bool visible = true;
};

struct SceneData {
    std::string name;
    /// The scene is these nodes and all below them.
    std::vector<std::uint32_t> roots;
};

struct CameraData {
    std::string name;
    bool orthographic = false;
    /// Perspective only. An aspect of 0 means the window's.
    float vertical_fov = 1, aspect = 0;
    /// Orthographic only: half the width and height of the view.
    Vec2 half_size{1};
    float near_plane = 0.1F, far_plane = std::numeric_limits<float>::infinity();
};

struct LightData {
    enum class Kind : std::uint8_t { directional, point, spot };

    std::string name;
    Kind kind = Kind::point;
    Vec3 colour{1};
    /// Lux for a directional light, candela for the others.
    float intensity = 1;
    float range = std::numeric_limits<float>::infinity();
    /// From the spot's axis to where it starts to fade, and to where it ends.
    float inner_angle = 0, outer_angle = glm::radians(45.0F);
};

struct SkinData {
    std::string name;
    /// Nodes.
    std::vector<std::uint32_t> joints;
    /// One for each joint.
    std::vector<Affine> inverse_binds;
};

/// Key frames of one property.
struct AnimationCurve {
    enum class Interpolation : std::uint8_t { step, linear, cubic };

    Interpolation interpolation = Interpolation::linear;
    /// Seconds, never falling.
    std::vector<float> times;
    /// For each key: 3 numbers, a quaternion as xyzw, a weight for each morph target, 1 or 0 for `visible`, or a
    /// factor. A cubic key has three such groups: in-tangent, value, out-tangent.
    std::vector<float> values;
};

struct AnimationChannel {
    enum class Property : std::uint8_t { translation, rotation, scale, morph_weights, visible, factor };

    /// For a factor, its place in `ModelData::factors`.
    std::uint32_t node = 0;
    Property property = Property::translation;
    /// In `AnimationData::curves`.
    std::uint32_t curve = 0;
};

struct AnimationData {
    std::string name;
    std::vector<AnimationCurve> curves;
    std::vector<AnimationChannel> channels;
    float duration_seconds = 0;
};

/// One draw of the default scene at rest.
struct ModelPart {
    /// From the primitive to the model. Where it mirrors, front faces are clockwise.
    Affine transform;
    /// In `ModelData::primitives`. A skinned or morphed mesh is drawn from a copy with the pose applied.
    std::uint32_t primitive = 0;
    std::uint32_t node = 0;
};

/// Everything in a model. Nodes, meshes, materials, skins and animations keep the numbers that they had in the file.
struct ModelData {
    std::vector<PrimitiveData> primitives;
    std::vector<MaterialData> materials;
    std::vector<ImageData> images;
    std::vector<MeshData> meshes;
    std::vector<NodeData> nodes;
    std::vector<SceneData> scenes;
    std::uint32_t default_scene = 0;
    std::vector<CameraData> cameras;
    std::vector<LightData> lights;
    std::vector<SkinData> skins;
    std::vector<AnimationData> animations;
    /// The names of other sets of materials; see `PrimitiveData::variant_materials`.
    std::vector<std::string> variants;
    /// What clips change of the materials and the lights.
    std::vector<AnimatedFactor> factors;

    // `finish_model` fills in the rest.

    /// All that a renderer needs to show the model at rest. None of them is empty.
    std::vector<ModelPart> parts;
    /// Around the parts.
    Bounds bounds;

    /// The primitive's material, or glTF's default.
    const MaterialData& material_of(const PrimitiveData& primitive) const;
    /// As they are while the factors have these values, one for each.
    MaterialData animated_material(std::uint32_t index, std::span<const Vec4> values) const;
    LightData animated_light(std::uint32_t index, std::span<const Vec4> values) const;
    /// How many numbers each value of the channel has.
    std::size_t width_of(const AnimationChannel& channel) const;
    /// The nodes, ordered so that each comes after its parent. Nodes in or under a cycle are left out.
    std::vector<std::uint32_t> parents_first() const;
    /// For each node, whether the default scene has it. A model without scenes has all its nodes.
    std::vector<bool> nodes_in_scene() const;
    /// From each node to the model, at rest.
    std::vector<Affine> node_transforms() const;
    /// How many the parts draw at full detail.
    std::uint64_t triangles() const;
};

/// Checks a model and makes it ready to draw: flat normals where all are zero, tangents where a normal texture needs
/// them, vertex order, detail levels, mips, parts and bounds. Primitives without indices use each vertex in turn. A
/// model with neither nodes nor meshes gets one of each, holding all the primitives. `Assets::add` calls this.
Result<> finish_model(ModelData& model);

}  // namespace tactus
