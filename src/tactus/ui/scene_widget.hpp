#pragma once

#include <tactus/scene/transform.hpp>
#include <tactus/ui/element.hpp>

namespace tactus::ui {

/// A piece of UI that is kept in scenes and saved games, and set in the editor. One whose Parent has a SceneWidget too
/// lies within that. To change what shows, write to this component.
struct SceneWidget {
    enum class Kind : std::uint8_t { box, panel, list, menu, label, image, button, progress_bar, check_box, slider };

    Kind kind = Kind::label;
    /// A label's or a button's, in which `{action}` names a control if it is a label; or a control's caption.
    std::string text;
    std::string image;
    /// Of a bar or a slider, from 0 to 1. A check box is checked above 0.
    float value = 0;
    /// The `Input::signal` that a button sends, a menu on Escape, and a slider or a check box with the new value. The
    /// game answers by writing `value`, so that a tick can own it. With none, the control shows what the player chose.
    std::string signal;
    /// Of a panel, a menu or a bar, or an image's tint. Without it, the Theme's.
    std::optional<Colour> colour;
    /// Of a label.
    TextStyle style;
    /// Siblings go from the lowest to the highest, and then in the order of their spawning.
    int order = 0;
    Node layout;

    static constexpr bool unhashed = true;
    using Needs = Components<Transform>;
    friend bool operator==(const SceneWidget&, const SceneWidget&) = default;
    TACTUS_FIELDS(SceneWidget, kind, text, image | hint::image, value | hint::range(0, 1), signal, colour, style, order,
                  layout)
};

/// The node that shows an entity's SceneWidget, from the frame after its spawning. It is made anew when the tree
/// changes.
Element element_of(World& world, Entity widget);

namespace detail {
/// Brings those nodes up to date.
void show_scene_widgets(World& world);
}  // namespace detail

}  // namespace tactus::ui
