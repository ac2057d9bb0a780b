#pragma once

#include <list>

#include <tactus/core/error.hpp>
#include <tactus/ecs/detail/checkpoint.hpp>

namespace tactus::detail {

/// A copy of a Storage. It keeps every row's page and place, and the order of the archetypes, because those decide the
/// order of queries.
class StorageImage {
public:
    static Result<StorageImage> of(const Storage& storage);
    /// If copying a component throws, the storage is as it was.
    void restore(Storage& storage) const;

private:
    struct FreeLarge {
        std::size_t bytes;
        void operator()(std::byte* memory) const { free_large(memory, bytes); }
    };
    struct ArchetypeImage {
        std::vector<const ComponentType*> types;
        bool simulated;
        std::vector<std::uint32_t> pages, sizes;
        std::uint32_t full_pages;
    };
    /// What a tick's `Changed<T>` has yet to see.
    struct Unseen {
        std::weak_ptr<ChangeList> list;
        ChangeList contents;
    };

    void copy_rows(const Storage& storage);
    /// Destroys every row and archetype. It returns the pages' memory, by index, to be used again.
    static std::vector<std::span<std::byte>> empty(Storage& storage);
    void restore_watchers() const;

    EntityTable entities_;
    std::vector<ArchetypeImage> archetypes_;
    std::vector<std::uint32_t> free_pages_;
    std::size_t page_slots_ = 0;
    /// The arrays of each archetype's pages, in order: in `bytes_` if they are nothing more, and otherwise in
    /// `objects_`.
    std::unique_ptr<std::byte, FreeLarge> bytes_{nullptr, {0}};
    std::list<ColumnCopy> objects_;
    std::vector<Unseen> unseen_;
};

}  // namespace tactus::detail
