#include <algorithm>

#include <tactus/core/error.hpp>
#include <tactus/ecs/detail/archetype.hpp>
#include <tactus/ecs/detail/page_memory.hpp>
#include <tactus/ecs/state_hash.hpp>

namespace tactus::detail {

Archetype::Archetype(std::span<const ComponentType* const> types, bool is_simulated) : simulated(is_simulated) {
    constexpr std::size_t usual_page_bytes = std::size_t{512} * 1024, cache_line = 64;
    const auto round_up = [](std::size_t value, std::size_t step) { return (value + step - 1) / step * step; };

    std::size_t row_bytes = sizeof(Entity);
    for (const ComponentType* type : types) row_bytes += type->size;
    capacity = static_cast<std::uint32_t>(std::clamp<std::size_t>(usual_page_bytes / row_bytes, 1, page_rows));

    std::size_t end = sizeof(Entity) * capacity;
    if (!types.empty()) slots.resize(types.back()->index + 1);
    for (const ComponentType* type : types) {
        if (type->alignment > PageMemory::alignment) misuse("{} is aligned to more than a page is", type->name);
        // The spare line keeps the same row of different columns out of the same cache set.
        const auto offset =
            static_cast<std::uint32_t>(round_up(end + cache_line, std::max<std::size_t>(cache_line, type->alignment)));
        end = offset + (type->switchable ? sizeof(RowMask) : std::size_t{type->size} * capacity);
        slots[type->index] = {offset, static_cast<std::uint16_t>(columns.size())};
        columns.push_back({type, offset, type->size});
        Hasher name;
        name.add_bytes(type->name.data(), type->name.size());
        rank[type->transient] += name.digest();
        plain = plain && !type->relocate && !type->switchable;
    }
    page_bytes = round_up(end + 1, PageMemory::alignment);
}

}  // namespace tactus::detail
