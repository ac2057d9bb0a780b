#include <functional>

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
