#pragma once

#include <string>
#include <string_view>

#include <tactus/ecs/world.hpp>

namespace tactus::ui {

/// The path of an Image that shows a model: whole, evenly lit whatever the scene's light, and on a clear background.
/// It is 192 pixels square, and blank until it has been drawn, which happens once and for one model at a time. So ask
/// in `setup` for those that a menu will need. The models are drawn on the eighth render layer, far above the world.
std::string icon_of(World& world, std::string_view model);

}  // namespace tactus::ui
