#include <algorithm>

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

/// As opposed to a digit, a sign or a mark.
bool is_letter(char32_t code) {
    if (code < 0x80) return among(code, U"AZaz");
    return !is_attached(code) &&
           !among(code,
                  U"\x80\u00bf\u00d7\u00d7\u00f7\u00f7\u0660\u0669\u06f0\u06f9\u2000\u2bff\u3000\u3004\ufe00\ufe6f"
                  U"\ufeff\ufeff\ufff0\ufffd\U0001f000\U0001faff");
}

/// The blocks of the scripts that run from right to left, and the controls that start such a run.
bool may_run_leftwards(char32_t code) {
    if (code < 0x590) return false;
    return code == 0x200f || code == 0x202b || code == 0x202e || code == 0x2067 ||
           among(code, U"\u0590\u08ff\ufb1d\ufdff\ufe70\ufefc\U00010800\U00010fff\U0001e800\U0001efff");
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
    return std::u32string_view(U"-‐–—").contains(before) && is_letter(after);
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
    return std::ranges::any_of(paragraph, may_run_leftwards, &Letter::code) && resolve_levels(paragraph);
}

}  // namespace tactus::ui::detail
