#include <algorithm>
#include <cmath>
#include <numbers>

#include <tactus/animation/detail/mix.hpp>
#include <tactus/core/exact.hpp>

namespace tactus::animation {
namespace {

/// glTF's, in the model's space.
constexpr Vec3 up{0, 1, 0}, front{0, 0, 1};
/// Of a leg's length: the most that a planted foot rises or sinks. Further ground is a wall or a drop.
constexpr float highest_step = 0.6F;
/// A look lets go of a target over this many radians before it is right behind, where it would flip to the other side.
constexpr float blind_angle = 0.8F;

Vec3 unit_or(Vec3 vector, Vec3 fallback) {
    const float squared = glm::dot(vector, vector);
    return std::isnormal(squared) ? vector / std::sqrt(squared) : fallback;
}

/// The unit direction of the part of `vector` that is at right angles to `axis`, unless that is tiny.
Vec3 across(Vec3 axis, Vec3 vector, Vec3 fallback) {
    const Vec3 part = vector - axis * glm::dot(vector, axis);
    return glm::dot(part, part) > 1e-6F * glm::dot(vector, vector) ? unit_or(part, fallback) : fallback;
}

Vec3 any_across(Vec3 axis) { return across(axis, front, across(axis, up, {1, 0, 0})); }

/// The shortest turn between two directions. Opposite ones turn about `axis`, if it is at right angles to them.
Quat turn_between(Vec3 from, Vec3 to, Vec3 axis = Vec3{0}) {
    from = unit_or(from, Vec3{0});
    to = unit_or(to, Vec3{0});
    const float cosine = glm::dot(from, to);
    if (cosine < -0.99999F) return {0, across(from, axis, any_across(from))};
    return glm::normalize(Quat(1 + cosine, glm::cross(from, to)));
}

/// A goal in the model's space.
struct Aim {
    const BoneGoal* goal = nullptr;
    std::uint32_t bone = no_index;
    Vec3 target{0}, direction{0};
    float weight = 0;
};

class Solver {
public:
    Solver(Mix& mix, const Rig& rig) : mix_(mix), rig_(rig) {}

    void plant(std::span<Aim> feet) {
        std::uint32_t hips = parent(parent(parent(feet.front().bone)));
        float drop = 0;
        for (Aim& foot : feet) {
            const std::uint32_t knee = parent(foot.bone), thigh = parent(knee);
            const Vec3 ankle = place(foot.bone), joint = place(knee);
            const float most = highest_step * (glm::distance(ankle, joint) + glm::distance(joint, place(thigh)));
            const float lift = std::clamp(foot.target.y, -most, most) * foot.weight;
            foot.target = ankle + up * lift;
            drop = std::min(drop, lift);
            while (hips != no_index && (thigh <= hips || thigh >= rig_.bones[hips].end)) hips = parent(hips);
        }
        if (hips != no_index && drop < 0) {
            Transform lowered = mix_.local(hips);
            lowered.position += to_parent(hips).direction(up * drop);
            // A clip may have scaled its parent to nothing.
            if (std::isfinite(glm::length(lowered.position))) mix_.replace(hips, lowered);
        }
        for (const Aim& foot : feet) {
            const Affine before = mix_.in_model(foot.bone);
            bend(foot.bone, foot.target);
            const Quat tilt = turn_between(up, glm::mix(up, unit_or(foot.direction, up), foot.weight));
            turn(foot.bone, mix_.in_model(foot.bone).axis(0), tilt * before.axis(0));
            turn(foot.bone, mix_.in_model(foot.bone).axis(1), tilt * before.axis(1), tilt * before.axis(0));
        }
    }

    void reach(const Aim& aim) {
        bend(aim.bone, glm::mix(place(aim.bone), aim.target, aim.weight));
        if (aim.direction == Vec3{0}) return;
        const std::uint32_t middle = parent(aim.bone), top = parent(middle);
        const Vec3 start = place(top), axis = unit_or(place(aim.bone) - start, up);
        const Vec3 side = across(axis, place(middle) - start, Vec3{0});
        turn(top, side, glm::mix(side, across(axis, aim.direction, side), aim.weight), axis);
    }

    void look(const Aim& aim) {
        const Affine bone = mix_.in_model(aim.bone);
        const Vec3 own = rig_.bones[aim.bone].rest_in_model.inverse().direction(unit_or(aim.direction, front));
        const Vec3 facing = unit_or(bone.direction(own), front), wanted = unit_or(aim.target - bone.position(), facing);
        constexpr float pi = std::numbers::pi_v<float>;
        const float away = exact::atan2(glm::length(glm::cross(facing, wanted)), glm::dot(facing, wanted));
        const float most = aim.goal->most_angle;
        float angle = std::min(away, most) * aim.weight;
        if (most < pi) angle *= std::clamp((pi - away) / std::min(pi - most, blind_angle), 0.0F, 1.0F);
        const Vec3 side = across(facing, wanted, unit_or(glm::cross(up, facing), front));
        turn(aim.bone, facing, facing * exact::cos(angle) + side * exact::sin(angle), up);
    }

private:
    std::uint32_t parent(std::uint32_t bone) const { return rig_.bones[bone].parent; }
    Vec3 place(std::uint32_t bone) { return mix_.in_model(bone).position(); }
    Affine to_parent(std::uint32_t bone) {
        return parent(bone) == no_index ? Affine{} : mix_.in_model(parent(bone)).inverse();
    }

    /// Turns the bone so that one direction of the model's space becomes another. Working in its parent's space makes
    /// that right under mirrored and scaled ancestors too.
    void turn(std::uint32_t bone, Vec3 from, Vec3 to, Vec3 axis = Vec3{0}) {
        const Affine space = to_parent(bone);
        Transform turned = mix_.local(bone);
        const Quat change = turn_between(space.direction(from), space.direction(to), space.direction(axis));
        turned.rotation = glm::normalize(change * turned.rotation);
        mix_.replace(bone, turned);
    }

    /// Brings `tip` as near to the target as its two ancestors can, with the joint bent the way that it was.
    void bend(std::uint32_t tip, Vec3 target) {
        const std::uint32_t middle = parent(tip), top = parent(middle);
        const Vec3 start = place(top), upper = place(middle) - start, whole = place(tip) - start;
        const float first = glm::length(upper), second = glm::distance(upper, whole);
        if (!(first > 0 && second > 0)) return;
        const float span =
            std::min(std::max({glm::distance(start, target), std::abs(first - second), 1e-3F * first}), first + second);

        // The joint opens in its own plane, by the law of cosines, and then the whole limb swings.
        const Vec3 axis = unit_or(whole, -up), side = across(axis, upper, any_across(axis));
        const float along = (span * span + first * first - second * second) / (2 * span);
        turn(top, upper, axis * along + side * std::sqrt(std::max(first * first - along * along, 0.0F)));
        const Vec3 joint = place(middle);
        turn(middle, place(tip) - joint, start + axis * span - joint);
        turn(top, axis, target - start, glm::cross(axis, side));
    }

    Mix& mix_;
    const Rig& rig_;
};

}  // namespace

void meet_goals(Mix& mix, const Rig& rig, std::span<const BoneGoal> goals, float fraction, const Affine& placement) {
    const Affine to_model = placement.inverse();
    std::array<Aim, most_goals> feet, others;
    std::size_t foot_count = 0, other_count = 0;
    for (const BoneGoal& goal : goals.first(std::min(goals.size(), most_goals))) {
        const BoneGoal::State state = goal.at(fraction);
        Aim aim{&goal, rig.find_bone(goal.bone), to_model.point(state.target), state.direction, state.weight};
        if (aim.bone == no_index || !(aim.weight > 0) || !std::isfinite(glm::length(aim.target))) continue;
        if (goal.kind != BoneGoal::Kind::look && !rig.ends_limb(aim.bone)) continue;
        if (goal.kind == BoneGoal::Kind::plant) {
            aim.direction = to_model.direction(aim.direction);
            feet[foot_count++] = aim;
        } else {
            others[other_count++] = aim;
        }
    }
    Solver solver(mix, rig);
    if (foot_count > 0) solver.plant(std::span(feet).first(foot_count));
    for (const Aim& aim : std::span(others).first(other_count)) {
        if (aim.goal->kind == BoneGoal::Kind::look) {
            solver.look(aim);
        } else {
            solver.reach(aim);
        }
    }
}

}  // namespace tactus::animation
