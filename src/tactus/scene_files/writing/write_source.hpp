#pragma once

#include <tactus/scene_files/detail/roster.hpp>
#include <tactus/scene_files/writing/omission_log.hpp>

namespace tactus::scene_file {

/// The entities and resources that a file is written from: the world's own, or a copy for another thread.
class EntitySource {
public:
    virtual ~EntitySource() = default;

    virtual bool alive(Entity entity) const = 0;
    virtual void each_entity(FunctionRef<void(Entity)> visit) const = 0;
    /// A component that no file can name may come without its value.
    virtual void each_component(Entity entity, FunctionRef<void(const ComponentType&, const void*)> visit) const = 0;
    virtual const void* find_component(Entity entity, const ComponentType& type) const = 0;
    /// Throws if the value could not be loaded again.
    virtual void check_component(Entity entity, const ComponentType& type, const void* value) const = 0;
    virtual const void* resource(const Declarations::Resource& declared) const = 0;

    template <class T>
    const T* find(Entity entity) const {
        return static_cast<const T*>(find_component(entity, component_type<T>()));
    }
};

std::shared_ptr<const EntitySource> live_entities(World& world);
/// Copies the components that files can name or are plain, and these resources. It gives null if one of them cannot be
/// copied, or if a hook refuses a value: only writing from the world can say whether that one is in the file.
std::shared_ptr<const EntitySource> copy_entities(World& world, const Catalogue& catalogue,
                                                  std::span<const Declarations::Resource* const> resources);

/// All that writing a file reads.
struct WriteSource {
    std::shared_ptr<const EntitySource> entities;
    std::shared_ptr<const Roster> roster;
    /// Of the open scene.
    std::string path;
    /// Its file as it was opened, or null if it came from none.
    std::shared_ptr<const SceneSource> level;
    /// Those that stay saved under an Unsaved entity, since they were saved before they were given a parent.
    std::set<Entity> picked_up;
    SceneSources instances;
    SceneFinder finder;
    std::shared_ptr<const Catalogue> catalogue;
    std::shared_ptr<OmissionLog> omissions;
    /// A saved game leaves out the fields that have their defaults, so that they follow the code.
    bool follows_defaults = false;

    /// Null unless the entity is alive and part of the scene.
    const Roster::Member* member(Entity entity) const;
    /// The living entities that a saved game holds and that are no members, in a fixed order.
    std::vector<Entity> spawned_by_code() const;
    /// Those of a saved game, or else those that the scene's file has.
    std::vector<const Declarations::Resource*> resources(bool game) const;
};

/// Tells which entities a saved game holds, while the hierarchy stands still. It climbs through each ancestor once.
class SavedSet {
public:
    /// It borrows them all.
    SavedSet(const EntitySource& entities, const Roster& roster, const Catalogue& catalogue,
             const std::set<Entity>& picked_up)
        : entities_(entities), roster_(roster), catalogue_(catalogue), picked_up_(picked_up) {}
    explicit SavedSet(const WriteSource& source)
        : SavedSet(*source.entities, *source.roster, *source.catalogue, source.picked_up) {}

    bool contains(Entity entity);

private:
    /// Whether it is Unsaved, or a part of one that is.
    bool is_unsaved(Entity entity);

    const EntitySource& entities_;
    const Roster& roster_;
    const Catalogue& catalogue_;
    const std::set<Entity>& picked_up_;
    std::unordered_map<Entity, bool> unsaved_;
    std::vector<Entity> line_;
};

// These throw a Refusal (scene_writer.cpp).

struct Written {
    std::string text;
    /// Above every id in it.
    std::uint64_t next_id = 1;
};
/// `path` is where it will lie.
Written write_scene(const WriteSource& source, std::string_view path);
/// These members, which are in the order of the roster.
std::string write_captured(const WriteSource& source, std::span<const Roster::Member* const> members);

}  // namespace tactus::scene_file
