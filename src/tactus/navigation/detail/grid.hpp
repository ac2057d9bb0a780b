#pragma once

#include <algorithm>
#include <cmath>
#include <compare>

#include <tactus/navigation/nav_size.hpp>

namespace tactus::navigation {

/// As seen from above: x and z.
inline Vec2 flat(Vec3 point) { return {point.x, point.z}; }
inline Vec3 at_height(Vec2 point, float height) { return {point.x, height, point.y}; }
/// Positive if `other` points to the side of `one` that this module calls left.
inline float cross(Vec2 one, Vec2 other) { return one.x * other.y - one.y * other.x; }
inline Vec2 left_of(Vec2 direction) { return {-direction.y, direction.x}; }
inline float squared(Vec2 vector) { return glm::dot(vector, vector); }

/// The cells along a tile's side.
inline constexpr int tile_cells = 64;

struct TileKey {
    /// Beyond this, a float cannot count the cells.
    static constexpr std::int32_t furthest = 1 << 17;

    std::int32_t z = 0, x = 0;
    TACTUS_FIELDS(TileKey, z, x)

    std::uint64_t bits() const {
        return std::uint64_t{static_cast<std::uint32_t>(z)} << 32 | static_cast<std::uint32_t>(x);
    }
    friend auto operator<=>(const TileKey&, const TileKey&) = default;
};

/// Both ends are included.
struct TileRange {
    TileKey first, last;

    std::uint64_t count() const {
        if (last.x < first.x || last.z < first.z) return 0;
        return static_cast<std::uint64_t>(last.x - first.x + 1) * static_cast<std::uint64_t>(last.z - first.z + 1);
    }
    template <class Visit>
    void each(Visit visit) const {
        for (std::int32_t z = first.z; z <= last.z && first.x <= last.x; ++z) {
            for (std::int32_t x = first.x; x <= last.x; ++x) visit(TileKey{z, x});
        }
    }
};

/// The cells in which a level is measured for one size of agent, which is an odd number of them wide.
struct Grid {
    /// The size has been rounded.
    explicit Grid(const NavSize& rounded_size);

    NavSize size;
    /// How many cells lie between an agent's middle one and its edge.
    int margin = 2;
    /// In metres.
    float cell = 0, tile = 0;
    /// The cosine and the tangent of the steepest slope.
    float walkable = 0, steepest = 0;

    /// The least room above a floor. A Character keeps a centimetre from what is around it.
    float headroom() const { return size.height + 0.012F; }
    /// The cells around a tile that decide what it has.
    int border() const { return margin + 1; }
    /// The most by which the floor's height differs from one cell to the next.
    float climb() const { return size.step_height + 2 * cell * steepest + 0.06F; }
    TileKey key_at(Vec2 point) const {
        const auto index = [this](float metres) {
            constexpr auto end = static_cast<float>(TileKey::furthest);
            return static_cast<std::int32_t>(std::floor(std::clamp(metres / tile, -end, end)));
        };
        return {index(point.y), index(point.x)};
    }
    /// Its lowest x and z.
    Vec2 corner_of(TileKey key) const { return Vec2{key.x * tile_cells, key.z * tile_cells} * cell; }
    TileRange range_of(const Bounds& bounds, float reach) const {
        return {key_at(flat(bounds.min) - reach), key_at(flat(bounds.max) + reach)};
    }
};

}  // namespace tactus::navigation
