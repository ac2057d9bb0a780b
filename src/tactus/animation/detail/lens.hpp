#pragma once

#include <algorithm>
#include <cmath>

#include <tactus/scene/camera.hpp>

namespace tactus::animation {

/// Tells how large things look from a camera.
class Lens {
public:
    Lens(const Camera& camera, const Affine& pose) {
        eye_ = pose.position();
        forward_ = -glm::normalize(pose.axis(2));
        perspective_ = camera.projection == Camera::Projection::perspective;
        half_height_ = perspective_ ? std::tan(camera.field_of_view / 2) : camera.height / 2;
        half_diagonal_ = half_height_ * glm::length(Vec2(camera.aspect, 1) * (1.0F + glm::abs(camera.lens_shift)));
    }

    float size_of(const Affine& pose, Vec4 sphere) const {
        const Vec3 offset = pose.point(Vec3(sphere)) - eye_;
        const float radius =
            sphere.w * std::max({glm::length(pose.axis(0)), glm::length(pose.axis(1)), glm::length(pose.axis(2))});
        const float depth = glm::dot(offset, forward_), spread = perspective_ ? std::max(depth, radius) : 1;
        const bool seen =
            depth > -radius && glm::length(offset - forward_ * depth) < spread * half_diagonal_ + 2 * radius;
        return seen && radius > 0 ? radius / (spread * half_height_) : 0;
    }

private:
    Vec3 eye_, forward_;
    bool perspective_;
    float half_height_, half_diagonal_;
};

}  // namespace tactus::animation
