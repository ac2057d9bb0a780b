/// Where the parts of widgets lie, for drawing and input to agree on. `rect` is the item's own, on the screen.
#pragma once

#include <tactus/ui/detail/tree.hpp>

namespace tactus::ui::detail {

// In units.
inline constexpr float caption_gap = 16, text_inset = 12, arrow_room = 36, check_side = 24, knob_radius = 10;
inline constexpr float scroll_bar_room = 14, popup_padding = 5;

inline Rect inner_rect(const Item& item, Rect rect) {
    return {rect.min + item.box.padding_before, rect.max - item.box.padding_after};
}
/// Beside the caption, or under it. Controls take the right half where they can, so that those of a menu line up.
Rect control_rect(const Item& item, Rect rect);
/// The span that the middle of a slider's knob travels.
Rect slider_track(const Item& item, Rect rect);
Rect scroll_thumb(const Item& item, Rect rect);

/// An open drop-down's list.
struct Popup {
    Rect rect, rows;
    float row_height = 0;

    Popup(const Item& item, Rect area);
};

}  // namespace tactus::ui::detail
