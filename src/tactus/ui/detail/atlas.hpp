#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include <tactus/ui/glyph_source.hpp>

namespace tactus::ui::detail {

/// The pictures of the glyphs in use, packed on shelves of one square of coverage.
class Atlas {
public:
    static constexpr std::uint32_t first_side = 512, largest_side = 4096;
    /// A glyph is kept at this many positions within a pixel, so that small text is spaced evenly.
    static constexpr int phases = 4;

    struct Entry {
        std::int16_t left = 0, top = 0;
        std::uint16_t x = 0, y = 0, width = 0, height = 0;
        /// Each pixel is four texels side by side: red, green, blue and alpha.
        bool coloured = false;
    };
    struct Shelf {
        std::uint32_t y, height, used;
        /// The atlas's, when it last changed.
        std::uint64_t revision;
    };

    /// `size` and `outline` are in pixels. The entry is empty for a blank glyph, and for one that found no room.
    /// With an outline, even of 0, a coloured glyph gives its silhouette.
    Entry get(GlyphSource& source, std::uint32_t glyph, float size, int phase, std::optional<float> outline);
    /// Forgets every glyph.
    void reset(std::uint32_t new_side);
    std::uint32_t rows_used() const { return shelves.empty() ? 0 : shelves.back().y + shelves.back().height; }

    std::uint32_t side = first_side;
    std::vector<std::uint8_t> pixels;
    std::vector<Shelf> shelves;
    std::uint64_t revision = 0;
    /// A glyph has been turned away since the last reset.
    bool overflowed = false;

private:
    Shelf* shelf_for(std::uint32_t width, std::uint32_t height);

    std::unordered_map<std::uint64_t, Entry> entries_;
    std::vector<std::uint8_t> silhouette_;
};

}  // namespace tactus::ui::detail
