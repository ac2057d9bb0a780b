#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <tactus/core/error.hpp>
#include <tactus/core/math.hpp>

namespace tactus::ui {

using FontId = std::uint32_t;
/// Every source has these two.
inline constexpr FontId regular_font = 0, bold_font = 1;

/// In pixels from the baseline. Both are positive.
struct FontMetrics {
    float ascent = 0, descent = 0;
};

/// Something that a source can draw: a glyph of a font, or a whole cluster or word that it has given a number.
struct ShapedGlyph {
    /// The same id means the same picture, at one size. It includes the font.
    std::uint32_t id = 0;
    /// The first byte of the text that it stands for. A caret can stand before each distinct value, and nowhere else.
    std::uint32_t cluster = 0;
    float advance = 0;
    /// From the pen. Y runs down.
    Vec2 offset{0};
};

struct GlyphImage {
    /// Of the top left pixel, from the pen on the baseline. `top` is negative above it.
    int left = 0, top = 0;
    std::uint32_t width = 0, height = 0;
    /// One byte a pixel, top row first, with no padding. It lasts until the source is next called.
    std::span<const std::uint8_t> coverage;
    /// It has colours of its own, as an emoji does. `coverage` then has four bytes a pixel: premultiplied sRGB and
    /// alpha.
    bool coloured = false;
};

/// The service that turns text into pictures. The UI does the rest: it splits text by direction and at the places
/// where a line may break, wraps it, and keeps the pictures in an atlas. Sizes are in pixels to the em.
class GlyphSource {
public:
    virtual ~GlyphSource() = default;

    /// Takes a font file. The error gives the cause, and the caller adds the path.
    virtual Result<FontId> add_font(std::shared_ptr<const std::vector<std::uint8_t>> file) = 0;
    /// A variable font at a weight of 700, where `add_font` gives 400. Any other font is its own.
    virtual FontId bold_of(FontId font) { return font; }
    /// Rises when earlier answers no longer hold, as when a font has finished loading. All text is then shaped again.
    virtual std::uint64_t revision() const { return 0; }

    virtual FontMetrics metrics(FontId font, float size) = 0;
    /// Appends the glyphs of `word` from left to right, so for `right_to_left` its last cluster comes first.
    /// `word` is valid UTF-8 of one direction: a word, some spaces, or an ideograph. Each cluster is drawn in the first
    /// of `fonts` that has it.
    virtual void shape(std::string_view word, bool right_to_left, std::span<const FontId> fonts, float size,
                       std::vector<ShapedGlyph>& glyphs) = 0;
    /// With the pen `shift` of a pixel to the right, from 0 up to 1.
    virtual GlyphImage rasterise(std::uint32_t id, float size, float shift) = 0;
};

}  // namespace tactus::ui
