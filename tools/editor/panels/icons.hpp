#pragma once

#include <tactus/ecs/world.hpp>

#include "theme.hpp"

namespace tactus::editor {

// clang-format off
enum class Icon {
    play, pause, step, stop, move, rotate, scale, world_axes, local_axes, magnet, grid, collider, path, brush, hidden, lock, undo, redo, save,
    plus, cross, search, folded, unfolded, model, instance, light, sun, camera, point, sound, image, code, note, warning,
};
// clang-format on

struct Badge {
    Icon icon;
    ImU32 colour;
};

/// Into the current window. `size` is in points.
void draw_icon(Icon icon, Vec2 centre, ImU32 colour, float size = 16);
Badge badge_of(const World& world, Entity entity);
Badge badge_of(Hint::Meaning asset_kind);

}  // namespace tactus::editor
