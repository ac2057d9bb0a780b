// The HUD's pictures, drawn from signed distances.
#include <algorithm>
#include <cmath>

#include "art.hpp"

namespace art {
namespace {

/// Negative inside the polygon.
float distance_to(const std::vector<Vec2>& outline, Vec2 point) {
    float nearest = 10, sign = 1;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 from = outline[i], edge = outline[(i + 1) % outline.size()] - from, to_point = point - from;
        const float along = std::clamp(glm::dot(to_point, edge) / glm::dot(edge, edge), 0.0F, 1.0F);
        nearest = std::min(nearest, glm::length(to_point - edge * along));
        if ((to_point.y < 0) != (to_point.y < edge.y) && to_point.x < edge.x * to_point.y / edge.y) sign = -sign;
    }
    return sign * nearest;
}

/// A sticker with a white rim. The outline lies within -1 and 1 with Y up, and the colours are sRGB, up to 255.
ImageData sticker(const std::vector<Vec2>& outline, Vec3 top, Vec3 bottom) {
    constexpr std::uint32_t side = 128;
    ImageData image{side, side};
    for (std::uint32_t pixel = 0; pixel < side * side; ++pixel) {
        const std::uint32_t row = pixel / side;
        const Vec2 point = (Vec2(pixel % side, side - 1 - row) + 0.5F) * (2.0F / side) - 1.0F;
        const float distance = distance_to(outline, point);
        const auto within = [](float reach) { return std::clamp(reach * side / 2 + 0.5F, 0.0F, 1.0F); };
        const float shine = within(0.09F - glm::distance(point, Vec2{-0.24F, 0.24F}));
        const Vec3 fill = glm::mix(glm::mix(bottom, top, point.y / 2 + 0.5F), Vec3{255}, 0.7F * shine);
        const Vec4 colour{glm::mix(Vec3{255}, fill, within(0.1F - distance)), 255 * within(0.22F - distance)};
        for (int channel = 0; channel < 4; ++channel)
            image.pixels.push_back(static_cast<std::uint8_t>(colour[channel]));
    }
    return image;
}

}  // namespace

Named<ImageData> icons() {
    std::vector<Vec2> star, heart;
    for (int i = 0; i < 10; ++i) {
        const float angle = tau * static_cast<float>(i) / 10;
        star.push_back(Vec2{std::sin(angle), std::cos(angle)} * (i % 2 == 0 ? 0.78F : 0.39F) - Vec2{0, 0.06F});
    }
    for (int i = 0; i < 48; ++i) {
        const float angle = tau * static_cast<float>(i) / 48, x = std::sin(angle);
        const float y = 13 * std::cos(angle) - 5 * std::cos(2 * angle) - 2 * std::cos(3 * angle) - std::cos(4 * angle);
        heart.emplace_back(0.72F * x * x * x, 0.045F * y + 0.1F);
    }
    return {{"star_icon", sticker(star, {255, 232, 90}, {255, 160, 20})},
            {"heart_icon", sticker(heart, {255, 125, 135}, {235, 45, 95})}};
}

}  // namespace art
