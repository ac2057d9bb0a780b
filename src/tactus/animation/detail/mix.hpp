#pragma once

#include <array>
#include <optional>

#include <tactus/animation/animator.hpp>
#include <tactus/animation/detail/rig.hpp>

namespace tactus::animation {

/// The clips that an Animator has in play at one instant, with their times and shares. Bones are worked out one at a
/// time, so one bone costs only its ancestors, and nothing needs the heap.
class Mix {
public:
    /// `fraction` goes from the step before the latest, at 0, to the latest. `placement` is from the model to
    /// the world, and matters only to an Animator that `has_goals`.
    Mix(const Animator& animator, const Rig& rig, float fraction, const Affine& placement);
    static bool has_goals(const Animator& animator) { return !animator.goals_.empty(); }

    /// From the bone to its parent, and from the bone to the model.
    Transform local(std::uint32_t bone);
    Affine in_model(std::uint32_t bone);
    /// As `in_model`, less the scale that the bone has at rest: what hangs from it is in metres.
    Affine socket(std::uint32_t bone);
    /// Gives the bone this `local` from now on.
    void replace(std::uint32_t bone, const Transform& transform);
    /// Fills `rows` as the rig's layout says, and returns the sphere around the model. `bones` is room to work in.
    Vec4 pose(std::span<Vec4> rows, std::vector<Affine>& bones);
    /// Equal for equal poses.
    std::uint64_t digest() const { return digest_; }

private:
    struct Playing {
        const Clip* clip;
        float seconds, share;
        Cursor cursor;
        std::uint32_t hint;
    };
    struct Group {
        std::uint32_t first, count, mask_size;
        std::array<std::uint32_t, most_mask_bones> mask;
    };

    /// A goal turns up to three bones, and planted feet also lower the hips.
    struct Replacements {
        std::size_t count = 0;
        std::array<std::uint32_t, most_offsets + 3 * most_goals + 1> bones{};
        std::array<Transform, most_offsets + 3 * most_goals + 1> transforms;

        /// `count` if the bone is not among them.
        std::size_t place_of(std::uint32_t bone) const;
    };

    void add(const Layer& layer, float fraction);
    void add(const BoneOffset& offset, float fraction);
    /// None if the group's mask leaves the bone out.
    std::span<Playing> playing_on(const Group& group, std::uint32_t bone);
    bool sample(Playing& playing, std::uint32_t bone, Transform& transform) const;
    /// Mixes the clips' curves over `numbers`, in the groups that hold the bone. `curve_of` may give null.
    void mix_curves(std::uint32_t bone, const auto& curve_of, std::span<float> numbers);
    void mix_numbers(std::uint32_t bone, Curve BoneCurves::* kind, std::span<float> numbers);
    void mix_factors(std::span<Vec4> rows);
    bool shows(std::uint32_t bone);
    void note(std::uint64_t word);

    const Rig& rig_;
    std::uint32_t root_ = no_index, playing_count_ = 0, group_count_ = 0;
    bool root_turns_;
    std::uint64_t digest_;
    // Only the first few are ever written or read.
    std::array<Playing, most_layers * most_tracks * 2> playing_;
    std::array<Group, most_layers> groups_;
    std::optional<Replacements> replacements_;
};

/// Turns the mix's bones to meet the goals: first the planted feet, and then the others in their order.
/// `placement` is from the model to the world.
void meet_goals(Mix& mix, const Rig& rig, std::span<const BoneGoal> goals, float fraction, const Affine& placement);

}  // namespace tactus::animation
