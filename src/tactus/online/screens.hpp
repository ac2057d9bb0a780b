#pragma once

#include <tactus/online/online.hpp>

namespace tactus {

/// Opens a menu in which to make a room, share it, join one, or play alone. It stays until the match starts, and shows
/// a room that the flags have joined too. From then on, a line at the top says when the connection is in trouble.
/// Call it again to bring the menu back, from which the player can also leave. It needs the UI.
void open_online_menu(World& world, std::string title = "Play online");

}  // namespace tactus
