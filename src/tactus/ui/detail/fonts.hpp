#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tactus/assets/assets.hpp>
#include <tactus/core/log.hpp>
#include <tactus/ui/detail/unicode.hpp>
#include <tactus/ui/glyph_source.hpp>
#include <tactus/ui/theme.hpp>

namespace tactus::ui::detail {

/// Hands font assets to the glyph source, and says which to try for a piece of text.
class Fonts {
public:
    Fonts(GlyphSource* glyph_source, Assets& assets, const Log& log)
        : source(glyph_source), assets_(assets), log_(log) {}

    /// Takes in the files that have loaded or changed. Returns whether text must be shaped again.
    bool update();
    /// It lasts until the next call. A font that is not there, or not yet, is left out.
    std::span<const FontId> list(const Theme& theme, std::string_view font, bool bold);

    /// Null when nothing can draw text.
    GlyphSource* const source;
    /// Whether to block on a file that is asked for, as for a screenshot.
    bool wait = false;
    /// Rises whenever the same text might shape differently.
    std::uint32_t revision = 1;

    /// Memory that all text blocks work in.
    struct Scratch {
        std::string text;
        std::vector<Letter> letters;
        std::vector<ShapedGlyph> glyphs;
        std::vector<std::uint32_t> order;
    } scratch;

private:
    struct File {
        std::string path;
        Asset<Bytes> bytes;
        std::uint64_t version = 0;
        std::optional<FontId> id;
        FontId bold_id = 0;
    };
    void offer(std::string_view path, bool bold);
    bool take(File& file);

    Assets& assets_;
    const Log& log_;
    std::vector<File> files_;
    std::vector<FontId> list_;
    std::uint64_t source_revision_ = 0;
};

}  // namespace tactus::ui::detail
