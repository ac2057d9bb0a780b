#pragma once

#include <optional>

#include <tactus/render/viewpoint.hpp>
#include <tactus/ui/geometry.hpp>

namespace tactus::editor {

using ui::Rect;

struct Ray {
    Vec3 origin, direction;

    /// Where it meets the plane, if that is ahead and not at a grazing angle.
    std::optional<Vec3> hit(Vec3 point, Vec3 normal) const;
};

/// Goes between the world and the window's pixels.
struct Projector {
    Viewpoint view;
    Rect area;

    Ray ray(Vec2 pixel) const;
    /// Nothing for a point behind the near plane.
    std::optional<Vec2> pixel(Vec3 point) const;
    float metres_per_pixel(Vec3 point) const;
    Vec3 towards_eye(Vec3 point) const { return view.perspective ? glm::normalize(view.eye - point) : -view.forward; }
};

/// The editor's eye, which looks at a target from a distance.
struct ViewCamera {
    static constexpr float field_of_view = 0.85F;

    Vec3 target{0};
    /// With both at 0 it looks along -Z. Yaw moves it to the right, and pitch up.
    float yaw = 0.6F, pitch = 0.45F, distance = 14;

    /// Turns about the target, by radians to the right and down.
    void orbit(Vec2 turn);
    /// The same about the eye.
    void look(Vec2 turn);
    /// Drags the world, by shares of the picture's height.
    void pan(Vec2 drag);
    void zoom(float notches);
    /// Right, up and ahead, in metres. Up is the world's.
    void fly(Vec3 move);
    /// Moves to where `bounds` fill the picture.
    void frame(const Bounds& bounds);

    /// Goes with the world, which has moved. It stays upright.
    void follow(const Affine& change);

    Quat rotation() const;
    Vec3 eye() const { return target + rotation() * Vec3{0, 0, distance}; }
    PosedCamera posed(float aspect) const;
};

}  // namespace tactus::editor
