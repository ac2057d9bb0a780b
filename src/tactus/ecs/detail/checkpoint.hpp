#pragma once

#include <memory>
#include <new>

#include <tactus/ecs/detail/change_list.hpp>
#include <tactus/ecs/detail/storage.hpp>
#include <tactus/ecs/restorer.hpp>

namespace tactus::detail {

/// One component's values in one page, at some moment. Checkpoints share it for as long as none of them changes.
class ColumnCopy {
public:
    ColumnCopy(const ComponentType& type, std::uint32_t rows);
    /// Of one that has been filled. It copies the values alone.
    ColumnCopy(const ColumnCopy& other) : ColumnCopy(other.type_, other.rows_) { fill(other.values_); }
    ~ColumnCopy();

    /// Copies all of the rows in.
    void fill(const std::byte* array);
    /// Moves them out again. The type must have `relocate`.
    void move_to(std::byte* array);
    /// Gives the next row its default.
    void* add_default();
    const std::byte* at(std::uint32_t row) const { return values_ + std::size_t{type_.size} * row; }

    /// Of a switchable tag, which has no values.
    RowMask switches;
    /// Two copies that have the same stamp in a row have the same value there. Empty if nothing is known.
    std::vector<std::uint64_t> stamps;

private:
    const ComponentType& type_;
    std::byte* values_;
    std::uint32_t rows_, constructed_ = 0;
};

struct PageCopy {
    std::shared_ptr<const std::vector<Entity>> entities;
    /// In the archetype's order. Null for a plain tag, and for a component that is not `in_rollbacks`.
    std::vector<std::shared_ptr<const ColumnCopy>> columns;
    std::array<std::uint64_t, 2> archetype_rank{};
};

struct ArchetypeCopy {
    std::vector<const ComponentType*> types;
    /// All but the last are full.
    std::vector<std::shared_ptr<const PageCopy>> pages;
};

/// The simulated part of a world at one moment. It holds what has not changed in common with the one before.
struct Checkpoint {
    /// What one watcher had yet to see.
    struct Marks {
        std::weak_ptr<ChangeList> list;
        /// Each page goes by its first entity.
        std::vector<std::pair<Entity, RowMask>> pages;
        std::vector<std::uint64_t> digests;
    };

    std::shared_ptr<const std::vector<std::uint32_t>> generations;
    /// In the order of queries, less the empty ones.
    std::vector<ArchetypeCopy> archetypes;
    std::vector<Marks> marks;
    /// As in a Snapshot.
    std::vector<Restorer> resources, others;
};

}  // namespace tactus::detail
