#pragma once

#include <algorithm>
#include <cstdint>

#include <tactus/ecs/reflection.hpp>

namespace tactus {

/// Cuts an image into a grid of frames, which count along its rows from the top left.
struct FlipBook {
    static constexpr std::uint32_t most_cells = 4096;

    std::uint32_t columns = 1, rows = 1;
    /// The frames that play. A count of 0 takes all from the first on.
    std::uint32_t first = 0, count = 0;
    /// They loop at this rate. With 0, a sprite holds the first, and a particle plays them once in its life.
    float per_second = 0;
    TACTUS_FIELDS(FlipBook, columns, rows, first, count, per_second)

    /// The nearest one that has frames, and only frames that are in the grid.
    FlipBook within_grid() const {
        FlipBook book{std::clamp(columns, 1U, most_cells), std::clamp(rows, 1U, most_cells)};
        const std::uint32_t cells = book.columns * book.rows;
        book.first = std::min(first, cells - 1);
        book.count = count == 0 ? cells - book.first : std::min(count, cells - book.first);
        book.per_second = per_second > 0 ? std::min(per_second, 1e3F) : 0;
        return book;
    }
};

}  // namespace tactus
