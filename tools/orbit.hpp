#pragma once

#include <tactus/input/input.hpp>
#include <tactus/scene/camera.hpp>

namespace tactus::tools {

/// A viewpoint that circles a target.
struct Orbit {
    Vec3 target{0};
    /// With both at 0 it looks along -Z, at a glTF model's front. Yaw moves it to the right, and pitch up.
    float yaw = 0, pitch = 0, distance = 1;

    /// Moves to where `bounds` just fit in the picture, keeping the angles.
    void frame(const Bounds& bounds, float field_of_view, float aspect);
    /// The left button turns it, the others slide it, and the wheel zooms.
    void steer(const Input& input, float field_of_view, float picture_height);
    Transform transform() const;
};

}  // namespace tactus::tools
