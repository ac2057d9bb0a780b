#pragma once

#include <array>
#include <span>

#include <tactus/core/math.hpp>
#include <tactus/scene/camera.hpp>

namespace tactus {

/// The volume that a camera, or a light that casts shadows, sees.
struct Viewpoint {
    Vec3 eye{0};
    /// Of unit length, and at right angles.
    Vec3 right{1, 0, 0}, up{0, 1, 0}, forward{0, 0, -1};
    bool perspective = true;
    /// Half the width and height of the view, at a depth of 1.
    Vec2 half_size{1};
    /// In perspective the far plane may be infinite.
    float near_plane = 0.1F, far_plane = 1000;
    /// Where the middle of the picture lies, right and up, in `half_size`s.
    Vec2 shift{0};

    /// Settings that make no picture, such as a near plane of 0, are moved to the nearest that do.
    static Viewpoint of(const Camera& camera, const Affine& pose, float aspect);
    /// Turns it to look along `direction`, with its top towards `upward` unless that is the same line.
    void face(Vec3 direction, Vec3 upward = {0, 1, 0});

    /// Right, up and depth.
    Vec3 to_view(Vec3 point) const;
    /// The point at a depth that shows at `across`, which runs from -1 to 1, right and up, over the picture.
    Vec3 point_at(Vec2 across, float depth) const;
    /// Depth is reversed: 1 at the near plane and 0 at the far one.
    Mat4 clip_from_world() const;
    /// `dot(plane, {point, 1})` is the distance inside each.
    std::array<Vec4, 6> planes() const;
    /// On a picture `height` pixels high, at a depth of 1.
    float pixels_per_metre(std::uint32_t height) const { return 0.5F * static_cast<float>(height) / half_size.y; }
};

/// Whether a sphere, given as centre and radius, is not wholly outside any of `planes`.
inline bool reaches_inside(std::span<const Vec4> planes, Vec4 sphere) {
    for (const Vec4& plane : planes) {
        if (!(glm::dot(plane, Vec4(Vec3(sphere), 1)) > -sphere.w)) return false;
    }
    return true;
}

}  // namespace tactus
