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
/// the Preferences as they now are, and write to them.
void add_preference_widgets(World& world, const ui::Element& parent, const std::vector<BusSlider>& buses = {});

}  // namespace tactus
