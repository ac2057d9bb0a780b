#include <algorithm>
#include <cmath>

#include <tactus/ui/freetype/colour_bitmap.hpp>

namespace tactus::ui {
namespace {

/// The mean of the pixels from `from` to `to`, each weighted by how much of it lies there.
Vec4 mean_colour(const FT_Bitmap& bitmap, Vec2 from, Vec2 to) {
    const glm::ivec2 first(from), end = glm::min(glm::ceil(to), Vec2(bitmap.width, bitmap.rows));
    Vec4 sum{0};
    for (std::ptrdiff_t y = first.y; y < end.y; ++y) {
        for (std::ptrdiff_t x = first.x; x < end.x; ++x) {
            const std::uint8_t* bgra = bitmap.buffer + y * bitmap.pitch + 4 * x;
            const Vec2 corner(x, y), part = glm::min(corner + 1.0F, to) - glm::max(corner, from);
            sum += Vec4(bgra[2], bgra[1], bgra[0], bgra[3]) * (part.x * part.y);
        }
    }
    return sum / ((to.x - from.x) * (to.y - from.y));
}

}  // namespace

GlyphImage scaled_colour_bitmap(const FT_GlyphSlotRec& slot, float scale, std::vector<std::uint8_t>& pixels) {
    constexpr float largest_side = 4096;
    const Vec2 given(slot.bitmap.width, slot.bitmap.rows), wanted = glm::ceil(given * scale);
    if (wanted.x > largest_side || wanted.y > largest_side) return {};
    const glm::uvec2 size(wanted);
    pixels.clear();
    for (std::uint32_t y = 0; y < size.y; ++y) {
        for (std::uint32_t x = 0; x < size.x; ++x) {
            const Vec4 colour = mean_colour(slot.bitmap, Vec2(x, y) / scale, Vec2(x + 1, y + 1) / scale);
            for (int channel = 0; channel < 4; ++channel)
                pixels.push_back(static_cast<std::uint8_t>(std::min(std::round(colour[channel]), 255.0F)));
        }
    }
    const glm::ivec2 corner = glm::round(Vec2(slot.bitmap_left, -slot.bitmap_top) * scale);
    return {corner.x, corner.y, size.x, size.y, pixels, true};
}

}  // namespace tactus::ui
