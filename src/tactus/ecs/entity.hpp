#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <string>

namespace tactus {

/// Names one entity for good: once that is despawned, the id never reaches another. The default is null.
struct Entity {
    /// Simulated and cosmetic entities are numbered apart, so that neither kind shifts the other's ids.
    static constexpr std::uint32_t simulated_bit = 1U << 31;

    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    bool simulated() const { return (index & simulated_bit) != 0; }
    /// The index among entities of the same kind. It is dense, and so suits a table.
    std::uint32_t slot() const { return index & ~simulated_bit; }
    std::uint64_t bits() const { return std::uint64_t{generation} << 32 | index; }

    explicit operator bool() const { return generation != 0; }
    friend auto operator<=>(Entity, Entity) = default;
};

/// Such as "entity 12.1" or "simulated entity 3.5": the slot, then the generation.
std::string to_string(Entity entity);

}  // namespace tactus

template <>
struct std::hash<tactus::Entity> {
    std::size_t operator()(tactus::Entity entity) const { return std::hash<std::uint64_t>{}(entity.bits()); }
};
