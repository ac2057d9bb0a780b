#include <algorithm>
#include <array>

#include <tactus/ui/detail/unicode.hpp>

namespace tactus::ui::detail {
namespace {

/// `ranges` holds pairs of a first and a last code point.
bool among(char32_t code, std::u32string_view ranges) {
    for (std::size_t i = 0; i < ranges.size(); i += 2) {
        if (code >= ranges[i] && code <= ranges[i + 1]) return true;
    }
    return false;
}

/// Combining marks, joiners, variation selectors and skin tones: they go with the letter before them.
bool is_attached(char32_t code) {
    return code >= 0x300 && among(code,
                                  U"\u0300\u036f\u1ab0\u1aff\u1dc0\u1dff\u200c\u200d\u20d0\u20ff\u3099\u309a"
                                  U"\ufe00\ufe0f\ufe20\ufe2f\U0001f3fb\U0001f3ff\U000e0020\U000e01ef");
}

/// Han, kana and emoji, between any two of which a line may break. Korean breaks at its spaces.
bool is_ideograph(char32_t code) {
    return code >= 0x2e80 &&
           among(code, U"\u2e80\u9fff\ua000\ua4cf\uf900\ufaff\uff01\uffef\U0001f300\U0001faff\U00020000\U0003ffff");
}

enum Bidi : std::uint8_t { leftward, rightward, number, neutral };

Bidi bidi_class(char32_t code) {
    if (among(code, U"09\u0660\u0669\u06f0\u06f9")) return number;
    if (code < 0x80) return among(code, U"AZaz") ? rightward : neutral;
    if (among(code, U"\u0590\u08ff\u200f\u200f\ufb1d\ufdff\ufe70\ufefc\U00010800\U00010fff\U0001e800\U0001efff"))
        return leftward;
    const bool sign = among(code,
                            U"\x80\u00bf\u00d7\u00d7\u00f7\u00f7\u2000\u200d\u2010\u2bff\u3000\u3004\ufe00\ufe6f"
                            U"\ufeff\ufeff\ufff0\ufffd\U0001f000\U0001faff");
    return sign || is_attached(code) ? neutral : rightward;
}

/// Leaves each letter's class in its level.
void classify(std::span<Letter> letters) {
    for (std::size_t i = 0; i < letters.size(); ++i)
        letters[i].level = i > 0 && is_attached(letters[i].code) ? letters[i - 1].level : +bidi_class(letters[i].code);
    const auto is_number = [&](std::size_t i) { return i < letters.size() && letters[i].level == number; };
    for (std::size_t i = 0; i < letters.size(); ++i) {
        const bool before = is_number(i - 1), after = is_number(i + 1);
        if ((before && after && std::u32string_view(U".,:/+-").contains(letters[i].code)) ||
            ((before || after) && std::u32string_view(U"%$#°€£¥").contains(letters[i].code))) {
            letters[i].level = number;
        }
    }
}

/// A closing bracket faces the way of the one that it closes.
void pair_brackets(std::span<Letter> letters) {
    std::array<std::uint8_t, 63> open{};
    std::size_t depth = 0;
    for (Letter& letter : letters) {
        if (std::u32string_view(U"([{").contains(letter.code) && depth < open.size()) open[depth++] = letter.level;
        if (std::u32string_view(U")]}").contains(letter.code) && depth > 0) letter.level = open[--depth];
    }
}

bool set_levels(std::span<Letter> letters) {
    if (std::ranges::all_of(letters, [](const Letter& letter) { return letter.code < 0x590; })) return false;
    classify(letters);
    const auto strong = std::ranges::find_if(letters, [](const Letter& letter) { return letter.level <= rightward; });
    const bool base = strong != letters.end() && strong->level == leftward;
    const auto level_for = [base](bool leftwards) -> std::uint8_t { return leftwards ? 1 : base ? 2 : 0; };

    bool leftwards = base;
    for (std::size_t i = 0; i < letters.size();) {
        const std::uint8_t kind = letters[i].level;
        if (kind != neutral) {
            if (kind != number) leftwards = kind == leftward;
            letters[i++].level = kind == number && leftwards ? 2 : level_for(leftwards);
            continue;
        }
        std::size_t end = i;
        while (end < letters.size() && letters[end].level == neutral) ++end;
        // A number sides with the letters before it.
        const bool next = end == letters.size()          ? base
                          : letters[end].level == number ? leftwards
                                                         : letters[end].level == leftward;
        for (; i < end; ++i) letters[i].level = level_for(next == leftwards ? next : base);
    }
    pair_brackets(letters);
    return base;
}

bool may_break(char32_t before, char32_t after) {
    if (is_space(after) || is_attached(after) || before == 0x200d) return false;
    if (is_space(before) || before == soft_hyphen) return true;
    if (is_ideograph(before) || is_ideograph(after)) {
        constexpr std::u32string_view never_first =
            U"!),.:;?]}%"
            U"’”…、。々〉》」』】〕〜ぁぃぅぇぉっゃゅょゎゝゞァィゥェォッャュョヮヵヶ・ーヽヾ！），．：；？］｝\u00a0";
        constexpr std::u32string_view never_last = U"([{‘“〈《「『【〔（［｛\u00a0";
        return !never_first.contains(after) && !never_last.contains(before);
    }
    return std::u32string_view(U"-‐–—").contains(before) && bidi_class(after) <= rightward;
}

}  // namespace

bool is_space(char32_t code) { return code == ' ' || code == 0x200b || code == 0x3000; }

char32_t take_code_point(std::string_view& text) {
    const auto lead = static_cast<std::uint8_t>(text[0]);
    const std::size_t length = lead < 0x80 ? 1 : lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    bool valid = length != 0 && length <= text.size() && lead <= 0xf4;
    char32_t code = length == 1 ? lead : lead & (0x7fU >> length);
    for (std::size_t i = 1; valid && i < length; ++i) {
        valid = (text[i] & 0xc0) == 0x80;
        code = code << 6 | (text[i] & 0x3f);
    }
    constexpr char32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    valid = valid && code >= least[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    text.remove_prefix(valid ? length : 1);
    return valid ? code : 0xfffd;
}

bool analyse(std::span<Letter> paragraph) {
    for (std::size_t i = 1; i < paragraph.size(); ++i)
        paragraph[i].break_before = may_break(paragraph[i - 1].code, paragraph[i].code);
    return set_levels(paragraph);
}

}  // namespace tactus::ui::detail
