#include "orbit.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::tools {

void Orbit::frame(const Bounds& bounds, float field_of_view, float aspect) {
    constexpr float filled = 0.9F;
    const Vec2 slope = Vec2{aspect, 1} * std::tan(field_of_view / 2) * filled;
    const Quat to_view = glm::inverse(transform().rotation);
    target = bounds.centre();
    distance = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 seen = to_view * (bounds.size() * (Vec3{corner & 1, corner >> 1 & 1, corner >> 2} - 0.5F));
        distance = std::max(distance, seen.z + std::max(std::abs(seen.x) / slope.x, std::abs(seen.y) / slope.y));
    }
    // A thin model that points at the eye would otherwise touch it.
    distance = std::max(distance, 0.6F * glm::length(bounds.size()));
}

void Orbit::steer(const Input& input, float field_of_view, float picture_height) {
    const Vec2 drag = input.mouse_motion() / std::max(1.0F, picture_height);
    if (input.down(MouseButton::left)) {
        yaw -= drag.x * glm::radians(240.0F);
        pitch = std::clamp(pitch + drag.y * glm::radians(240.0F), glm::radians(-90.0F), glm::radians(90.0F));
    } else if (input.down(MouseButton::right) || input.down(MouseButton::middle)) {
        target += transform().rotation * Vec3{-drag.x, drag.y, 0} * (2 * distance * std::tan(field_of_view / 2));
    }
    distance = std::clamp(distance * std::pow(0.85F, input.wheel().y), 0.01F, 1000.0F);
}

Transform Orbit::transform() const {
    const Quat rotation = glm::angleAxis(yaw, Vec3{0, 1, 0}) * glm::angleAxis(-pitch, Vec3{1, 0, 0});
    return {target + rotation * Vec3{0, 0, distance}, rotation};
}

}  // namespace tactus::tools
