#include <algorithm>
#include <cmath>

#include <tactus/ui/detail/atlas.hpp>

namespace tactus::ui::detail {
namespace {

/// Copies a glyph to `corner`, spread by a disc with a soft edge. With a radius of 0 that is the glyph itself.
void blit_dilated(const GlyphImage& image, float radius, std::uint8_t* corner, std::ptrdiff_t pitch) {
    const int reach = static_cast<int>(std::ceil(radius));
    for (int down = -reach; down <= reach; ++down) {
        for (int across = -reach; across <= reach; ++across) {
            const float inside = radius + 1 - std::sqrt(static_cast<float>(across * across + down * down));
            if (inside <= 0) continue;
            const int weight = static_cast<int>(std::min(inside, 1.0F) * 256);
            const std::uint8_t* from = image.coverage.data();
            for (std::uint32_t y = 0; y < image.height; ++y, from += image.width) {
                std::uint8_t* to = corner + (reach + down + y) * pitch + reach + across;
                for (std::uint32_t x = 0; x < image.width; ++x)
                    to[x] = std::max(to[x], static_cast<std::uint8_t>(from[x] * weight >> 8));
            }
        }
    }
}

}  // namespace

Atlas::Shelf* Atlas::shelf_for(std::uint32_t width, std::uint32_t height) {
    height = (height + 7) / 8 * 8;
    for (Shelf& shelf : shelves) {
        if (shelf.height >= height && shelf.height <= height + height / 4 && shelf.used + width <= side) return &shelf;
    }
    if (width > side || rows_used() + height > side) return nullptr;
    shelves.push_back({rows_used(), height, 0, 0});
    pixels.resize(std::size_t{rows_used()} * side);
    return &shelves.back();
}

Atlas::Entry Atlas::get(GlyphSource& source, std::uint32_t glyph, float size, int phase, std::optional<float> outline) {
    constexpr float widest_outline = 16;
    const auto quarters = [](float length) { return static_cast<std::uint64_t>(std::round(length * 4)); };
    const std::uint64_t rim = outline > 0.0F ? quarters(std::min(*outline, widest_outline)) : 0;
    const std::uint64_t key =
        std::uint64_t{glyph} << 32 | quarters(size) << 12 | rim << 4 | (outline ? phases : 0) | phase;
    const auto [found, added] = entries_.try_emplace(key);
    if (!added) return found->second;

    GlyphImage image = source.rasterise(glyph, size, static_cast<float>(phase) / phases);
    if (image.coloured && outline) {
        silhouette_.clear();
        for (std::size_t alpha = 3; alpha < image.coverage.size(); alpha += 4)
            silhouette_.push_back(image.coverage[alpha]);
        image.coverage = silhouette_;
        image.coloured = false;
    }
    const std::uint32_t texels_a_pixel = image.coloured ? 4 : 1;
    image.width *= texels_a_pixel;
    const float radius = static_cast<float>(rim) / 4;
    const int reach = static_cast<int>(std::ceil(radius));
    const std::uint32_t width = image.width + 2 * reach, height = image.height + 2 * reach;
    if (image.width == 0 || image.height == 0) return {};
    Shelf* shelf = shelf_for(width, height);
    if (!shelf) {
        overflowed = true;
        return {};
    }
    blit_dilated(image, radius, &pixels[std::size_t{shelf->y} * side + shelf->used], side);
    found->second = {static_cast<std::int16_t>(image.left - reach),
                     static_cast<std::int16_t>(image.top - reach),
                     static_cast<std::uint16_t>(shelf->used),
                     static_cast<std::uint16_t>(shelf->y),
                     static_cast<std::uint16_t>(width / texels_a_pixel),
                     static_cast<std::uint16_t>(height),
                     image.coloured};
    shelf->used += width;
    shelf->revision = ++revision;
    return found->second;
}

void Atlas::reset(std::uint32_t new_side) {
    side = new_side;
    pixels.clear();
    shelves.clear();
    entries_.clear();
    overflowed = false;
}

}  // namespace tactus::ui::detail
