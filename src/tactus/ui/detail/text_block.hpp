#pragma once

#include <string>
#include <vector>

#include <tactus/ui/detail/fonts.hpp>

namespace tactus::ui::detail {

/// Shaped text, broken into lines. Lengths are in pixels, and bytes count in the text once that is made valid.
class TextBlock {
public:
    struct Glyph {
        std::uint32_t id = 0, byte = 0;
        Vec2 offset{0};
        /// `x` is from the left of its line.
        float advance = 0, x = 0;
        std::uint8_t level = 0;
        bool break_before = false, space = false;
        /// The width of a soft hyphen. Unless a line ends with it, it is a space with no advance.
        float hyphen = 0;

        void show_hyphen(bool shown) {
            if (hyphen == 0) return;
            space = !shown;
            advance = shown ? hyphen : 0;
        }
    };
    struct Line {
        /// Glyphs, in the order of reading.
        std::uint32_t first = 0, end = 0;
        float width = 0;
        bool right_to_left = false;
    };

    /// Shapes the text unless it is as before, and returns whether it did. With `one_line`, line ends are spaces.
    bool set(Fonts& fonts, std::string_view text, std::span<const FontId> font_list, float size, bool one_line);
    /// Breaks the paragraphs into lines no wider than `limit`, where that can be done.
    void wrap(Fonts& fonts, float limit);

    float height() const { return line_height * static_cast<float>(lines.size()); }
    bool empty() const { return glyphs.empty(); }

    // For a caret on a single line.
    float caret_x(std::uint32_t byte) const;
    std::uint32_t byte_at(float x) const;
    /// The place for a caret before or after `byte`. With `by_word`, the start of a word.
    std::uint32_t step(std::uint32_t byte, bool forward, bool by_word) const;

    std::vector<Glyph> glyphs;
    std::vector<Line> lines;
    float size = 0, line_height = 0, baseline = 0;
    /// Of the longest paragraph, and of the longest word.
    float width = 0, word_width = 0;
    std::uint32_t bytes = 0;

private:
    void add_paragraph(Fonts& fonts, std::span<const FontId> font_list);
    void add_line(Fonts& fonts, Line line);

    std::string source_;
    std::uint64_t font_key_ = 0;
    std::vector<Line> paragraphs_;
    float limit_ = -1;
};

}  // namespace tactus::ui::detail
