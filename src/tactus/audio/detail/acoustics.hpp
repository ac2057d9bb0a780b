#pragma once

#include <array>

#include <tactus/core/math.hpp>

namespace tactus::audio {

/// Where something is, and how fast it has been moving.
class Motion {
public:
    void follow(Vec3 position, float seconds);
    Vec3 position() const { return position_; }
    /// The median of the last three frames, so that a teleport or a camera cut is not heard as speed.
    Vec3 velocity() const;

private:
    Vec3 position_{0};
    std::array<Vec3, 3> velocities_{};
    bool placed_ = false;
};

struct ListenerPose {
    Motion motion;
    Vec3 right{1, 0, 0}, up{0, 1, 0}, back{0, 0, 1};

    void follow(const Affine& pose, float seconds);
    /// A point of the world, in the listener's space.
    Vec3 relative(Vec3 point) const;
};

/// The share of a sound's volume that reaches this far.
float fall_off(float distance, float radius, float range);
/// The factor on a sound's pitch, from 0.5 to 2.
float doppler_shift(const Motion& source, const Motion& listener, float scale, float speed_of_sound);

}  // namespace tactus::audio
