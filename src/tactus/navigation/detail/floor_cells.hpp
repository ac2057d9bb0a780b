#pragma once

#include <tactus/navigation/detail/heightfield.hpp>

namespace tactus::navigation {

/// The tops of a heightfield's spans that can be stood on, joined where an agent can step from one to the next.
class FloorCells {
public:
    /// Cell 0 stands for a missing one. It is its own neighbour, and is not open.
    using Index = std::uint32_t;

    struct Cell {
        /// Towards lower and higher x, and lower and higher z.
        Index west = 0, east = 0, north = 0, south = 0;
        /// Where feet are, and the height that must be reached to step on to it.
        float height = 0, floor_high = 0, threshold = 0;
        /// The room above it.
        float top = 0, ceiling = 0;
        float cost = 1;
    };

    /// `areas` may hold other parts too.
    void find(const Grid& grid, const Heightfield& field, std::span<const Part* const> areas);

    const Cell& operator[](Index index) const { return cells_[index]; }
    std::size_t size() const { return cells_.size(); }
    /// Those over a cell of the heightfield run from this to the next one's first, upwards.
    Index first(int column) const { return first_[column]; }
    /// Whether an agent's middle may be there. It is known for the tile and one cell around it.
    bool is_open(Index index) const { return open_[index] != 0; }

private:
    void collect(const Grid& grid, const Heightfield& field);
    void mark(const Grid& grid, const Heightfield& field, const Part& area);
    void join(const Grid& grid, int side);
    void erode(int margin);

    std::vector<Cell> cells_;
    std::vector<Index> first_;
    /// How many whole cells, which have all four neighbours, run from each to the west and to the east.
    std::vector<std::uint8_t> whole_west_, whole_east_;
    std::vector<std::uint8_t> open_;
};

}  // namespace tactus::navigation
