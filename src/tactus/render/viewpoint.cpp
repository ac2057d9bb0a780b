#include <cmath>

#include <glm/matrix.hpp>

#include <tactus/render/viewpoint.hpp>

namespace tactus {

Viewpoint Viewpoint::of(const Camera& camera, const Affine& pose, float aspect) {
    // fmax and fmin also replace NaN.
    Viewpoint view{.eye = pose.position(), .perspective = camera.projection == Camera::Projection::perspective};
    view.face(-pose.axis(2), pose.axis(1));
    const float half_height = view.perspective ? std::tan(std::fmin(std::fmax(camera.field_of_view, 1e-4F), 3.1F) / 2)
                                               : std::fmax(camera.height / 2, 1e-6F);
    view.half_size = {half_height * aspect, half_height};
    if (std::isfinite(camera.lens_shift.x + camera.lens_shift.y)) view.shift = camera.lens_shift;
    view.near_plane = std::fmax(camera.near_plane, view.perspective ? 1e-5F : -1e6F);
    view.far_plane = std::fmax(camera.far_plane, view.near_plane + std::abs(view.near_plane) * 1e-3F + 1e-6F);
    if (!view.perspective) view.far_plane = std::fmin(view.far_plane, view.near_plane + 1e6F);
    return view;
}

void Viewpoint::face(Vec3 direction, Vec3 upward) {
    if (!(glm::length(direction) > 0)) return;
    forward = glm::normalize(direction);
    Vec3 side = glm::cross(forward, upward);
    if (!(glm::length(side) > 1e-3F * glm::length(upward))) {
        side = glm::cross(forward, std::abs(forward.y) > 0.5F ? Vec3{0, 0, -1} : Vec3{0, 1, 0});
    }
    right = glm::normalize(side);
    up = glm::cross(right, forward);
}

Vec3 Viewpoint::to_view(Vec3 point) const {
    const Vec3 offset = point - eye;
    return {glm::dot(offset, right), glm::dot(offset, up), glm::dot(offset, forward)};
}

Vec3 Viewpoint::point_at(Vec2 across, float depth) const {
    const Vec2 aside = (across + shift) * half_size * (perspective ? depth : 1);
    return eye + right * aside.x + up * aside.y + forward * depth;
}

Mat4 Viewpoint::clip_from_world() const {
    const auto along = [&](Vec3 axis) { return Vec4(axis, -glm::dot(axis, eye)); };
    const Vec4 depth = along(forward), one{0, 0, 0, 1};
    const Vec4 z = perspective ? (one - depth / far_plane) * (near_plane / (1 - near_plane / far_plane))
                               : (one * far_plane - depth) / (far_plane - near_plane);
    const Vec4 w = perspective ? depth : one;
    return glm::transpose(Mat4(along(right) / half_size.x - shift.x * w, along(up) / half_size.y - shift.y * w, z, w));
}

std::array<Vec4, 6> Viewpoint::planes() const {
    const auto side = [&](Vec3 inward, float half) {
        const Vec3 normal = perspective ? glm::normalize(inward + forward * half) : inward;
        return Vec4(normal, (perspective ? 0 : half) - glm::dot(normal, eye));
    };
    const float depth = glm::dot(forward, eye);
    return {side(right, half_size.x * (1 - shift.x)), side(-right, half_size.x * (1 + shift.x)),
            side(up, half_size.y * (1 - shift.y)),    side(-up, half_size.y * (1 + shift.y)),
            Vec4(forward, -depth - near_plane),       Vec4(-forward, depth + std::fmin(far_plane, 1e30F))};
}

}  // namespace tactus
