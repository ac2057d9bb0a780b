#pragma once

#include <tactus/scene_files/reading/stage.hpp>

namespace tactus::scene_file {

/// Makes in the world the changes that lead from one stage to another, wherever play has made none of its own.
/// `handles` are those of `old`, by index, dead or alive. It returns those of `fresh`, and uses both stages up.
std::vector<Entity> merge_stages(World& world, Stage& old, std::span<const Entity> handles, Stage& fresh);

/// Adds or replaces a component, from `value`. A Transform does not glide to its place. What a hook refuses is logged.
void put_component(World& world, Entity entity, const ComponentType& type, void* value);
/// The same for removing some.
void drop_components(World& world, Entity entity, std::vector<const ComponentType*> types);

}  // namespace tactus::scene_file
