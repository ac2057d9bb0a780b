#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tactus/ecs/component.hpp>
#include <tactus/ecs/row_mask.hpp>

namespace tactus::detail {

struct ChangeList;
struct ErasedHooks;

/// One component's array, as it lies in every page of an archetype. A switchable tag has a RowMask there.
struct Column {
    const ComponentType* type;
    std::uint32_t offset, size;
    std::vector<ChangeList*> watchers;
};

/// The entities of one kind that have exactly one set of components.
struct Archetype {
    struct Slot {
        /// The entities' ids lie at offset 0, so 0 means that the component is absent.
        std::uint32_t offset = 0;
        std::uint16_t column = 0;
        bool watched = false;
    };
    /// Where adding or removing one component leads.
    struct Edge {
        TypeIndex type;
        Archetype* to;
    };

    /// `types` are in rising order of index.
    Archetype(std::span<const ComponentType* const> types, bool is_simulated);

    Slot slot(TypeIndex type) const { return type < slots.size() ? slots[type] : Slot{}; }
    bool has(TypeIndex type) const { return slot(type).offset != 0; }

    std::vector<Slot> slots;
    std::vector<Column> columns;
    /// The first `full_pages` are full and the others have room. Simulated rows have no gaps between them.
    std::vector<std::uint32_t> pages;
    std::uint32_t full_pages = 0;
    std::uint32_t capacity = 0;
    std::size_t page_bytes = 0, entities = 0;
    /// Counts up as archetypes are made.
    std::uint32_t number = 0;
    /// Queries visit simulated archetypes in the order of these digests of their components' names, which no history
    /// changes. Transient components have the second, so that they only break ties.
    std::array<std::uint64_t, 2> rank{};
    bool simulated;
    /// Rows are nothing but bytes: no destructor, switchable tag or watcher.
    bool plain = true;
    bool hooked = false;
    /// The world's cache of the hooks that concern it, and how many it had in all when that was filled.
    mutable std::vector<const ErasedHooks*> hooks;
    mutable std::size_t hooks_considered = 0;
    std::vector<Edge> edges;
};

struct Page {
    std::byte* data = nullptr;
    /// Null while the page's index is free.
    Archetype* archetype = nullptr;
    std::uint32_t size = 0;
    /// In `archetype->pages`.
    std::uint32_t position = 0;

    template <class T>
    T* at(std::uint32_t offset) const {
        return reinterpret_cast<T*>(data + offset);
    }
    Entity* entities() const { return at<Entity>(0); }
    std::byte* cell(const Column& column, std::uint32_t row) const {
        return data + column.offset + std::size_t{column.size} * row;
    }
};

}  // namespace tactus::detail
