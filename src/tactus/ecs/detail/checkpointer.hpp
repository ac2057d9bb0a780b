#pragma once

#include <tactus/ecs/detail/checkpoint.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus::detail {

/// Takes and restores checkpoints of a world's simulated part, at a cost that follows what has changed. It watches
/// every simulated component for that. It runs no hooks, and leaves cosmetic entities alone.
class Checkpointer {
public:
    explicit Checkpointer(World& world) : world_(world), storage_(world.storage_) {}
    Checkpointer(const Checkpointer&) = delete;
    ~Checkpointer();

    /// Misuse if a component can be neither copied nor cloned.
    Checkpoint take(EventStream::MayTick may_tick);
    /// Only the entities, which a tick may ask for between its systems.
    Checkpoint take_entities();
    void restore(const Checkpoint& checkpoint, EventStream::MayTick may_tick);

    // For the portable form.

    /// That of these components and all that they need.
    const Archetype& archetype_of(std::vector<const ComponentType*> types) {
        return storage_.find_or_make(std::move(types), true);
    }

    struct Resource {
        std::string_view name;
        /// Null without reflection.
        const Description* description;
        /// Null while a restore has taken it away.
        void* value;
        bool simulated;
        TypeIndex type;
    };
    /// Those that are or may come to be part of the simulation.
    std::vector<Resource> resources() const;
    /// Its value, after putting it back if a restore has taken it away.
    void* reveal(const Resource& resource) { return world_.resources_.reveal(resource.type); }
    /// Makes it part of the simulation, as a tick's writing to it does.
    void make_simulated(TypeIndex resource) { world_.note_written_in_tick(resource); }

    /// The entities that one query with `Changed<T>` is yet to see, with digests of what it saw of them last.
    struct UnseenChanges {
        std::string query;
        std::vector<std::pair<Entity, std::uint64_t>> entities;
        TACTUS_FIELDS(UnseenChanges, query, entities)
    };
    std::vector<UnseenChanges> unseen_changes() const;
    /// Makes every simulated component count as changed, except to those queries.
    void set_unseen_changes(std::span<const UnseenChanges> all);

private:
    ChangeList& tracker_of(const ComponentType& type);
    std::shared_ptr<const PageCopy> copy_page(std::uint32_t index);
    /// Null if the page's archetype has changed since.
    const PageCopy* last_copy(std::uint32_t index) const;
    void forget_changes();
    void each_simulated(FunctionRef<void(Archetype&)> visit) const;
    void each_changed_query(FunctionRef<void(const std::string& name, ChangeList&)> visit) const;

    // checkpointer_restore.cpp
    bool has_same_rows(const Archetype& archetype, const ArchetypeCopy* copy);
    void restore_rows(const Checkpoint& checkpoint, std::span<Archetype* const> archetypes);
    void bring_back(Archetype& archetype, const PageCopy& copy, std::uint32_t row);
    void restore_values(std::uint32_t index, const PageCopy& copy);
    void restore_marks(const Checkpoint::Marks& marks) const;

    World& world_;
    Storage& storage_;
    /// By component.
    std::vector<std::shared_ptr<ChangeList>> trackers_;
    /// By page: what it held when its trackers were last cleared.
    std::vector<std::shared_ptr<const PageCopy>> copies_;
    std::shared_ptr<const std::vector<std::uint32_t>> generations_;
    std::uint64_t generations_revision_ = 0, last_stamp_ = 0;
};

}  // namespace tactus::detail
