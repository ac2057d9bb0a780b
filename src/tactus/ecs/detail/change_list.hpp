#pragma once

#include <string>
#include <vector>

#include <tactus/core/type.hpp>
#include <tactus/ecs/row_mask.hpp>

namespace tactus {
class Hasher;
}

namespace tactus::detail {

/// The rows of one component that one watcher has yet to see.
struct ChangeList {
    static constexpr std::uint32_t none = ~0U;

    struct Marks {
        bool listed = false;
        /// Whether the page of this index is one that is watched.
        bool watched = false;
        RowMask rows;
    };

    /// The rows of `page`, which the next drain will visit.
    RowMask& touch(std::uint32_t page) {
        Marks& marks = pages[page];
        if (!marks.listed) {
            marks.listed = true;
            listed.push_back(page);
        }
        return marks.rows;
    }

    /// The watched component, then those that an entity must have besides.
    std::vector<TypeIndex> types;
    bool moves = false, simulated_only = false, abandoned = false, drained_in_ticks = false;
    /// By page index.
    std::vector<Marks> pages;
    /// The pages with changes. A drain leaves `none` behind as it goes.
    std::vector<std::uint32_t> listed;

    /// For a query with `Changed<T>`: whether a tick has run it, and digests of the values that it then saw, by the
    /// entities' slots.
    bool read_in_ticks = false;
    std::vector<std::uint64_t> digests;
    /// The name of the system that made that query, if one did.
    std::string system;
    /// Adds a value to a digest, and returns whether that covers all of it.
    bool (*add_value)(Hasher&, const void*) = nullptr;
    /// Whether some value was not covered.
    bool partial = false;
};

}  // namespace tactus::detail
