#pragma once

namespace tactus {

class App;
class World;

/// Adds the engine's own plugins, through the same schedule that a game uses.
void add_default_plugins(World& world);
/// The same for a world with no GPU. It still has the renderer's resources and the names of its entries.
void add_default_plugins_but_renderer(World& world);

void add_fixed_update(World& world, App& app);

}  // namespace tactus
