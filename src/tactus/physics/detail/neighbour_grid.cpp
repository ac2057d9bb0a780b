#include <numeric>

#include <tactus/physics/detail/neighbour_grid.hpp>

namespace tactus::physics {

void NeighbourGrid::build(std::span<const Vec2> points, float cell) {
    cells_per_metre_ = 1 / cell;
    std::size_t side = 4;
    while (side * side < points.size()) side *= 2;
    side_ = static_cast<int>(side);
    starts_.assign(side * side + 1, 0);
    cell_of_.resize(points.size());
    entries_.resize(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const glm::ivec2 at = cell_at(points[i]) & (side_ - 1);
        cell_of_[i] = static_cast<std::uint32_t>(at.y * side_ + at.x);
        ++starts_[cell_of_[i]];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto i = static_cast<std::uint32_t>(points.size()); i-- > 0;)
        entries_[--starts_[cell_of_[i]]] = {points[i], i};
}

}  // namespace tactus::physics
