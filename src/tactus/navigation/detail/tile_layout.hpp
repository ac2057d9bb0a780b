#pragma once

#include <span>

#include <tactus/navigation/detail/grid.hpp>

namespace tactus::navigation {

/// Gives each tile a slot, which it keeps while others come and go. Tiles may lie far apart at no cost.
class TileLayout {
public:
    static constexpr std::uint32_t no_slot = ~0U;

    TileLayout() = default;
    /// With these keys as well, in the slots that follow. None is there yet.
    TileLayout(const TileLayout& earlier, std::span<const TileKey> added);

    std::size_t size() const { return keys_.size(); }
    TileKey key(std::uint32_t slot) const { return keys_[slot]; }
    /// The slots by z, and then by x.
    std::span<const std::uint32_t> in_order() const { return order_; }
    std::uint32_t find(TileKey key) const {
        std::size_t place = home_of(key);
        while (table_[place] != no_slot && keys_[table_[place]] != key) place = (place + 1) & (table_.size() - 1);
        return table_[place];
    }

private:
    std::size_t home_of(TileKey key) const { return (key.bits() * 0x9E3779B97F4A7C15 >> 40) & (table_.size() - 1); }

    std::vector<TileKey> keys_;
    std::vector<std::uint32_t> order_;
    /// Open addressing, at most a quarter full.
    std::vector<std::uint32_t> table_{no_slot};
};

}  // namespace tactus::navigation
