#pragma once

#include <array>
#include <vector>

#include <tactus/ecs/detail/page_memory.hpp>
#include <tactus/ecs/entity.hpp>
#include <tactus/ecs/page_view.hpp>

namespace tactus::detail {

/// Hands out ids and knows where each entity's row is. A slot's generation is odd while its entity lives.
class EntityTable {
public:
    /// An id that comes alive with `place`.
    Entity reserve(bool simulated) {
        Kind& kind = kinds_[simulated];
        std::uint32_t slot = kind.first_free;
        if (slot == none) {
            slot = static_cast<std::uint32_t>(kind.records.size());
            kind.records.emplace_back();
        } else {
            kind.first_free = kind.records[slot].location.bits;
        }
        return {slot | (simulated ? Entity::simulated_bit : 0), kind.records[slot].generation + 1};
    }

    void place(Entity entity, Location location) { record(entity) = {entity.generation, location}; }

    void release(Entity entity) {
        Kind& kind = kinds_[entity.simulated()];
        // A slot that has used up its generations is retired, so that no id ever comes round again.
        const bool spent = entity.generation == none - 2;
        record(entity) = {entity.generation + 1, {kind.first_free}};
        if (!spent) kind.first_free = entity.slot();
    }

    /// Null unless the entity lives.
    const Location* find(Entity entity) const {
        const auto& records = kinds_[entity.simulated()].records;
        if (entity.slot() >= records.size() || entity.generation % 2 == 0) return nullptr;
        const Record& found = records[entity.slot()];
        return found.generation == entity.generation ? &found.location : nullptr;
    }

private:
    static constexpr std::uint32_t none = ~0U;

    struct Record {
        std::uint32_t generation = 0;
        /// Of a free slot: the next free one.
        Location location;
    };
    struct Kind {
        std::vector<Record, LargeAllocator<Record>> records;
        std::uint32_t first_free = none;
    };

    Record& record(Entity entity) { return kinds_[entity.simulated()].records[entity.slot()]; }

    std::array<Kind, 2> kinds_;
};

}  // namespace tactus::detail
