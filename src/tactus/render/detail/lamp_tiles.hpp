#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <tactus/core/math.hpp>

namespace tactus::render {

/// Hands out the tiles of the lamps' atlases, which are laid out once in three sizes. Size 0 is the smallest.
class LampTiles {
public:
    /// As in shadows.wgsl.
    static constexpr std::uint32_t atlas_side = 4096, smallest_side = 128;
    static constexpr std::array<std::uint32_t, 3> counts{448, 48, 24};
    /// Its column and its row, five bits each, in steps of the smallest side.
    using Tile = std::uint16_t;

    static constexpr std::uint32_t side_of(std::size_t size) { return smallest_side << size; }
    static glm::uvec2 corner_of(Tile tile) { return glm::uvec2(tile & 31, tile >> 5 & 31) * smallest_side; }

    LampTiles() {
        for (std::uint32_t size = 0, top = 0; size < counts.size(); ++size) {
            const std::uint32_t step = 1U << size, across = atlas_side / side_of(size);
            for (std::uint32_t index = counts[size]; index-- > 0;)
                free_[size].push_back(static_cast<Tile>(index % across * step | (top + index / across * step) << 5));
            top += counts[size] / across * step;
        }
    }

    bool has(std::size_t size, std::size_t count) const { return free_[size].size() >= count; }
    void take(std::size_t size, std::span<Tile> tiles) {
        for (Tile& tile : tiles) {
            tile = free_[size].back();
            free_[size].pop_back();
        }
    }
    void give_back(std::size_t size, std::span<const Tile> tiles) { free_[size].append_range(tiles); }

private:
    std::array<std::vector<Tile>, counts.size()> free_;
};

}  // namespace tactus::render
