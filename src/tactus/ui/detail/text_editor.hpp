#pragma once

#include <tactus/ui/detail/text_block.hpp>
#include <tactus/ui/widgets.hpp>

namespace tactus::ui::detail {

/// The caret and the selection of the text field that is being edited, as bytes of its text.
struct TextEditor {
    std::uint32_t caret = 0, anchor = 0;
    /// How far the text is moved to the left to keep the caret in view, in pixels.
    float shift = 0;
    float still_seconds = 0;

    std::pair<std::uint32_t, std::uint32_t> selection() const {
        return {std::min(caret, anchor), std::max(caret, anchor)};
    }
    bool caret_shows() const { return static_cast<int>(still_seconds * 2) % 2 == 0; }

    void move_to(std::uint32_t byte, bool selecting);
    /// After the text or the field's width may have changed.
    void keep_in_view(const TextBlock& text, float width);
    std::string selected(const TextField& field) const;
    /// Puts as much of `text` as fits in the place of the selection, on one line. Returns whether the field changed.
    bool replace(TextField& field, std::string_view text);
    /// For a gamepad: turns the letter before the caret into the next or the previous one, or adds the first.
    bool cycle(TextField& field, const TextBlock& text, int direction);
};

}  // namespace tactus::ui::detail
