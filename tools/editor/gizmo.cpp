#include "gizmo.hpp"

#include <cmath>
#include <numbers>

#include <tactus/core/error.hpp>

namespace tactus::editor {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

float snapped(float value, float step) { return step > 0 ? std::round(value / step) * step : value; }

bool is_axis(Handle handle) { return handle <= Handle::z; }

float distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const float share = glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-6F);
    return glm::distance(point, from + along * std::clamp(share, 0.0F, 1.0F));
}

bool inside_convex(Vec2 point, const std::vector<Vec2>& corners) {
    int sides = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 edge = corners[(i + 1) % corners.size()] - corners[i], offset = point - corners[i];
        sides += edge.x * offset.y > edge.y * offset.x ? 1 : -1;
    }
    return std::abs(sides) == std::ssize(corners);
}

/// The half of a ring that faces the eye, or all of one that is seen from the front. Its radius is 1.
std::vector<Vec3> ring(Vec3 axis, Vec3 in_plane, Vec3 to_eye) {
    constexpr int pieces = 48;
    const bool whole = std::abs(glm::dot(axis, to_eye)) > 0.9F;
    const Vec3 front = whole ? in_plane : glm::normalize(to_eye - axis * glm::dot(axis, to_eye));
    std::vector<Vec3> points;
    for (int piece = 0; piece <= pieces; ++piece) {
        const float angle = (static_cast<float>(piece) / pieces - 0.5F) * full_turn * (whole ? 1 : 0.55F);
        points.push_back(front * std::cos(angle) + glm::cross(axis, front) * std::sin(angle));
    }
    return points;
}

}  // namespace

Vec3 Gizmo::axis(int index) const {
    Vec3 unit{0};
    unit[index] = 1;
    return orientation * unit;
}

std::vector<Gizmo::Shape> Gizmo::shapes() const {
    std::vector<Shape> shapes;
    if (!projector.pixel(origin)) return shapes;
    const auto add = [&](Handle handle, const std::vector<Vec3>& offsets) {
        Shape shape{handle};
        for (const Vec3 offset : offsets) {
            const std::optional<Vec2> pixel = projector.pixel(origin + offset * reach());
            if (!pixel) return;
            shape.points.push_back(*pixel);
        }
        shapes.push_back(std::move(shape));
    };
    const Vec3 to_eye = projector.towards_eye(origin);
    const auto facing = [&](int index) {
        return axis(index % 3) * (glm::dot(axis(index % 3), to_eye) < 0 ? -1.0F : 1);
    };
    for (int index = 0; index < 3 && tool == Tool::move; ++index) {
        const Vec3 u = facing(index + 1), v = facing(index + 2);
        constexpr float near = 0.26F, far = 0.48F;
        if (std::abs(glm::dot(axis(index), to_eye)) < 0.2F) continue;
        add(static_cast<Handle>(index + 3), {(u + v) * near, u * far + v * near, (u + v) * far, u * near + v * far});
    }
    for (int index = 0; index < 3; ++index) {
        if (tool == Tool::rotate) {
            add(static_cast<Handle>(index), ring(axis(index), axis((index + 1) % 3), to_eye));
        } else if (std::abs(glm::dot(axis(index), to_eye)) < 0.98F) {
            add(static_cast<Handle>(index), {axis(index) * 0.16F, axis(index)});
        }
    }
    if (tool != Tool::rotate) add(Handle::centre, {Vec3{0}});
    return shapes;
}

std::optional<Handle> Gizmo::handle_at(Vec2 pixel) const {
    const float tolerance = size / 10;
    std::optional<Handle> nearest;
    float least = tolerance;
    for (const auto& [handle, points] : shapes()) {
        float distance = tolerance;
        if (handle == Handle::centre) {
            if (glm::distance(pixel, points[0]) < tolerance) return handle;
        } else if (is_axis(handle)) {
            for (std::size_t i = 1; i < points.size(); ++i)
                distance = std::min(distance, distance_to_segment(pixel, points[i - 1], points[i]));
        } else if (inside_convex(pixel, points)) {
            distance = tolerance / 3;
        }
        if (distance >= least) continue;
        least = distance;
        nearest = handle;
    }
    return nearest;
}

GizmoDrag::GizmoDrag(const Gizmo& gizmo, Handle handle, Vec2 pixel)
    : gizmo_(gizmo), handle_(handle), start_pixel_(pixel) {
    start_point_ = point_under(pixel).value_or(gizmo.origin);
}

std::optional<Vec3> GizmoDrag::point_under(Vec2 pixel) const {
    const Ray ray = gizmo_.projector.ray(pixel);
    if (handle_ == Handle::centre) return ray.hit(gizmo_.origin, gizmo_.projector.view.forward);
    const Vec3 axis = gizmo_.axis(axis_of(handle_)), to_eye = gizmo_.projector.towards_eye(gizmo_.origin);
    if (!is_axis(handle_) || gizmo_.tool == Tool::rotate) return ray.hit(gizmo_.origin, axis);
    // Of the planes that hold the axis, the one that faces the eye.
    const std::optional<Vec3> point = ray.hit(gizmo_.origin, glm::normalize(to_eye - axis * glm::dot(axis, to_eye)));
    return point.transform([&](Vec3 at) { return gizmo_.origin + axis * glm::dot(at - gizmo_.origin, axis); });
}

void GizmoDrag::update(Vec2 pixel, const Snap& snap) {
    switch (gizmo_.tool) {
        case Tool::move: return update_move(pixel, snap.move);
        case Tool::rotate: return update_rotation(pixel, snap.rotate);
        case Tool::scale: return update_scale(pixel, snap.scale);
    }
}

void GizmoDrag::update_move(Vec2 pixel, float step) {
    const std::optional<Vec3> point = point_under(pixel);
    if (!point) return;
    // Along the world's axes it lands on the grid. Along others it goes by whole steps.
    const bool on_grid = gizmo_.orientation == Quat{1, 0, 0, 0};
    translation_ = Vec3{0};
    for (int index = 0; index < 3; ++index) {
        if (handle_ != Handle::centre && (index == axis_of(handle_)) != is_axis(handle_)) continue;
        const float from = on_grid && step > 0 ? gizmo_.origin[index] : 0;
        translation_ +=
            gizmo_.axis(index) * (snapped(from + glm::dot(*point - start_point_, gizmo_.axis(index)), step) - from);
    }
}

void GizmoDrag::update_rotation(Vec2 pixel, float step_degrees) {
    const Projector& projector = gizmo_.projector;
    const Vec3 axis = gizmo_.axis(axis_of(handle_)), to_eye = projector.towards_eye(gizmo_.origin);
    if (std::abs(glm::dot(axis, to_eye)) < 0.25F) {
        // A ring that is seen edge-on is rolled, like a wheel under a finger.
        const Vec3 rolling = glm::normalize(glm::cross(axis, to_eye));
        const Vec2 on_screen{glm::dot(rolling, projector.view.right), -glm::dot(rolling, projector.view.up)};
        free_angle_ = glm::dot(pixel - start_pixel_, on_screen) / gizmo_.size;
    } else if (const std::optional<Vec3> point = point_under(pixel)) {
        const Vec3 from = start_point_ - gizmo_.origin, to = *point - gizmo_.origin;
        const float angle = std::atan2(glm::dot(glm::cross(from, to), axis), glm::dot(from, to));
        free_angle_ += std::remainder(angle - free_angle_, full_turn);
    }
    angle_ = snapped(free_angle_, glm::radians(step_degrees));
}

void GizmoDrag::update_scale(Vec2 pixel, float step) {
    const auto limited = [&](float factor) { return std::max(snapped(factor, step), step > 0 ? step : 0.01F); };
    if (handle_ == Handle::centre) {
        factor_ = Vec3{limited(std::exp2(glm::dot(pixel - start_pixel_, Vec2{1, -1}) / gizmo_.size))};
    } else if (const std::optional<Vec3> point = point_under(pixel)) {
        const int index = axis_of(handle_);
        factor_[index] = limited(1 + glm::dot(*point - start_point_, gizmo_.axis(index)) / gizmo_.reach());
    }
}

Transform GizmoDrag::moved(const Transform& start, const Affine& parent) const {
    const Affine into_parent = parent.inverse();
    const Vec3 offset = parent.point(start.position) - gizmo_.origin;
    Transform result = start;
    Vec3 shift = translation_;
    if (angle_ != 0) {
        const Vec3 axis = gizmo_.axis(axis_of(handle_));
        const bool mirrored = glm::dot(glm::cross(parent.axis(0), parent.axis(1)), parent.axis(2)) < 0;
        const Quat turn = glm::angleAxis(mirrored ? -angle_ : angle_, glm::normalize(into_parent.direction(axis)));
        result.rotation = glm::normalize(turn * start.rotation);
        shift = glm::angleAxis(angle_, axis) * offset - offset;
    } else if (factor_ != Vec3{1}) {
        result.scale *= factor_;
        shift = gizmo_.orientation * ((factor_ - 1.0F) * (glm::inverse(gizmo_.orientation) * offset));
    }
    result.position += into_parent.direction(shift);
    return result;
}

std::string GizmoDrag::amount() const {
    if (gizmo_.tool == Tool::move) return text("{:.2f} m", glm::length(translation_));
    if (gizmo_.tool == Tool::rotate) return text("{:.1f}°", glm::degrees(angle_));
    return text("× {:.2f}", factor_[axis_of(handle_)]);
}

}  // namespace tactus::editor
