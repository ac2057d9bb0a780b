#include <functional>
#include <utility>

#include <tactus/ecs/detail/entity_table.hpp>

namespace tactus::detail {

std::uint32_t EntityTable::take_lowest_free() {
    ++revision_;
    if (free_simulated_.empty()) return none;
    std::ranges::pop_heap(free_simulated_, std::greater());
    const std::uint32_t slot = free_simulated_.back();
    free_simulated_.pop_back();
    return slot;
}

void EntityTable::free_simulated(std::uint32_t slot) {
    ++revision_;
    free_simulated_.push_back(slot);
    std::ranges::push_heap(free_simulated_, std::greater());
}

void EntityTable::reclaim(std::span<Entity> wanted) {
    constexpr std::uint32_t most_slots = 1 << 24;
    ++revision_;
    std::array is_free{std::vector<bool>(records_[0].size()), std::vector<bool>(records_[1].size())};
    for (std::uint32_t slot = first_free_; slot != none; slot = records_[0][slot].location.bits)
        is_free[0][slot] = true;
    for (const std::uint32_t slot : free_simulated_) is_free[1][slot] = true;
    for (Entity& entity : wanted) {
        std::vector<bool>& free = is_free[entity.simulated()];
        const bool possible = entity.generation % 2 == 1 && entity.generation < retired && entity.slot() < most_slots;
        if (possible && entity.slot() >= free.size()) {
            free.resize(entity.slot() + 1, true);
            records_[entity.simulated()].resize(free.size());
        }
        if (!possible || !free[entity.slot()]) {
            entity = {};
            continue;
        }
        free[entity.slot()] = false;
        record(entity).generation = entity.generation - 1;
    }
    first_free_ = none;
    for (std::uint32_t slot = 0; slot < is_free[0].size(); ++slot) {
        if (is_free[0][slot]) records_[0][slot].location.bits = std::exchange(first_free_, slot);
    }
    free_simulated_.clear();
    for (std::uint32_t slot = 0; slot < is_free[1].size(); ++slot) {
        if (is_free[1][slot]) free_simulated_.push_back(slot);
    }
}

std::vector<std::uint32_t> EntityTable::generations() const {
    std::vector<std::uint32_t> generations(records_[1].size());
    std::ranges::transform(records_[1], generations.begin(), &Record::generation);
    return generations;
}

void EntityTable::set_generations(std::span<const std::uint32_t> generations) {
    ++revision_;
    records_[1].resize(generations.size());
    free_simulated_.clear();
    for (std::uint32_t slot = 0; slot < generations.size(); ++slot) {
        records_[1][slot].generation = generations[slot];
        // Rising numbers are a heap.
        if (generations[slot] % 2 == 0 && generations[slot] != retired) free_simulated_.push_back(slot);
    }
}

}  // namespace tactus::detail
