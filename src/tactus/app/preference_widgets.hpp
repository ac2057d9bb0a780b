#pragma once

#include <string>
#include <vector>

#include <tactus/ui/element.hpp>

namespace tactus {

/// A slider for the volume of one bus.
struct BusSlider {
    std::string caption, bus;
};

/// Adds to `parent` the widgets that every settings menu has: frame rate, quality, full screen and volume. They show
/// the Preferences as they now are, and write to them. A save notice comes last.
void add_preference_widgets(World& world, const ui::Element& parent, const std::vector<BusSlider>& buses = {});

/// Adds a label that is shown while the player's settings or bindings could not be saved, and says why.
void add_save_notice(World& world, const ui::Element& parent);

/// What to call an action in a menu. `opposite` is for its bindings with a negative scale.
struct ActionCaption {
    std::string action, caption, opposite;
};

/// Adds a key button for every binding of every action, and a button that brings the game's own back. The actions of
/// `captions` come first, and the others go by their names.
void add_binding_widgets(World& world, const ui::Element& parent, std::vector<ActionCaption> captions = {});

/// A whole menu of both kinds of widget, with a button that calls `on_close`, as going back does.
ui::Element settings_menu(World& world, const ui::Handler<>& on_close, const std::vector<BusSlider>& buses = {},
                          std::vector<ActionCaption> captions = {});

namespace detail {
/// Has these widgets show what has changed without them.
void sync_preference_widgets(World& world);
}  // namespace detail

}  // namespace tactus
