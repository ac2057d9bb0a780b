// The parts of a saved game that a scene lacks.
#pragma once

#include <tactus/scene/transform.hpp>
#include <tactus/scene_files/reading/stage.hpp>
#include <tactus/scene_files/writing/write_source.hpp>

namespace tactus::scene_file {

struct Library;

/// What a saved game knows of the scene's file that it holds the differences from.
struct SavedLevel {
    /// Of that file and its instances' files, in hexadecimal.
    std::string digest;
    /// An entity with this id or a higher one has come with a patch.
    std::uint64_t next_id = 1;
    TACTUS_FIELDS(SavedLevel, digest, next_id)

    static SavedLevel of(const SceneSource& level, const SceneSources& instances);
};

struct SavedHierarchy {
    /// Children of one parent, oldest first, unless loading gives them that order anyway.
    std::vector<std::vector<Entity>> siblings;
    /// Where entities are in the world, if their parent may be missing when the game is loaded.
    std::vector<std::pair<Entity, Transform>> in_world;
    TACTUS_FIELDS(SavedHierarchy, siblings, in_world)
};

/// One of the game's that is reflected, and can be made and copied.
struct ReflectedResource {
    const ComponentType* type;
    void* value;
    bool written_in_ticks;
};
std::vector<ReflectedResource> reflected_resources(World& world);

/// What a saved game takes from the world, beside its entities and resources. Any thread may then read it.
struct Moment {
    /// It names the resources and events that are left out.
    Moment(World& world, const WriteSource& source);

    struct Value {
        const ComponentType* type;
        const void* value;
    };
    /// One that a tick's reader has yet to read.
    struct Event : Value {
        std::string system;
        std::uint32_t reader = 0;
    };

    Values values;
    std::vector<Value> states;
    /// The game's reflected resources that it has not named: those that a tick has written to, and the others.
    std::vector<Value> tick_resources, other_resources;
    std::vector<Event> events;
    /// From `all_siblings`.
    std::vector<Entity> siblings;
};

// These throw a Refusal.

std::string write_game(const WriteSource& source, const Moment& moment);
/// All is read and checked before anything changes. During a query, the world changes when that ends.
/// Outside one, `reclaim` may give handles for the stage's entities, once the old ones have gone.
using Reclaim = std::function<std::vector<Entity>(const Stage&)>;
void load_game(Library& library, std::string bytes, std::string name, const Reclaim& reclaim = {});

}  // namespace tactus::scene_file
