#include "view_camera.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::editor {

std::optional<Vec3> Ray::hit(Vec3 point, Vec3 normal) const {
    const float approach = glm::dot(direction, normal), distance = glm::dot(point - origin, normal) / approach;
    if (std::abs(approach) < 0.01F || !(distance > 0)) return std::nullopt;
    return origin + direction * distance;
}

Ray Projector::ray(Vec2 pixel) const {
    const Vec2 at = (pixel - area.centre()) / area.size() * Vec2(2, -2) * view.half_size;
    const Vec3 aside = view.right * at.x + view.up * at.y;
    return view.perspective ? Ray{view.eye, glm::normalize(view.forward + aside)} : Ray{view.eye + aside, view.forward};
}

std::optional<Vec2> Projector::pixel(Vec3 point) const {
    const Vec3 seen = view.to_view(point);
    if (!(seen.z >= view.near_plane)) return std::nullopt;
    return area.centre() + Vec2(seen.x, -seen.y) / metres_per_pixel(point);
}

float Projector::metres_per_pixel(Vec3 point) const {
    return 2 * view.half_size.y * (view.perspective ? view.to_view(point).z : 1) / area.size().y;
}

void ViewCamera::orbit(Vec2 turn) {
    yaw -= turn.x;
    pitch = std::clamp(pitch + turn.y, glm::radians(-90.0F), glm::radians(90.0F));
}

void ViewCamera::look(Vec2 turn) {
    const Vec3 before = eye();
    orbit(turn);
    target += before - eye();
}

void ViewCamera::pan(Vec2 drag) {
    target += rotation() * Vec3{-drag.x, drag.y, 0} * (2 * distance * std::tan(field_of_view / 2));
}

void ViewCamera::zoom(float notches) { distance = std::clamp(distance * std::pow(0.85F, notches), 0.1F, 20'000.0F); }

void ViewCamera::fly(Vec3 move) { target += rotation() * Vec3{move.x, 0, -move.z} + Vec3{0, move.y, 0}; }

void ViewCamera::frame(const Bounds& bounds) {
    const float radius = glm::length(bounds.size()) / 2;
    if (bounds.empty() || !std::isfinite(radius)) return;
    target = bounds.centre();
    distance = std::clamp(radius / std::sin(field_of_view / 2), 4.0F, 20'000.0F);
}

void ViewCamera::follow(const Affine& change) {
    const Vec3 back = change.direction(eye() - target);
    target = change.point(target);
    distance = glm::length(back);
    yaw = std::atan2(back.x, back.z);
    pitch = std::atan2(back.y, std::hypot(back.x, back.z));
}

Quat ViewCamera::rotation() const { return glm::angleAxis(yaw, Vec3{0, 1, 0}) * glm::angleAxis(-pitch, Vec3{1, 0, 0}); }

PosedCamera ViewCamera::posed(float aspect) const {
    return {{.field_of_view = field_of_view,
             .near_plane = std::min(0.1F, distance / 10),
             .far_plane = std::max(2000.0F, 4 * distance),
             .aspect = aspect,
             .layers = ~0U},
            Affine::from_parts(eye(), rotation(), Vec3{1})};
}

}  // namespace tactus::editor
