#pragma once

#include <tactus/ecs/world.hpp>

namespace tactus::detail {

/// Has the widgets of preference_widgets.hpp show what has changed without them.
void sync_preference_widgets(World& world);

}  // namespace tactus::detail
