// The other end of bidi.js.
#include <vector>

#include <tactus/core/web/script.hpp>
#include <tactus/ui/detail/unicode.hpp>

TACTUS_SCRIPT(bool, bidi, resolve, std::uint32_t* codes_then_levels, std::size_t count)

namespace tactus::ui::detail {

bool resolve_levels(std::span<Letter> paragraph) {
    std::vector<std::uint32_t> numbers;
    numbers.reserve(paragraph.size());
    for (const Letter& letter : paragraph) numbers.push_back(letter.code);
    const bool right_to_left = tactus_bidi_resolve(numbers.data(), numbers.size());
    for (std::size_t i = 0; i < paragraph.size(); ++i) paragraph[i].level = static_cast<std::uint8_t>(numbers[i]);
    return right_to_left;
}

}  // namespace tactus::ui::detail
