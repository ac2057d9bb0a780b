#pragma once

#include <span>

#include <tactus/ecs/world.hpp>
#include <tactus/ui/geometry.hpp>

namespace tactus::editor {

struct Inset {
    /// Where the game's picture goes, in a window of this size.
    ui::Rect area;
    Vec2 window_size;
    bool grid = false;
    /// They get an outline, with their descendants.
    std::span<const Entity> outlined;
    float scale = 1;
};

/// Once the schedule has run: adds the passes that start `Target::window` with the game's picture.
void paint_inset(World& world, const Inset& inset);

/// Has the renderer show one of ViewAids' inspections, by its number, or with 0 the picture.
void inspect_surfaces(World& world, int inspection);

/// The entities and their descendants, up to `most` of them.
std::vector<Entity> with_descendants(const World& world, std::span<const Entity> entities, std::size_t most);

}  // namespace tactus::editor
