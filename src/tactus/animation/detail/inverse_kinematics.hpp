#pragma once

#include <span>

#include <tactus/animation/detail/mix.hpp>

namespace tactus::animation {

/// Turns the mix's bones to meet the goals: first the planted feet, and then the others in their order.
/// `placement` is from the model to the world.
void meet_goals(Mix& mix, const Rig& rig, std::span<const BoneGoal> goals, float fraction, const Affine& placement);

}  // namespace tactus::animation
