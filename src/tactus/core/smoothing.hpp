#pragma once

#include <cmath>

#include <tactus/core/exact.hpp>

/// Ways to move a number, a vector or a rotation towards a goal that may itself move.
namespace tactus {

/// Moves straight at `goal` by at most `step`, and lands on it exactly.
template <class T>
T approach(T value, T goal, float step) {
    const float distance = glm::length(goal - value);
    return distance <= step ? goal : value + (goal - value) * (step / distance);
}

/// Closes half of the gap in every `half_life` seconds, whatever the frame rate. A half-life of 0 closes all of it.
template <class T>
T damp(T value, T goal, float half_life, float seconds) {
    return half_life > 0 ? glm::mix(goal, value, exact::exp2(-seconds / half_life)) : goal;
}

/// The short way round.
inline Quat damp(Quat value, Quat goal, float half_life, float seconds) {
    return half_life > 0 ? glm::normalize(exact::slerp(goal, value, exact::exp2(-seconds / half_life))) : goal;
}

}  // namespace tactus
