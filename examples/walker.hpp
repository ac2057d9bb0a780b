// A character made by code: a skinned mannequin 1.8 metres tall that faces -Z. Its clips are Idle, Walk and Run, on
// the spot; Stride, a walk that travels; and Wave, for the bones from RightArm down.
#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include <tactus/assets/model_data.hpp>
#include <tactus/core/exact.hpp>

namespace walker {

using namespace tactus;

/// The metres a second at which the feet keep their place on the ground.
inline constexpr float walk_speed = 1.4F, run_speed = 4;

namespace detail {

inline constexpr float half_turn = std::numbers::pi_v<float>, leg_bone = 0.42F, ankle_height = 0.08F;
inline constexpr Vec3 x_axis{1, 0, 0}, y_axis{0, 1, 0}, z_axis{0, 0, 1};

/// The left side's six bones come first, and the right's follow.
enum Bone : std::uint32_t { hips, spine, head, arm, forearm, hand, thigh, shin, foot, side_bones = 6, bones = 15 };

struct Limb {
    std::uint32_t bone;
    /// From the bone's joint.
    Vec3 from, to;
    float first_radius, last_radius, shade;
    /// Over this length from its start, it passes from its parent's joint to its own.
    float bending = 0, flatness = 1;
};

inline void add_limb(ModelData& model, const Limb& limb) {
    constexpr std::uint32_t sides = 14, cap_rings = 4, middle_rings = 4, rings = 2 * cap_rings + middle_rings;
    PrimitiveData& mesh = model.primitives[0];
    const Vec3 joint = -model.skins[0].inverse_binds[limb.bone].position(), along = glm::normalize(limb.to - limb.from);
    const Vec3 across = std::abs(along.x) > 0.9F ? y_axis : x_axis, through = glm::cross(along, across);
    const std::uint32_t parent = limb.bending > 0 ? model.nodes[limb.bone].parent : limb.bone;
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        const float place = static_cast<float>(ring) - cap_rings;
        const float share = glm::clamp(place / middle_rings, 0.0F, 1.0F);
        const float latitude = (place - share * middle_rings) / cap_rings * half_turn / 2;
        for (std::uint32_t side = 0; side < sides; ++side) {
            const float angle = 2 * half_turn * static_cast<float>(side) / sides;
            const Vec3 out = (across * exact::cos(angle) + through * exact::sin(angle)) * exact::cos(latitude) +
                             along * exact::sin(latitude);
            const Vec3 squash{1, 1, limb.flatness};
            const Vec3 offset = glm::mix(limb.from, limb.to, share) +
                                out * squash * glm::mix(limb.first_radius, limb.last_radius, share);
            mesh.vertices.push_back({.position = joint + offset,
                                     .normal = glm::normalize(out / squash),
                                     .colour = Vec4{Vec3{limb.shade}, 1} * 65535.0F});
            const float depth = glm::dot(offset - limb.from, along);
            const float own = limb.bending > 0 ? glm::smoothstep(-limb.bending, limb.bending, depth) : 1;
            mesh.joint_weights.push_back({{limb.bone, parent, 0, 0}, {own, 1 - own, 0, 0}});
            if (ring == rings) continue;
            const std::uint32_t a = first + ring * sides + side, b = first + ring * sides + (side + 1) % sides;
            if (ring > 0) mesh.indices.insert(mesh.indices.end(), {a, b, b + sides});
            if (ring + 1 < rings) mesh.indices.insert(mesh.indices.end(), {a, b + sides, a + sides});
        }
    }
}

inline void add_body(ModelData& model) {
    const auto add_bone = [&](const std::string& name, std::uint32_t parent, Vec3 offset) {
        SkinData& skin = model.skins[0];
        const Vec3 place = parent == no_index ? offset : offset - skin.inverse_binds[parent].position();
        skin.joints.push_back(static_cast<std::uint32_t>(model.nodes.size()));
        skin.inverse_binds.push_back(Affine::from_parts(-place, {1, 0, 0, 0}, Vec3{1}));
        model.nodes.push_back({name, parent, offset});
    };
    constexpr float light = 0.85F, dark = 0.06F;
    add_bone("Hips", no_index, {0, 2 * leg_bone + ankle_height, 0});
    add_bone("Spine", hips, {0, 0.12F, 0});
    add_bone("Head", spine, {0, 0.46F, 0});
    add_limb(model, {spine, {0, -0.06F, 0}, {0, 0.27F, 0}, 0.16F, 0.2F, light, 0.2F, 0.7F});
    add_limb(model, {head, {0, 0.13F, 0}, {0, 0.17F, 0}, 0.125F, 0.135F, light});
    add_limb(model, {head, {-0.04F, 0.17F, -0.085F}, {0.04F, 0.17F, -0.085F}, 0.058F, 0.058F, 0.01F});
    for (const std::uint32_t right : {0, 1}) {
        const std::string side = right == 1 ? "Right" : "Left";
        const std::uint32_t own = right * side_bones;
        const float out = right == 1 ? 1 : -1;
        add_bone(side + "Arm", spine, {0.225F * out, 0.34F, 0});
        add_bone(side + "Forearm", own + arm, {0, -0.28F, 0});
        add_bone(side + "Hand", own + forearm, {0, -0.25F, 0});
        add_bone(side + "Thigh", hips, {0.095F * out, 0, 0});
        add_bone(side + "Shin", own + thigh, {0, -leg_bone, 0});
        add_bone(side + "Foot", own + shin, {0, -leg_bone, 0});
        add_limb(model, {own + arm, Vec3{0}, {0, -0.28F, 0}, 0.068F, 0.05F, light});
        add_limb(model, {own + forearm, Vec3{0}, {0, -0.23F, 0}, 0.052F, 0.042F, light, 0.06F});
        add_limb(model, {own + hand, {0, -0.03F, 0}, {0, -0.07F, 0}, 0.052F, 0.048F, dark});
        add_limb(model, {own + thigh, Vec3{0}, {0, -leg_bone, 0}, 0.095F, 0.068F, 0.25F, 0.08F});
        add_limb(model, {own + shin, Vec3{0}, {0, 0.02F - leg_bone, 0}, 0.07F, 0.05F, 0.25F, 0.07F});
        add_limb(model, {own + foot, {0, -0.018F, 0.02F}, {0, -0.026F, -0.12F}, 0.062F, 0.054F, dark});
    }
}

struct Stance {
    Vec3 hips_place{0, 2 * leg_bone + ankle_height, 0};
    std::array<Quat, bones> turns;
};

/// Angles in radians.
struct Gait {
    float seconds, swing, knee, elbow, lean, flight, speed = 0;
};

inline Stance stance_of(const Gait& gait, float cycle) {
    Stance stance;
    const float phase = 2 * half_turn * cycle, twist = 0.25F * gait.swing * exact::sin(phase);
    float height = 0;
    for (const std::uint32_t right : {0, 1}) {
        const float own_phase = phase + half_turn * static_cast<float>(right), out = right == 1 ? 1 : -1;
        const float lifted = std::max(0.0F, exact::cos(own_phase + 0.45F));
        const float hip = gait.swing * exact::sin(own_phase) + 0.16F * gait.knee;
        const float knee = -gait.knee * (0.18F + 0.82F * lifted * lifted);
        height = std::max(height, leg_bone * (exact::cos(hip) + exact::cos(hip + knee)));
        Quat* turns = &stance.turns[std::size_t{right} * side_bones];
        turns[thigh] = exact::angle_axis(hip, x_axis);
        turns[shin] = exact::angle_axis(knee, x_axis);
        turns[foot] = exact::angle_axis(-0.6F * (hip + knee), x_axis);
        turns[arm] =
            exact::angle_axis(-gait.swing * exact::sin(own_phase), x_axis) * exact::angle_axis(0.1F * out, z_axis);
        turns[forearm] = exact::angle_axis(gait.elbow * (1 - 0.2F * exact::sin(own_phase)), x_axis);
        turns[hand] = {1, 0, 0, 0};
    }
    stance.turns[hips] = exact::angle_axis(-twist, y_axis);
    stance.turns[spine] =
        exact::angle_axis(2 * twist, y_axis) * exact::angle_axis(0.015F * exact::sin(phase) - gait.lean, x_axis);
    stance.turns[head] = exact::angle_axis(-twist, y_axis) * exact::angle_axis(0.6F * gait.lean, x_axis);
    stance.hips_place = {0, height + ankle_height + gait.flight * exact::sin(phase) * exact::sin(phase),
                         -gait.speed * gait.seconds * cycle};
    return stance;
}

inline Stance waving(float cycle) {
    Stance stance = stance_of({}, 0);
    stance.turns[side_bones + arm] = exact::angle_axis(2.1F, z_axis);
    stance.turns[side_bones + forearm] = exact::angle_axis(0.8F + 0.5F * exact::sin(4 * half_turn * cycle), z_axis);
    return stance;
}

template <class StanceAt>
void add_clip(ModelData& model, const char* name, float seconds, StanceAt stance_at) {
    constexpr int steps = 24;
    AnimationData clip{name, std::vector<AnimationCurve>(bones + 1), {}, seconds};
    for (std::uint32_t bone = 0; bone < bones; ++bone) {
        clip.channels.push_back({bone, AnimationChannel::Property::rotation, bone});
    }
    clip.channels.push_back({hips, AnimationChannel::Property::translation, bones});
    for (int step = 0; step <= steps; ++step) {
        const float cycle = static_cast<float>(step) / steps;
        const auto [place, turns] = stance_at(cycle);
        for (AnimationCurve& curve : clip.curves) curve.times.push_back(cycle * seconds);
        for (std::uint32_t bone = 0; bone < bones; ++bone) {
            std::vector<float>& values = clip.curves[bone].values;
            values.insert(values.end(), {turns[bone].x, turns[bone].y, turns[bone].z, turns[bone].w});
        }
        clip.curves[bones].values.insert(clip.curves[bones].values.end(), {place.x, place.y, place.z});
    }
    model.animations.push_back(std::move(clip));
}

}  // namespace detail

/// For `Assets::add`. It is grey, for a Material to colour.
inline ModelData make() {
    ModelData model;
    model.materials.push_back({.metallic = 0, .roughness = 0.45F});
    model.primitives.push_back({.material = 0});
    model.meshes.push_back({.primitives = {0}});
    model.skins.emplace_back();
    detail::add_body(model);
    model.nodes.push_back({.name = "Body", .mesh = 0, .skin = 0});

    const auto add_gait = [&](const char* name, const detail::Gait& gait) {
        detail::add_clip(model, name, gait.seconds, [&](float cycle) { return detail::stance_of(gait, cycle); });
    };
    add_gait("Idle", {2.4F, 0.01F, 0.08F, 0.2F, 0, 0});
    add_gait("Walk", {1, 0.42F, 0.95F, 0.35F, 0.05F, 0.02F});
    add_gait("Run", {0.62F, 0.72F, 1.9F, 1.4F, 0.22F, 0.16F});
    add_gait("Stride", {1, 0.42F, 0.95F, 0.35F, 0.05F, 0.02F, walk_speed});
    detail::add_clip(model, "Wave", 1.2F, detail::waving);
    return model;
}

}  // namespace walker
