#include <algorithm>

#include <tactus/animation/detail/bone_controls.hpp>
#include <tactus/core/exact.hpp>

namespace tactus::animation {
namespace {

/// The time constant with which a planted foot follows the ground, which jumps at the edge of a stair.
constexpr float ground_lag_seconds = 0.04F;

Transform between(const Transform& from, const Transform& to, float share) {
    if (share >= 1 || from == to) return to;
    return {glm::mix(from.position, to.position, share),
            glm::normalize(exact::slerp(from.rotation, to.rotation, share)), glm::mix(from.scale, to.scale, share)};
}

BoneGoal::State between(const BoneGoal::State& from, const BoneGoal::State& to, float share) {
    if (share >= 1) return to;
    return {from.target + (to.target - from.target) * share, from.direction + (to.direction - from.direction) * share,
            from.weight + (to.weight - from.weight) * share};
}

}  // namespace

void BoneOffset::step(Duration length) {
    previous = at(1);
    const double share = time_left > length ? to_seconds(length) / to_seconds(time_left) : 1;
    current = between(previous, offset, static_cast<float>(share));
    time_left = std::max(time_left - length, Duration{});
    started = true;
}

Transform BoneOffset::at(float fraction) const {
    if (started) return between(previous, current, fraction);
    return time_left > Duration{} ? Transform{} : offset;
}

void BoneGoal::step(Duration length) {
    const auto seconds = static_cast<float>(to_seconds(length));
    previous = at(1);
    current =
        between(previous, {target, direction}, kind == Kind::plant ? seconds / (seconds + ground_lag_seconds) : 1);
    const float most_change = fade_seconds > 0 ? seconds / fade_seconds : 1;
    current.weight = std::clamp(released ? 0 : weight, previous.weight - most_change, previous.weight + most_change);
    started = true;
}

BoneGoal::State BoneGoal::at(float fraction) const {
    if (started) return between(previous, current, fraction);
    return {target, direction, fade_seconds > 0 || released ? 0 : weight};
}

}  // namespace tactus::animation
