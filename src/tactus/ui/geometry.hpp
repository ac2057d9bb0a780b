#pragma once

#include <algorithm>
#include <cstdint>

#include <tactus/ecs/reflection.hpp>

namespace tactus::ui {

/// sRGB with straight alpha, as in a style sheet.
struct Colour {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;

    /// With its alpha multiplied by `opacity`.
    constexpr Colour faded(float opacity) const {
        return {r, g, b, opacity >= 1 ? a : static_cast<std::uint8_t>(opacity > 0 ? opacity * a : 0)};
    }
    /// As a Material or a light takes it, with the same bits on every platform.
    Vec3 linear() const;
    friend bool operator==(Colour, Colour) = default;
    TACTUS_FIELDS(Colour, r, g, b, a)
};

/// `rgb(0xff8800)`, or `rgb(0x000000, 0.5F)`.
constexpr Colour rgb(std::uint32_t hex, float opacity = 1) {
    const auto byte = [hex](int shift) { return static_cast<std::uint8_t>(hex >> shift); };
    return Colour{byte(16), byte(8), byte(0), 255}.faded(opacity);
}
inline constexpr Colour transparent{}, white = rgb(0xffffff), black = rgb(0);

/// X runs right and y down. `max` lies just outside.
struct Rect {
    Vec2 min{0}, max{0};

    Vec2 size() const { return max - min; }
    Vec2 centre() const { return (min + max) * 0.5F; }
    bool empty() const { return !(max.x > min.x && max.y > min.y); }
    bool contains(Vec2 p) const { return p.x >= min.x && p.y >= min.y && p.x < max.x && p.y < max.y; }
    Rect moved(Vec2 by) const { return {min + by, max + by}; }
    Rect grown(float by) const { return {min - by, max + by}; }
    Rect within(const Rect& other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }
    friend bool operator==(const Rect&, const Rect&) = default;
};

}  // namespace tactus::ui
