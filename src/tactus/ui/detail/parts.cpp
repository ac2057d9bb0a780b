#include <tactus/ui/detail/parts.hpp>

namespace tactus::ui::detail {

Rect control_rect(const Item& item, Rect rect) {
    Rect control = inner_rect(item, rect);
    const float width = control.size().x;
    if (item.kind == Kind::check_box) {
        const Vec2 side(item.control_width);
        const Vec2 corner{item.text.empty() ? control.min.x : control.max.x - side.x,
                          std::floor(control.centre().y - side.y / 2)};
        return {corner, corner + side};
    }
    if (item.text.empty()) return control;
    if (item.stacked) return {control.min + Vec2(0, item.text.height()), control.max};
    const float spare = width - item.text.width - item.pixels(caption_gap);
    control.min.x =
        control.max.x - std::min(width, std::max(item.control_width, std::min(std::round(width * 0.55F), spare)));
    return control;
}

Rect slider_track(const Item& item, Rect rect) {
    Rect track = control_rect(item, rect);
    track.min.x += item.pixels(knob_radius);
    track.max.x -= item.pixels(knob_radius) + (item.value.empty() ? 0 : std::round(item.value.size * 2.9F));
    track.max.x = std::max(track.max.x, track.min.x + 1);
    return track;
}

Rect scroll_thumb(const Item& item, Rect rect) {
    const float inset = item.pixels(item.panel ? 10 : 0), travel = rect.size().y - 2 * inset;
    const float length =
        std::min(travel, std::max(item.pixels(24), travel * item.size.y / (item.size.y + item.scroll_range)));
    const float top = rect.min.y + inset + (travel - length) * item.scrolled() / item.scroll_range;
    const float right = rect.max.x - item.pixels(item.panel ? 5 : 1);
    return {{right - item.pixels(6), top}, {right, top + length}};
}

Popup::Popup(const Item& item, Rect area) : row_height(item.text.line_height + item.pixels(10)) {
    const Rect control = control_rect(item, item.rect());
    const float padding = item.pixels(popup_padding), gap = item.pixels(4);
    const float wanted = row_height * std::min(static_cast<float>(item.options.size()), 8.5F) + 2 * padding;
    const float below = area.max.y - control.max.y - 2 * gap, above = control.min.y - area.min.y - 2 * gap;
    const bool upwards = wanted > below && above > below;
    const float height = std::floor(std::min(wanted, std::max(upwards ? above : below, row_height + 2 * padding)));
    const float top = upwards ? control.min.y - gap - height : control.max.y + gap;
    rect = {{control.min.x, top}, {control.max.x, top + height}};
    rows = rect.grown(-padding);
}

}  // namespace tactus::ui::detail
