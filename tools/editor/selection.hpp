#pragma once

#include <span>
#include <unordered_set>
#include <vector>

#include <tactus/ecs/entity.hpp>

namespace tactus::editor {

/// Entities in the order in which they were chosen.
class Selection {
public:
    std::span<const Entity> all() const { return ordered_; }
    bool contains(Entity entity) const { return members_.contains(entity); }
    /// The last chosen, which the inspector shows and the gizmo stands on; or the null entity.
    Entity primary() const { return ordered_.empty() ? Entity{} : ordered_.back(); }

    void set(std::vector<Entity> entities) {
        members_.clear();
        std::erase_if(entities, [&](Entity entity) { return !entity || !members_.insert(entity).second; });
        ordered_ = std::move(entities);
    }
    void toggle(Entity entity) {
        std::vector<Entity> entities = ordered_;
        if (std::erase(entities, entity) == 0) entities.push_back(entity);
        set(std::move(entities));
    }

private:
    std::vector<Entity> ordered_;
    std::unordered_set<Entity> members_;
};

}  // namespace tactus::editor
