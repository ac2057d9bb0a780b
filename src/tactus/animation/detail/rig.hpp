#pragma once

#include <set>
#include <unordered_map>

#include <tactus/animation/detail/curve.hpp>
#include <tactus/assets/pose_layout.hpp>
#include <tactus/core/clock.hpp>
#include <tactus/core/log.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus::animation {

/// What one clip does to one bone.
struct BoneCurves {
    std::uint32_t bone = 0;
    Curve translation, rotation, scale, morph_weights;
};

struct Clip {
    Duration length{};
    /// In the order of the bones.
    std::vector<BoneCurves> bones;

    /// Null if it leaves the bone alone. `hint` makes the search quick for bones in rising order.
    const BoneCurves* find(std::uint32_t bone, std::uint32_t& hint) const;
};

/// One version of a model, arranged for posing. Its bones are the model's nodes, each followed by its descendants.
class Rig {
public:
    struct Bone {
        Transform rest;
        /// From the bone to the model.
        Affine rest_in_model;
        std::uint32_t parent = no_index;
        /// Where its descendants end.
        std::uint32_t end = 0;
    };
    /// The box around the vertices that one of the layout's matrices moves.
    struct Reach {
        Vec3 centre{0}, half_size{-1};
    };

    /// Any thread may make one.
    Rig(std::shared_ptr<const ModelData> data, std::string path, const Log& log);
    /// Before its first use. It logs what was wrong with the clips, which matters only once they are played.
    void put_in_use(std::uint64_t asset_version, bool placeholder);

    /// Null, or `no_index`, if there is none. Any thread may ask.
    const Clip* find_clip(std::string_view name) const;
    std::uint32_t find_bone(std::string_view name) const;
    /// These log a name that is not found, once, and so are for one thread at a time.
    const Clip* require_clip(std::string_view name) const;
    std::uint32_t require_bone(std::string_view name) const;

    /// The asset's, or 0 until it is in use.
    std::uint64_t version = 0;
    const std::shared_ptr<const ModelData> model;
    const PoseLayout layout;
    std::vector<Bone> bones;
    std::vector<std::uint32_t> bone_of_node;
    /// For each matrix.
    std::vector<Reach> reaches;
    /// Where skinned meshes are repeated.
    std::vector<Affine> skin_instances;
    /// For each morph weight: its value at rest, and the furthest that a weight of 1 moves a vertex.
    std::vector<float> rest_weights, morph_reaches;

private:
    void order_bones();
    Clip make_clip(const AnimationData& animation);
    void measure_matrices();
    void measure_morphs();

    const Log& log_;
    std::string path_;
    bool placeholder_ = false;
    std::vector<std::string> faults_;
    std::vector<Clip> clips_;
    std::unordered_map<std::string_view, std::uint32_t> clip_numbers_, node_numbers_;
    mutable std::set<std::string, std::less<>> missing_clips_, missing_bones_;
};

}  // namespace tactus::animation
