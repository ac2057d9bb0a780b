#include <algorithm>
#include <cmath>
#include <numbers>

#include <tactus/animation/detail/retarget.hpp>

namespace tactus::animation {
namespace {

/// Two exports of one skeleton differ by less than this share.
constexpr float rounding = 1e-4F;

/// Exporters put the name of the armature or a namespace first, as in "mixamorig:Hips".
std::string_view bare(std::string_view name) { return name.substr(name.find_last_of(":|") + 1); }

Transform parent_at_rest(const Rig& rig, std::uint32_t bone) {
    const std::uint32_t parent = rig.bones[bone].parent;
    return parent == no_index ? Transform{} : Transform::from_affine(rig.bones[parent].rest_in_model);
}

float length_at_rest(const Rig& rig, std::uint32_t bone) {
    const Rig::Bone& own = rig.bones[bone];
    return glm::length(own.parent == no_index ? own.rest.position
                                              : rig.bones[own.parent].rest_in_model.direction(own.rest.position));
}

float ratio(float of, float to) {
    const float quotient = to == 0 ? 1 : of / to;
    return std::isnormal(quotient) && std::abs(quotient - 1) > rounding ? quotient : 1;
}

}  // namespace

Retarget::Retarget(const Rig& source, const Rig& target, std::list<Refit>& refits)
    : source_(source),
      target_(target),
      matches_(source.bones.size(), no_index),
      refits_(source.bones.size()),
      joints_(target.bones.size()) {
    for (const SkinData& skin : target.model->skins) {
        for (const std::uint32_t node : skin.joints) joints_[target.bone_of_node[node]] = true;
    }
    match_names();
    compare_skeletons();
    for (std::uint32_t bone = 0; bone < matches_.size(); ++bone) {
        for (std::size_t topmost = 0; matches_[bone] != no_index && topmost < 2; ++topmost) {
            const Refit fitted = refit(bone, topmost == 1);
            if (fitted != Refit{}) refits_[bone][topmost] = &refits.emplace_back(fitted);
        }
    }
}

void Retarget::match_names() {
    std::vector<bool> taken(target_.bones.size());
    for (const bool exactly : {true, false}) {
        const auto name_of = [&](const NodeData& node) {
            return exactly ? std::string_view(node.name) : bare(node.name);
        };
        std::unordered_map<std::string_view, std::uint32_t> by_name;
        for (std::size_t node = 0; node < target_.bones.size(); ++node) {
            by_name.try_emplace(name_of(target_.model->nodes[node]), target_.bone_of_node[node]);
        }
        by_name.erase("");
        for (std::size_t node = 0; node < source_.bones.size(); ++node) {
            std::uint32_t& match = matches_[source_.bone_of_node[node]];
            const auto found = by_name.find(name_of(source_.model->nodes[node]));
            if (match != no_index || found == by_name.end() || taken[found->second]) continue;
            match = found->second;
            taken[match] = true;
        }
    }
}

void Retarget::compare_skeletons() {
    float source_length = 0, target_length = 0;
    // A joint's offset is in its parent's axes, whatever the pose. This sums its cosine with its match's, less that of
    // 45°, weighted by length.
    float alignment = 0;
    for (std::uint32_t bone = 0; bone < matches_.size(); ++bone) {
        if (matches_[bone] == no_index || !joints_[matches_[bone]]) continue;
        source_length += length_at_rest(source_, bone);
        target_length += length_at_rest(target_, matches_[bone]);
        const Rig::Bone &from = source_.bones[bone], &to = target_.bones[matches_[bone]];
        if (from.parent == no_index || to.parent == no_index) continue;
        if (matches_[from.parent] != to.parent || !joints_[to.parent]) continue;
        const Vec3 one = from.rest.position, other = to.rest.position;
        alignment += glm::dot(one, other) - glm::length(one) * glm::length(other) / std::numbers::sqrt2_v<float>;
    }
    size_ = ratio(target_length, source_length);
    axes_differ_ = alignment < 0;
}

Refit Retarget::refit(std::uint32_t bone, bool topmost) const {
    const std::uint32_t match = matches_[bone];
    const Transform &from = source_.bones[bone].rest, &to = target_.bones[match].rest;
    const Transform from_parent = parent_at_rest(source_, bone), to_parent = parent_at_rest(target_, match);
    Refit refit;
    const Quat turn = glm::conjugate(to_parent.rotation) * from_parent.rotation;
    if ((topmost || axes_differ_) && glm::length(Vec3{turn.x, turn.y, turn.z}) > rounding) refit.turn = turn;
    if (axes_differ_) refit.axes = glm::conjugate(turn * from.rotation) * to.rotation;
    refit.stretch = ratio(size_ * glm::length(from_parent.scale), glm::length(to_parent.scale));
    const Vec3 shift = to.position - refit.turn * from.position * refit.stretch;
    if (glm::length(shift) > rounding * glm::length(to.position)) refit.shift = shift;
    for (int axis = 0; axis < 3; ++axis) refit.scale[axis] = ratio(to.scale[axis], from.scale[axis]);
    return refit;
}

Clip Retarget::carry(const Clip& clip) const {
    Clip carried{clip.start, clip.end};
    carried.bones.reserve(clip.bones.size());
    std::uint32_t turned_until = 0;
    for (BoneCurves curves : clip.bones) {
        const std::uint32_t match = matches_[curves.bone];
        if (match == no_index) continue;
        // The nodes above a skeleton hold each file's own idea of which way is up.
        const std::uint32_t parent = target_.bones[match].parent;
        const bool topmost = curves.bone >= turned_until && (parent == no_index || !joints_[parent]);
        if (curves.rotation) turned_until = std::max(turned_until, source_.bones[curves.bone].end);
        curves.refit = refits_[curves.bone][topmost ? 1 : 0];
        curves.bone = match;
        carried.bones.push_back(curves);
    }
    std::ranges::sort(carried.bones, {}, &BoneCurves::bone);
    return carried;
}

}  // namespace tactus::animation
