#include <algorithm>
#include <cmath>

#include <tactus/core/utf8.hpp>
#include <tactus/ui/detail/text_block.hpp>

namespace tactus::ui::detail {

bool TextBlock::set(Fonts& fonts, std::string_view text, std::span<const FontId> font_list, float new_size,
                    bool one_line) {
    constexpr float largest_size = 1000;
    new_size = std::round(std::clamp(new_size, 1.0F, largest_size) * 4) / 4;
    std::uint64_t key = fonts.revision * 2 + (one_line ? 1 : 0);
    for (const FontId font : font_list) key = (key + font + 1) * 0x9e3779b97f4a7c15U;
    if (new_size == size && key == font_key_ && text == source_) return false;
    source_ = text;
    font_key_ = key;
    size = new_size;
    const FontMetrics metrics = fonts.source ? fonts.source->metrics(font_list[0], size) : FontMetrics{size, 0};
    line_height = std::ceil(std::max(metrics.ascent + metrics.descent, size * 1.25F));
    baseline = std::round((line_height + metrics.ascent - metrics.descent) / 2);

    glyphs.clear();
    paragraphs_.clear();
    width = word_width = 0;
    Fonts::Scratch& scratch = fonts.scratch;
    scratch.text.clear();
    scratch.letters.clear();
    while (!text.empty()) {
        char32_t code = take_code_point(text);
        if (code == '\r' && text.starts_with('\n') && !one_line) continue;
        if (code == '\n' && !one_line) {
            add_paragraph(fonts, font_list);
            continue;
        }
        if (code < ' ' || code == 0x7f) code = ' ';
        scratch.letters.push_back({code, static_cast<std::uint32_t>(scratch.text.size())});
        append_utf8(scratch.text, code);
    }
    add_paragraph(fonts, font_list);
    bytes = static_cast<std::uint32_t>(scratch.text.size());
    width = std::ceil(width);
    word_width = std::ceil(word_width);
    limit_ = -1;
    wrap(fonts, width);
    return true;
}

void TextBlock::add_paragraph(Fonts& fonts, std::span<const FontId> font_list) {
    Fonts::Scratch& scratch = fonts.scratch;
    const std::span<Letter> letters = scratch.letters;
    Line paragraph{.first = static_cast<std::uint32_t>(glyphs.size()), .right_to_left = analyse(letters)};
    float word = 0;
    for (std::size_t first = 0, end = 0; first < letters.size() && fonts.source; first = end) {
        const Letter& letter = letters[first];
        const bool space = is_space(letter.code);
        const bool soft = letter.code == soft_hyphen;
        for (end = first + 1; end < letters.size() && !soft; ++end) {
            const Letter& next = letters[end];
            if (next.break_before || next.code == soft_hyphen || next.level != letter.level ||
                is_space(next.code) != space)
                break;
        }
        const std::size_t end_byte = end < letters.size() ? letters[end].byte : scratch.text.size();
        const bool leftwards = letter.level % 2 == 1;
        scratch.glyphs.clear();
        const std::string_view run = std::string_view(scratch.text).substr(letter.byte, end_byte - letter.byte);
        fonts.source->shape(soft ? "-" : run, leftwards, font_list, size, scratch.glyphs);
        if (leftwards) std::ranges::reverse(scratch.glyphs);
        bool breaks = letter.break_before;
        if (breaks) word = 0;
        for (const ShapedGlyph& shaped : scratch.glyphs) {
            glyphs.push_back({shaped.id, letter.byte + shaped.cluster, shaped.offset, shaped.advance, 0, letter.level,
                              std::exchange(breaks, false), space, soft ? shaped.advance : 0});
            if (!soft) paragraph.width += shaped.advance;
            if (!space) word += shaped.advance;
        }
        word_width = std::max(word_width, word);
    }
    paragraph.end = static_cast<std::uint32_t>(glyphs.size());
    width = std::max(width, paragraph.width);
    paragraphs_.push_back(paragraph);
    scratch.letters.clear();
}

void TextBlock::wrap(Fonts& fonts, float limit) {
    limit = std::min(limit, width);
    if (limit_ == limit) return;
    limit_ = limit;
    lines.clear();
    for (Glyph& glyph : glyphs) glyph.show_hyphen(false);
    for (const Line& paragraph : paragraphs_) {
        std::uint32_t first = paragraph.first, word_start = first, cluster_start = first;
        float used = 0;
        for (std::uint32_t i = first; i < paragraph.end && paragraph.width > limit; ++i) {
            const Glyph& glyph = glyphs[i];
            const float hyphen = i > first ? glyphs[i - 1].hyphen : 0;
            if (glyph.break_before && (hyphen == 0 || used + hyphen <= limit)) word_start = i;
            if (i > first && glyph.byte != glyphs[i - 1].byte) cluster_start = i;
            used += glyph.advance;
            // A word that is wider than a line is cut between clusters.
            const std::uint32_t cut = word_start > first ? word_start : cluster_start;
            if (used <= limit || glyph.space || cut <= first) continue;
            if (cut == word_start) glyphs[cut - 1].show_hyphen(true);
            std::uint32_t end = cut;
            while (end > first && glyphs[end - 1].space) --end;
            add_line(fonts, {first, end, 0, paragraph.right_to_left});
            first = word_start = cluster_start = cut;
            i = cut - 1;
            used = 0;
        }
        add_line(fonts, {first, paragraph.end, 0, paragraph.right_to_left});
    }
}

void TextBlock::add_line(Fonts& fonts, Line line) {
    std::vector<std::uint32_t>& order = fonts.scratch.order;
    order.clear();
    std::uint8_t deepest = 0;
    for (std::uint32_t i = line.first; i < line.end; ++i) {
        order.push_back(i);
        deepest = std::max(deepest, glyphs[i].level);
    }
    for (int level = deepest; level > 0; --level) {
        const auto turns = [&](std::uint32_t index) { return glyphs[index].level >= level; };
        for (auto run = order.begin(); (run = std::find_if(run, order.end(), turns)) != order.end();) {
            const auto end = std::find_if_not(run, order.end(), turns);
            std::reverse(std::exchange(run, end), end);
        }
    }
    for (const std::uint32_t index : order) {
        glyphs[index].x = line.width;
        line.width += glyphs[index].advance;
    }
    lines.push_back(line);
}

float TextBlock::caret_x(std::uint32_t byte) const {
    if (glyphs.empty()) return 0;
    const auto after = std::ranges::lower_bound(glyphs, byte, {}, &Glyph::byte);
    const Glyph& glyph = after == glyphs.end() ? glyphs.back() : *after;
    const bool on_its_right = (glyph.level % 2 == 1) == (after != glyphs.end());
    return glyph.x + (on_its_right ? glyph.advance : 0);
}

std::uint32_t TextBlock::byte_at(float x) const {
    std::uint32_t best = bytes;
    for (const Glyph& glyph : glyphs) {
        if (std::abs(caret_x(glyph.byte) - x) < std::abs(caret_x(best) - x)) best = glyph.byte;
    }
    return best;
}

std::uint32_t TextBlock::step(std::uint32_t byte, bool forward, bool by_word) const {
    std::uint32_t before = 0;
    for (const Glyph& glyph : glyphs) {
        if (by_word && !glyph.break_before) continue;
        if (forward && glyph.byte > byte) return glyph.byte;
        if (glyph.byte < byte) before = glyph.byte;
    }
    return forward ? bytes : before;
}

}  // namespace tactus::ui::detail
