#pragma once

#include <vector>

#include <tactus/scene/transform.hpp>

namespace tactus {

/// Puts an entity's Transform in another's space, and despawns it with that one. Spawn with it, `add` it to change
/// the parent, and `remove` it to detach; the Transform's numbers stay as they are.
///
/// Refused: a parent with no Transform, a cosmetic parent for a simulated child, and an entity as its own ancestor.
/// Children are despawned before their parent, and one that is given a despawned parent follows it at once.
struct Parent {
    Entity entity;

    static constexpr bool read_only = true;
    using Needs = Components<Transform>;
    TACTUS_FIELDS(Parent, entity)
};

/// The entity's children, newest first. In a tick, the simulated ones alone.
std::vector<Entity> children(const World& world, Entity entity);

// For saved games, which keep the order of siblings.

/// The children of each entity that has several, oldest first, with a null entity after each family.
std::vector<Entity> all_siblings(const World& world);
/// Puts the entity first among its parent's children. It does nothing to one that has no parent.
void make_newest_child(World& world, Entity entity);

}  // namespace tactus
