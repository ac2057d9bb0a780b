#pragma once

#include <array>
#include <vector>

#include <tactus/ecs/entity.hpp>

namespace tactus::render {

/// A value for each entity, whichever row it is in.
template <class T>
class EntityTable {
public:
    /// Stores `value`, and returns the one that the entity had, or `none`.
    T exchange(Entity entity, T value, T none) {
        std::vector<Entry>& entries = entries_[entity.simulated()];
        if (entity.slot() >= entries.size())
            entries.resize(std::max<std::size_t>(entity.slot() + 1, 2 * entries.size()));
        const Entry old = std::exchange(entries[entity.slot()], {entity.generation, value});
        return old.generation == entity.generation ? old.value : none;
    }
    void clear() { entries_ = {}; }

private:
    struct Entry {
        std::uint32_t generation = 0;
        T value{};
    };

    std::array<std::vector<Entry>, 2> entries_;
};

}  // namespace tactus::render
