#include <tactus/ui/touch_controls.hpp>

namespace tactus::ui {
namespace {

/// The first button is in the corner. The others go to its left and above it, and then on upwards in pairs.
Node place_of_touch_button(std::size_t index) {
    constexpr float edge = 16, first_side = 84, side = 62, gap = 8;
    if (index == 0) return {.anchor = Anchor::bottom_right, .margin = edge, .width = first_side, .height = first_side};
    const bool left = index % 2 == 1;
    const std::size_t rows_below = (index - 1) / 2;
    const float bottom = edge + (left ? 0 : first_side + gap) + static_cast<float>(rows_below) * (side + gap);
    return {.anchor = Anchor::bottom_right,
            .margin = {0, 0, edge + (left ? first_side + gap : 0), bottom},
            .width = side,
            .height = side};
}

}  // namespace

Element touch_controls(World& world, TouchControls controls) {
    const Node filling{.anchor = Anchor::centre, .width = percent(100), .height = percent(100)};
    const Element made = root(world, {.width = percent(100), .height = percent(100), .layer = -1, .true_size = true});
    if (controls.drag) made.touch_drag(std::move(*controls.drag), filling);
    if (controls.stick) {
        made.touch_stick(std::move(*controls.stick),
                         {.anchor = Anchor::bottom_left, .width = percent(45), .height = percent(65), .padding = 20});
    }
    for (std::size_t i = 0; i < controls.buttons.size(); ++i)
        made.touch_button(std::move(controls.buttons[i]), place_of_touch_button(i));
    return made;
}

}  // namespace tactus::ui
