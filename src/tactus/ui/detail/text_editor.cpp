#include <algorithm>

#include <tactus/core/utf8.hpp>
#include <tactus/ui/detail/text_editor.hpp>

namespace tactus::ui::detail {
namespace {

/// At most `most` code points of `text`, as a text block shows them on one line.
std::string single_line(std::string_view text, std::size_t most = std::string::npos) {
    std::string shown;
    for (; !text.empty() && most > 0; --most) {
        const char32_t code = take_code_point(text);
        append_utf8(shown, code < ' ' || code == 0x7f ? ' ' : code);
    }
    return shown;
}

}  // namespace

void TextEditor::move_to(std::uint32_t byte, bool selecting) {
    caret = byte;
    if (!selecting) anchor = byte;
    still_seconds = 0;
}

void TextEditor::keep_in_view(const TextBlock& text, float width) {
    // The game may have put other text there, in which these bytes are in the middle of a letter.
    for (std::uint32_t* byte : {&caret, &anchor}) {
        if (*byte != 0 && !text.empty()) *byte = text.step(*byte - 1, true, false);
        *byte = std::min(*byte, text.bytes);
    }
    const float x = text.caret_x(caret);
    shift = std::round(std::max(0.0F, std::min({std::max(shift, x - width), x, text.width - width})));
}

std::string TextEditor::selected(const TextField& field) const {
    const std::string shown = single_line(field.text);
    const auto [first, end] = selection();
    return shown.substr(std::min<std::size_t>(first, shown.size()), end - first);
}

bool TextEditor::replace(TextField& field, std::string_view text) {
    std::string result = single_line(field.text);
    const std::size_t first = std::min<std::size_t>(selection().first, result.size());
    result.erase(first, selection().second - selection().first);
    const auto length = std::ranges::count_if(result, [](char byte) { return (byte & 0xc0) != 0x80; });
    const std::string added = single_line(text, std::max<std::int64_t>(0, std::int64_t{field.max_length} - length));
    result.insert(first, added);
    move_to(static_cast<std::uint32_t>(first + added.size()), false);
    return std::exchange(field.text, result) != result;
}

bool TextEditor::cycle(TextField& field, const TextBlock& text, int direction) {
    constexpr std::string_view wheel = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.-_ ";
    anchor = text.step(caret, false, false);
    const std::string letter = selected(field);
    const std::size_t place = letter.size() == 1 ? wheel.find(letter) : std::string::npos;
    return replace(field,
                   wheel.substr(place == std::string::npos ? 0 : (place + wheel.size() + direction) % wheel.size(), 1));
}

}  // namespace tactus::ui::detail
