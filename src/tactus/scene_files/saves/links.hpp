// References between what a saved game holds and what it does not.
#pragma once

#include <tactus/ecs/world.hpp>
#include <tactus/scene_files/saves/census.hpp>

namespace tactus::scene_file {

/// What a saved game knows of an entity that it does not hold, and that has a link to or from one that it does.
struct UnsavedEntity {
    std::string id;
    Likeness likeness;
    /// Its references to saved entities, by a path such as "FollowCamera.target".
    std::map<std::string, Entity> links;
    /// If its parent is saved.
    Transform on_parent;
    TACTUS_FIELDS(UnsavedEntity, id, likeness, links, on_parent)
};

/// Calls `visit(path, reference)` for those that the entity's components hold, its Parent included.
void each_link(const WriteSource& source, Entity holder, FunctionRef<void(const std::string&, Entity)> visit);

/// The entities that loading a game leaves alive, in the world as `source` has it.
std::vector<Entity> surviving_entities(const WriteSource& source);

/// Carries the links of those entities through a load.
class Relinker {
public:
    /// Before anything is despawned: it takes the survivors off the parents that are about to go.
    Relinker(World& world, const WriteSource& before);

    struct Known {
        const UnsavedEntity* saved;
        Census::Match match;
    };
    /// Once the game's entities are in. With `same_scene`, the ids of the two rosters mean the same.
    void finish(const WriteSource& after, bool same_scene, std::span<const Known> known,
                std::span<const Entity> loaded);

private:
    struct Replaced {
        /// If it was part of the scene.
        std::string id;
        Likeness likeness;
    };
    struct Detached {
        Entity child, parent;
        Affine in_world;
    };

    void reattach(const WriteSource& after, FunctionRef<Entity(const Detached&)> parent_for);

    World& world_;
    std::vector<Entity> survivors_;
    /// Those that the survivors refer to.
    std::unordered_map<Entity, Replaced> replaced_;
    std::vector<Detached> detached_;
};

}  // namespace tactus::scene_file
