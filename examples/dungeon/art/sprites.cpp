// Pictures for particles and decals: white, with all of their shape in alpha.
#include <algorithm>
#include <cmath>

#include "art.hpp"

namespace art {
namespace {

/// `opacity(point, frame)` is asked for points from -1 to 1, with Y up. The frames lie in a row.
ImageData sheet(std::uint32_t side, std::uint32_t frames, float (*opacity)(Vec2, int)) {
    ImageData image{side * frames, side};
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < image.width; ++column) {
            const Vec2 point = (Vec2(column % side, side - 1 - row) + 0.5F) * (2 / static_cast<float>(side)) - 1.0F;
            const float alpha = std::clamp(opacity(point, static_cast<int>(column / side)), 0.0F, 1.0F);
            image.pixels.insert(image.pixels.end(), {255, 255, 255, static_cast<std::uint8_t>(255 * alpha)});
        }
    }
    return image;
}

/// Three octaves of value noise, from 0 to 1.
float turbulence(Vec2 point, int seed) {
    float sum = 0;
    for (const float weight : {0.57F, 0.29F, 0.14F}) {
        const glm::ivec2 cell(glm::floor(point));
        const Vec2 blend = glm::smoothstep(0.0F, 1.0F, glm::fract(point));
        const auto row = [&](int y) {
            return std::lerp(hashed(cell.x + 97 * seed, y), hashed(cell.x + 1 + 97 * seed, y), blend.x);
        };
        sum += weight * std::lerp(row(cell.y), row(cell.y + 1), blend.y);
        point = point * 2.1F + 5.3F;
    }
    return sum;
}

/// 1 where `distance` is below zero, and 0 from `softness` on.
float inside(float distance, float softness) { return 1 - glm::smoothstep(0.0F, softness, distance); }

float puff(Vec2 point, int frame) {
    const float age = static_cast<float>(frame) / 3;
    float distance = glm::length(point) - 0.38F;
    for (int lobe = 0; lobe < 7; ++lobe) {
        const float angle = tau * (static_cast<float>(lobe) + 0.6F * hashed(lobe)) / 7;
        const Vec2 centre = Vec2{std::cos(angle), std::sin(angle)} * (0.34F + 0.12F * age);
        distance = std::min(distance, glm::distance(point, centre) - 0.14F - 0.14F * hashed(lobe, 1));
    }
    return inside(distance, 0.22F) * std::min(1.0F, 0.5F - 0.35F * age + turbulence(point * 2.5F + age, 1));
}

float flame(Vec2 point, int frame) {
    const float height = std::clamp((point.y + 0.85F) / 1.75F, 0.0F, 1.0F);
    const float x = point.x + 0.7F * height * (turbulence({point.x * 2, point.y * 1.6F}, frame) - 0.5F);
    const float width = 1.6F * std::sqrt(height) * (1 - height);
    return glm::smoothstep(0.0F, 0.3F, width - std::abs(x));
}

float splat(Vec2 point, int) {
    float field = 0.15F / (glm::dot(point, point) + 1e-4F);
    for (int drop = 0; drop < 18; ++drop) {
        const float angle = 2.4F * static_cast<float>(drop), out = 0.35F + 0.5F * hashed(drop, 2);
        const Vec2 offset = point - Vec2{std::cos(angle), std::sin(angle)} * out;
        const float ratio = (0.019F - 0.02F * out) / (glm::dot(offset, offset) + 1e-4F);
        field += ratio * std::sqrt(ratio);
    }
    return glm::smoothstep(1.0F, 1.15F, field);
}

float scorch(Vec2 point, int) {
    const float rays = turbulence(glm::normalize(point) * 4.0F, 3);
    return inside(glm::length(point) - 0.1F - 0.4F * rays, 0.5F) * (0.65F + 0.5F * turbulence(point * 6.0F, 4));
}

float runic_ring(Vec2 point, int) {
    constexpr float glyphs = 28, pixel = 0.01F;
    const float radius = glm::length(point), around = (std::atan2(point.y, point.x) / tau + 0.5F) * glyphs;
    const Vec2 local{(glm::fract(around) - 0.5F) * tau * radius / glyphs, radius - 0.865F};
    float distance = std::min(std::abs(radius - 0.96F) - 0.012F, std::abs(radius - 0.775F) - 0.002F);
    // A glyph is an upright and two strokes that lead off it.
    for (int stroke = 0; stroke < 3; ++stroke) {
        const Vec3 choice = glm::sign(scatter(3 * static_cast<int>(around) + stroke));
        const Vec2 from{0, stroke == 0 ? -0.045F : 0.0225F * (choice.z + choice.y)};
        const Vec2 along = stroke == 0 ? Vec2{0, 0.09F} : Vec2{0.04F * choice.x, -0.04F * choice.y};
        const float part = std::clamp(glm::dot(local - from, along) / glm::dot(along, along), 0.0F, 1.0F);
        distance = std::min(distance, glm::distance(local, from + along * part) - 0.003F);
    }
    return std::max(inside(distance, pixel), radius < 0.96F ? 0.22F * std::pow(radius, 4.0F) : 0);
}

float crescent(Vec2 point, int) {
    if (point.y <= 0) return 0;
    const float radius = glm::length(point), fullness = point.y / radius;
    const float depth = (0.96F - radius) / (0.5F * fullness + 0.01F),
                streaks = 0.7F + 0.6F * turbulence({radius * 22, point.x}, 5);
    return inside(radius - 0.96F, 0.02F) * inside(depth - 0.1F, 0.9F) * glm::smoothstep(0.0F, 0.35F, fullness) *
           streaks;
}

}  // namespace

Named<ImageData> sprites() {
    return {{"puffs", sheet(128, 4, puff)},    {"flames", sheet(128, 4, flame)},    {"splat", sheet(128, 1, splat)},
            {"scorch", sheet(128, 1, scorch)}, {"ring", sheet(256, 1, runic_ring)}, {"slash", sheet(256, 1, crescent)}};
}

}  // namespace art
