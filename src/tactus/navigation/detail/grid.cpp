#include <tactus/core/exact.hpp>
#include <tactus/navigation/detail/grid.hpp>

namespace tactus::navigation {

Grid::Grid(const NavSize& rounded_size) : size(rounded_size) {
    // A Character keeps a centimetre from each wall.
    const float width = 2 * size.radius + 0.03F;
    // A cell that held two risers would make a wall of stairs, so wide agents get more cells.
    constexpr int widest_margin = 6;
    const float widest_cell = std::max(0.7F * size.step_height, 0.2F);
    while (margin < widest_margin && width > widest_cell * static_cast<float>(2 * margin + 1)) ++margin;
    cell = width / static_cast<float>(2 * margin + 1);
    tile = cell * tile_cells;
    // A slope of just the limit is walkable.
    walkable = exact::cos(size.max_slope + 0.002F);
    steepest = std::sqrt(1 - walkable * walkable) / walkable;
}

}  // namespace tactus::navigation
