#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <tactus/ecs/detail/page_memory.hpp>
#include <tactus/ecs/entity.hpp>
#include <tactus/ecs/page_view.hpp>

namespace tactus::detail {

/// Hands out ids and knows where each entity's row is. A slot's generation is odd while its entity lives.
class EntityTable {
public:
    /// An id that comes alive with `place`. A simulated one gets the lowest free slot, which follows from the entities
    /// that there are and not from the order in which others went.
    Entity reserve(bool simulated) {
        Records& records = records_[simulated];
        std::uint32_t slot = simulated ? take_lowest_free() : first_free_;
        if (slot == none) {
            slot = static_cast<std::uint32_t>(records.size());
            records.emplace_back();
        } else if (!simulated) {
            first_free_ = records[slot].location.bits;
        }
        return {slot | (simulated ? Entity::simulated_bit : 0), records[slot].generation + 1};
    }

    /// As `World::reclaim`.
    void reclaim(std::span<Entity> wanted);

    void place(Entity entity, Location location) { record(entity) = {entity.generation, location}; }

    void release(Entity entity) {
        record(entity) = {entity.generation + 1, {first_free_}};
        if (entity.generation + 1 == retired) return;
        if (entity.simulated()) return free_simulated(entity.slot());
        first_free_ = entity.slot();
    }

    /// Null unless the entity lives.
    const Location* find(Entity entity) const {
        const Records& records = records_[entity.simulated()];
        if (entity.slot() >= records.size() || entity.generation % 2 == 0) return nullptr;
        const Record& found = records[entity.slot()];
        return found.generation == entity.generation ? &found.location : nullptr;
    }

    /// Those of the simulated slots, which are all that decides the ids to come.
    std::vector<std::uint32_t> generations() const;
    /// The entities that they say are alive have been placed, and no others.
    void set_generations(std::span<const std::uint32_t> generations);
    /// Lets `place` take the simulated slots below `count`.
    void make_room(std::size_t count) { records_[1].resize(std::max(count, records_[1].size())); }
    /// Rises as simulated ids are taken and freed.
    std::uint64_t revision() const { return revision_; }

private:
    static constexpr std::uint32_t none = ~0U;
    /// A slot that has used up its generations keeps this one, so that no id ever comes round again.
    static constexpr std::uint32_t retired = none - 1;

    struct Record {
        std::uint32_t generation = 0;
        /// Of a free cosmetic slot: the next free one.
        Location location;
    };
    using Records = std::vector<Record, LargeAllocator<Record>>;

    Record& record(Entity entity) { return records_[entity.simulated()][entity.slot()]; }
    std::uint32_t take_lowest_free();
    void free_simulated(std::uint32_t slot);

    /// Cosmetic, then simulated.
    std::array<Records, 2> records_;
    std::uint32_t first_free_ = none;
    /// A heap, with the lowest on top.
    std::vector<std::uint32_t> free_simulated_;
    std::uint64_t revision_ = 0;
};

}  // namespace tactus::detail
