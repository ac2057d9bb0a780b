#include <new>
#include <vector>

#include <fribidi.h>

#include <tactus/ui/detail/unicode.hpp>

namespace tactus::ui::detail {

bool resolve_levels(std::span<Letter> paragraph) {
    std::vector<FriBidiCharType> types;
    std::vector<FriBidiBracketType> brackets;
    for (const Letter& letter : paragraph) {
        types.push_back(fribidi_get_bidi_type(letter.code));
        brackets.push_back(fribidi_get_bracket(letter.code));
    }
    std::vector<FriBidiLevel> levels(paragraph.size());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    const auto count = static_cast<FriBidiStrIndex>(paragraph.size());
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &direction, levels.data()) == 0)
        throw std::bad_alloc();
    for (std::size_t i = 0; i < paragraph.size(); ++i) paragraph[i].level = static_cast<std::uint8_t>(levels[i]);
    return direction == FRIBIDI_PAR_RTL;
}

}  // namespace tactus::ui::detail
