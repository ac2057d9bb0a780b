#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace tactus::ui::detail {

/// Takes the first code point off `text`. A byte that starts no valid sequence is taken alone, as U+FFFD.
char32_t take_code_point(std::string_view& text);

inline constexpr char32_t soft_hyphen = 0xad;

/// One code point of a paragraph.
struct Letter {
    char32_t code = 0;
    std::uint32_t byte = 0;
    /// Its embedding level: odd runs from right to left.
    std::uint8_t level = 0;
    /// A line may start with it.
    bool break_before = false;
};

/// Sets the levels and the breaks, and returns whether the paragraph runs from right to left. Breaks follow the main
/// rules of Unicode's line breaking, by blocks and not by tables.
bool analyse(std::span<Letter> paragraph);

/// A space at which a line may break.
bool is_space(char32_t code);

/// Sets the embedding levels by Unicode's bidirectional algorithm, and returns whether the paragraph runs from right
/// to left.
bool resolve_levels(std::span<Letter> paragraph);

}  // namespace tactus::ui::detail
