#include <algorithm>
#include <cmath>

#include <tactus/audio/detail/acoustics.hpp>

namespace tactus::audio {

void Motion::follow(Vec3 position, float seconds) {
    if (placed_ && seconds > 0) velocities_ = {velocities_[1], velocities_[2], (position - position_) / seconds};
    position_ = position;
    placed_ = true;
}

Vec3 Motion::velocity() const {
    const auto& [a, b, c] = velocities_;
    return glm::clamp(c, glm::min(a, b), glm::max(a, b));
}

void ListenerPose::follow(const Affine& pose, float seconds) {
    motion.follow(pose.position(), seconds);
    const auto turn = [&](Vec3& axis, int index) {
        if (const float length = glm::length(pose.axis(index)); length > 0) axis = pose.axis(index) / length;
    };
    turn(right, 0);
    turn(up, 1);
    turn(back, 2);
}

Vec3 ListenerPose::relative(Vec3 point) const {
    const Vec3 offset = point - motion.position();
    return {glm::dot(offset, right), glm::dot(offset, up), glm::dot(offset, back)};
}

float fall_off(float distance, float radius, float range) {
    if (!(distance < range)) return 0;
    // The inverse law never reaches zero, so the last quarter of the range tapers it off.
    return (distance > radius ? radius / distance : 1) * std::min(1.0F, 4 * (1 - distance / range));
}

float doppler_shift(const Motion& source, const Motion& listener, float scale, float speed_of_sound) {
    const Vec3 offset = source.position() - listener.position();
    const float distance = glm::length(offset);
    if (!(distance > 0 && speed_of_sound > 0)) return 1;
    const auto wave_speed_past = [&](const Motion& motion) {
        return std::max(speed_of_sound + scale * glm::dot(motion.velocity(), offset) / distance, speed_of_sound / 4);
    };
    const float shift = wave_speed_past(listener) / wave_speed_past(source);
    return std::isfinite(shift) ? std::clamp(shift, 0.5F, 2.0F) : 1;
}

}  // namespace tactus::audio
