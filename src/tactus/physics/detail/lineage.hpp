#pragma once

#include <array>
#include <vector>

#include <tactus/ecs/world.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus::physics {

/// What an entity takes from its ancestors.
struct Inheritance {
    /// The space that its Transform is in. It is composed part by part, so that turning a parent leaves the scale
    /// exactly as it was; shear is dropped.
    Transform space;
    /// The topmost ancestor with a Body or a Character, if any.
    Entity carrier;
    /// Whether an ancestor has a dynamic Body, a Character or NavIgnored.
    bool roams = false;
    std::uint32_t depth = 0, snaps = 0;

    Transform to_world(const Transform& local) const;
    Vec3 position_within(Vec3 position) const;
    Quat rotation_within(Quat rotation) const;
};

Inheritance inheritance_of(const World& world, Entity entity);

/// Finds the bodies that move because an ancestor did, at no cost while none does.
class Lineage {
public:
    explicit Lineage(const World& world);

    /// A body with a parent has come or gone.
    void invalidate() { stale_ = true; }
    /// The entity's parent is changing, or it is ceasing to carry its descendants.
    void reparented(Entity entity, std::vector<Entity>& affected);
    void collect(std::vector<Entity>& affected);
    Restorer save() { return remember(below_, stale_); }

private:
    void rebuild();
    void add_descendants(Entity ancestor, std::vector<Entity>& affected) const;

    const World& world_;
    /// Of what a body inherits: its ancestors' Transforms, and whether one of them carries it.
    std::array<Watcher, 3> watchers_;
    /// Each ancestor with each body below it, sorted.
    std::vector<std::pair<Entity, Entity>> below_;
    bool stale_ = false;
};

}  // namespace tactus::physics
