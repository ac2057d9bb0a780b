#include <bit>

#include <tactus/navigation/detail/tile_layout.hpp>

namespace tactus::navigation {

TileLayout::TileLayout(const TileLayout& earlier, std::span<const TileKey> added)
    : keys_(earlier.keys_), order_(earlier.order_) {
    for (const TileKey key : added) {
        order_.push_back(static_cast<std::uint32_t>(keys_.size()));
        keys_.push_back(key);
    }
    const auto key_of = [this](std::uint32_t slot) { return keys_[slot]; };
    const auto first_added = order_.end() - std::ssize(added);
    std::ranges::sort(first_added, order_.end(), {}, key_of);
    std::ranges::inplace_merge(order_, first_added, {}, key_of);

    table_.assign(std::bit_ceil(4 * keys_.size() + 1), no_slot);
    for (std::uint32_t slot = 0; slot < keys_.size(); ++slot) {
        std::size_t place = home_of(keys_[slot]);
        while (table_[place] != no_slot) place = (place + 1) & (table_.size() - 1);
        table_[place] = slot;
    }
}

}  // namespace tactus::navigation
