#pragma once

#include <memory_resource>

#include <tactus/ecs/world.hpp>
#include <tactus/scene_files/preloaded_entity.hpp>
#include <tactus/scene_files/reading/plan.hpp>

namespace tactus::scene_file {

/// Owns values of any component types.
class Values {
public:
    Values() = default;
    Values(const Values&) = delete;
    ~Values();

    /// A default one.
    void* make(const ComponentType& type);
    /// The type must be one that can be copied.
    void* copy(const ComponentType& type, const void* from);

private:
    std::pmr::monotonic_buffer_resource memory_;
    std::vector<std::pair<void (*)(void*) noexcept, void*>> destructors_;
};

/// A handle that is not null and never alive. Each `number` gives another, as a joint's two ends must be.
Entity gone_entity(std::uint32_t number);

/// A scene's components, made and ready to be moved into a world. Making it needs no world, so any thread can, and
/// nothing is spawned until all has been read. The constructor throws a Refusal.
class Stage {
public:
    /// A value of a saved game that is neither a component nor a resource, and may refer to entities.
    struct Extra {
        const ComponentType* type;
        Json json;
        void* value = nullptr;
    };

    /// `outside` gives the entity for an id that captured text or a saved game mentions and lacks, or null. A saved
    /// game lies over its `level`, if it has one, and `instances` are then that one's.
    Stage(std::shared_ptr<const SceneSource> scene, SceneSources instances, std::shared_ptr<const Catalogue> catalogue,
          FunctionRef<Entity(std::string_view id)> outside, std::shared_ptr<const SceneSource> level = nullptr,
          std::vector<Extra> extras = {});
    static Entity nothing_outside(std::string_view /*id*/) { return {}; }
    /// A scene that is one instance of another. The files come from `known`, or else through `finder`.
    static std::shared_ptr<Stage> of_instance(std::string_view id, std::string_view path, std::string_view within,
                                              const SceneSources& known, const SceneFinder& finder,
                                              std::shared_ptr<const Catalogue> catalogue);

    struct Component {
        const Catalogue::Entry* entry;
        void* value;
        /// The last object that described it.
        Json place;
        /// It has references to entities of the stage.
        bool refers = false;
        /// A saved game has some of it.
        bool stored = false;
    };
    struct Staged {
        std::string id, instance;
        /// The path of its Model.
        std::string_view model;
        Kept kept;
        std::uint32_t parent = nobody, first_component = 0, component_count = 0;
        bool removed = false;
        /// Whether a file says so, and whether it is so for that or any other reason.
        bool said_simulated = false, simulated = false;
        /// In a saved game: code had spawned it.
        bool spawned = false;
        /// A saved game says something of it.
        bool stored = false;
    };
    struct Resource {
        const Declarations::Resource* declared;
        void* value;
    };

    std::span<const Component> components_of(const Staged& entity) const {
        return {components_.data() + entity.first_component, entity.component_count};
    }
    /// Until they are spawned, references hold an entity's index. This is that, or `nobody` for any other handle.
    static std::uint32_t index_in(Entity reference) {
        return reference.generation == staged_generation ? reference.slot() : nobody;
    }

    /// Makes the entity simulated, with its ancestors.
    void make_simulated(std::uint32_t index);
    /// With their defaults.
    void add_missing_resources();
    /// In order, until `visit` returns false.
    void each_entity(FunctionRef<bool(PreloadedEntity)> visit) const;
    /// Refuses what the world's hooks would.
    void check(const World& world) const;
    /// Ids for `spawn`, by index. Some of the `handles` may have been found already.
    std::vector<Entity> reserve(World& world, std::vector<Entity> handles = {}) const;
    /// Points every reference at its entity's handle.
    void bind(std::span<const Entity> handles);
    /// After that, moves the components and resources into the world, and returns the entities, whose hooks have yet
    /// to run. It is not for a query.
    std::vector<Entity> place(World& world, std::span<const Entity> handles);
    /// The same without the resources. It leaves out those whose handles are null.
    std::vector<Entity> place_entities(World& world, std::span<const Entity> handles);
    /// Both, and the hooks.
    void spawn(World& world, std::span<const Entity> handles);

    std::shared_ptr<const SceneSource> source, level;
    SceneSources instances;
    std::vector<Staged> entities;
    /// Those that are not removed, parents first.
    std::vector<std::uint32_t> order;
    std::vector<Resource> resources;
    std::vector<Extra> extras;
    Kept resources_kept;
    /// A saved game's changes to entities that the level no longer has.
    Kept stale_changes;
    /// The handles that stand for the entities that a saved game refers to and lacks, by id.
    std::map<std::string, Entity, std::less<>> gone;
    /// For the log.
    std::vector<std::string> notes;
    std::set<std::string, std::less<>> models;

private:
    class Reader;
    /// It is even, so no such entity is ever alive.
    static constexpr std::uint32_t staged_generation = ~std::uint32_t{1};

    struct Referrer {
        const Description* type;
        void* value;
    };

    void mark_simulated(std::uint32_t index);
    /// Lays out all that `check`, `reserve` and `spawn` need, so that they touch little memory.
    void arrange();
    [[noreturn]] void refuse(std::uint32_t index, std::size_t component, std::string cause) const;
    Entity reference_to(std::uint32_t index) const;
    void redirect(FunctionRef<Entity(std::uint32_t index)> target);

    std::shared_ptr<const Catalogue> catalogue_;
    Values values_;
    std::vector<Component> components_;

    std::vector<SpawnGroup> groups_;
    /// Beside `order`: each entity's group, and what references to it hold.
    std::vector<std::uint32_t> group_of_;
    std::vector<Entity> references_;
    /// The references of components to entities of the stage: those that can be pointed at, and the components that
    /// may have theirs in a converted type.
    std::vector<Entity*> parent_links_;
    std::vector<Referrer> referrers_;
};

}  // namespace tactus::scene_file
