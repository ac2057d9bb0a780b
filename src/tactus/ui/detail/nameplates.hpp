#pragma once

namespace tactus {
class World;
}

namespace tactus::ui::detail {

/// Gives each Nameplate a root that shows it, and keeps that up to date. All that it knows is in the world, so it
/// goes on from any snapshot.
void show_nameplates(World& world);

}  // namespace tactus::ui::detail
