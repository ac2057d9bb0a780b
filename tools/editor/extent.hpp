// The room that entities' models take up.
#pragma once

#include <span>

#include <tactus/ecs/world.hpp>

namespace tactus::editor {

/// In the entity's own space, and empty without a Model. It waits for the model.
Bounds model_bounds(World& world, Entity entity);
/// In the world, of their models alone.
Bounds world_bounds(World& world, std::span<const Entity> entities);
/// Appends the corners of the box around its model, in the world.
void append_corners(World& world, Entity entity, std::vector<Vec3>& corners);

/// For numbers that go into a file. Adding zero keeps a -0 out of it.
inline Vec3 to_millimetres(Vec3 metres) { return glm::round(metres * 1000.0F) / 1000.0F + 0.0F; }

}  // namespace tactus::editor
