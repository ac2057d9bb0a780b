#pragma once

namespace tactus {

class World;

/// Adds the engine's own plugins, through the same schedule that a game uses.
void add_default_plugins(World& world);

}  // namespace tactus
