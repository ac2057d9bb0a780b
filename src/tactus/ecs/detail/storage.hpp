#pragma once

#include <memory>
#include <span>
#include <vector>

#include <tactus/ecs/detail/change_list.hpp>
#include <tactus/ecs/detail/entity_table.hpp>
#include <tactus/ecs/detail/page_memory.hpp>

namespace tactus::detail {

/// Entities in pages, with no templates and no rules about who may do what: World adds those.
class Storage {
public:
    ~Storage();

    EntityTable entities;

    // Archetypes (archetype_graph.cpp)

    /// The archetype of these components and all that they need.
    Archetype& archetype_of(std::span<const ComponentType::Getter> types, bool simulated);
    /// `from` with `type` added if it lacks it, and removed if it has it.
    Archetype& neighbour(Archetype& from, const ComponentType& type) {
        for (const Archetype::Edge& edge : from.edges) {
            if (edge.type == type.index) return *edge.to;
        }
        return add_edge(from, type);
    }
    /// In the order of queries: the archetypes that have the rarest of `types`, or all of them.
    std::span<Archetype* const> candidates(std::span<const TypeIndex> types) const;
    /// Sets `hooked` on every archetype that has, or will have, this component.
    void flag_hooked(TypeIndex type);

    // Rows (storage.cpp)

    const Page& page(std::uint32_t index) const { return pages_[index]; }
    /// Where the component's array starts in the page, or null.
    std::byte* array(TypeIndex type, std::uint32_t page) const {
        return type < arrays_.size() && page < arrays_[type].pages ? arrays_[type].by_page[page] : nullptr;
    }
    /// Whether anything has ever watched the component, which some page has.
    bool watched(TypeIndex type) const { return arrays_[type].watched; }
    std::size_t page_slots() const { return pages_.size(); }
    std::size_t page_bytes() const { return memory_.bytes_in_use(); }

    /// Gives the entity a row whose components are still to be constructed.
    Location append(Archetype& archetype, Entity entity) {
        if (archetype.full_pages == archetype.pages.size()) add_page(archetype);
        const std::uint32_t index = archetype.pages[archetype.full_pages];
        Page& page = pages_[index];
        const Location location = Location::of(index, page.size);
        page.entities()[page.size++] = entity;
        if (page.size == archetype.capacity) ++archetype.full_pages;
        ++archetype.entities;
        entities.place(entity, location);
        return location;
    }
    /// Gives a new row its defaults, apart from the components of `given`, and marks it all as changed.
    void complete(Location location, std::span<const ComponentType::Getter> given);
    /// Destroys the row and frees the id.
    void destroy(Entity entity, Location location);
    /// Carries the row to another archetype. New components get their defaults, apart from `given`.
    /// Without `defaults`, none of them is constructed.
    Location move(Entity entity, Location from, Archetype& to, const ComponentType* given, bool defaults = true);
    /// Puts the entities of a simulated archetype, all of which `order` has, in that order.
    void arrange(Archetype& archetype, std::span<const Entity> order);

    // Changes (changes.cpp)

    void watch(std::shared_ptr<ChangeList> list);
    /// Those of `rows` that a tick's `Changed<T>` is to see. Their values are noted, for the next time.
    RowMask differing(ChangeList& list, std::uint32_t page, const RowMask& rows) const;
    /// For values that cannot be compared in full, it is a tick's own marks that count. So before a tick those of the
    /// frame are dropped unless a difference shows, and after it those that are left are made to last.
    void discount_frame_marks() const;
    void confirm_tick_marks() const;
    /// Visits the pages of simulated entities that the list has changes for.
    void each_changed_page(const ChangeList& list, FunctionRef<void(std::uint32_t index, const Page&)> visit) const;
    /// A digest of the watched value, as `ChangeList::digests` has them.
    std::uint64_t digest(const ChangeList& list, Location location) const;
    void mark(TypeIndex type, Location location) const;
    static void mark(const Column& column, Location location) {
        for (ChangeList* list : column.watchers) list->touch(location.page()).set(location.row());
    }
    static void mark(const Column& column, std::uint32_t page, const RowMask& rows) {
        for (ChangeList* list : column.watchers) list->touch(page).include(rows);
    }

    // Maintenance (maintenance.cpp)

    void maintain(std::uint32_t most_rows_moved, std::uint32_t most_pages_released);

private:
    friend class Checkpointer;
    friend class StorageImage;

    Archetype& find_or_make(std::vector<const ComponentType*> types, bool simulated);
    Archetype& add_edge(Archetype& from, const ComponentType& type);

    void destroy_components();
    void add_page(Archetype& archetype);
    /// Makes a free index the archetype's last page, with no rows.
    Page& open_page(Archetype& archetype, std::uint32_t index, std::byte* memory);
    void release_page(Archetype& archetype, std::uint32_t index);
    void swap_pages(Archetype& archetype, std::uint32_t a, std::uint32_t b);
    /// Fills a row whose components are gone with another row, so that pages stay dense.
    void close_gap(Location gap);
    /// Moves one component, with its switch and its marks. `from` is left without.
    void carry(const Column& to_column, Location to, const Column& from_column, Location from);

    void attach(ChangeList& list, Archetype& archetype);
    void forget_abandoned_watchers();

    /// One component's arrays. Going through the page and its archetype instead takes twice the instructions, and in
    /// look-ups that miss the cache, those decide how many misses overlap.
    struct Arrays {
        std::vector<std::byte*> by_page;
        /// The size of `by_page`, in the form that is quickest to compare with.
        std::uint32_t pages = 0;
        bool watched = false;
    };

    PageMemory memory_;
    /// By component.
    std::vector<Arrays> arrays_;
    std::vector<Page> pages_;
    std::vector<std::uint32_t> free_pages_;
    std::vector<std::unique_ptr<Archetype>> owned_archetypes_;
    std::vector<Archetype*> archetypes_;
    /// By component.
    std::vector<std::vector<Archetype*>> archetypes_with_;
    std::vector<TypeIndex> hooked_types_;
    std::vector<std::shared_ptr<ChangeList>> watchers_;
    std::size_t next_maintained_ = 0;
};

}  // namespace tactus::detail
