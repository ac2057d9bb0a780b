#pragma once

#include <list>
#include <optional>
#include <set>
#include <unordered_map>

#include <tactus/animation/detail/curve.hpp>
#include <tactus/assets/pose_layout.hpp>
#include <tactus/core/clock.hpp>
#include <tactus/core/log.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus::animation {

/// Fits what another rig's clip does to a bone to this rig's bone.
struct Refit {
    Quat turn{1, 0, 0, 0};
    float stretch = 1;
    Vec3 shift{0}, scale{1};
    /// From this bone's axes to the other's, if the skeletons differ in those.
    std::optional<Quat> axes;

    friend bool operator==(const Refit&, const Refit&) = default;
};

/// What one clip does to one bone.
struct BoneCurves {
    std::uint32_t bone = 0;
    Curve translation, rotation, scale, morph_weights, visible;
    /// Null if the curves suit the bone as they are.
    const Refit* refit = nullptr;

    /// Replaces the parts of `transform` that have curves.
    void sample(Cursor& cursor, float seconds, Transform& transform) const {
        const auto reach = [&](const Curve& curve) {
            if (curve) curve.seek(cursor, seconds);
            return static_cast<bool>(curve);
        };
        if (reach(translation)) transform.position = translation.vector(cursor);
        if (reach(rotation)) transform.rotation = rotation.rotation(cursor);
        if (reach(scale)) transform.scale = scale.vector(cursor);
        if (!refit) return;
        if (translation) transform.position = refit->turn * transform.position * refit->stretch + refit->shift;
        if (rotation) transform.rotation = refit->turn * transform.rotation;
        if (rotation && refit->axes) transform.rotation *= *refit->axes;
        if (scale) transform.scale *= refit->scale;
    }
};

/// What one clip does to one of `ModelData::factors`.
struct FactorCurve {
    std::uint32_t factor = 0;
    Curve curve;
};

struct Clip {
    /// Of its first key and its last. A loop runs between them, and a single play starts at 0.
    Duration start{}, end{};
    /// In the order of the bones.
    std::vector<BoneCurves> bones;
    /// In the order of the factors.
    std::vector<FactorCurve> factors;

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
        /// Along each of its axes, how many of its units make a metre of the model at rest.
        Vec3 metre{1};
        bool visible = true;
    };
    /// The box around the vertices that one of the layout's matrices moves.
    struct Reach {
        Vec3 centre{0}, half_size{-1};
    };

    /// Any thread may make one.
    Rig(std::shared_ptr<const ModelData> data, std::string path, const Log& log);
    /// Before its first use. It logs what was wrong with the clips, which matters only once they are played.
    void put_in_use(std::uint64_t asset_version, bool placeholder);

    /// A copy of `own` that also has the clips of `lenders`, for the bones that have the same names.
    static std::shared_ptr<const Rig> with_clips(std::shared_ptr<const Rig> own,
                                                 std::span<const std::shared_ptr<const Rig>> lenders);

    /// Null, or `no_index`, if there is none. Any thread may ask.
    const Clip* find_clip(std::string_view name) const;
    std::uint32_t find_bone(std::string_view name) const;
    /// These log a name that is not found, once, and so are for one thread at a time.
    const Clip* require_clip(std::string_view name) const;
    std::uint32_t require_bone(std::string_view name) const;
    /// The same for a bone that has to end a limb.
    void require_limb(std::string_view name) const;
    /// Whether it has the two ancestors that bend to place it.
    bool ends_limb(std::uint32_t bone) const {
        return bones[bone].parent != no_index && bones[bones[bone].parent].parent != no_index;
    }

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
    /// Whether any clip shows or hides a node.
    bool switches_nodes = false;
    bool changes_materials = false;

private:
    struct ClipSource {
        std::shared_ptr<const Rig> rig;
        /// In `clips_`.
        std::size_t first_clip;
    };

    void borrow_clips(const std::shared_ptr<const Rig>& lender);
    void order_bones();
    Clip make_clip(const AnimationData& animation);
    void measure_matrices();
    void measure_morphs();

    const Log& log_;
    std::string path_;
    bool placeholder_ = false;
    std::vector<std::string> faults_;
    /// The model's own come first.
    std::vector<Clip> clips_;
    /// What it is a copy of, which the next entity with these files will ask for.
    std::shared_ptr<const Rig> original_;
    std::vector<ClipSource> clip_sources_;
    std::list<Refit> refits_;
    std::unordered_map<std::string_view, std::uint32_t> clip_numbers_, node_numbers_;
    mutable std::set<std::string, std::less<>> missing_clips_, missing_bones_;
};

}  // namespace tactus::animation
