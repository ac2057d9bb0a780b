#pragma once

#include <tactus/navigation/detail/grid.hpp>
#include <tactus/navigation/detail/part.hpp>

namespace tactus::navigation {

/// What is solid over each cell of a tile and its border. A cell counts all that reaches into it. Nothing in it depends
/// on the order of the parts, nor on which tile a cell is seen from.
class Heightfield {
public:
    static constexpr float no_floor = std::numeric_limits<float>::lowest();
    static constexpr std::int32_t no_span = -1;

    /// Solids with too little room between them for an agent.
    struct Span {
        float bottom, top;
        /// The two ends of the highest walkable face in it, or `no_floor`.
        float floor_low = no_floor, floor_high = no_floor;
        std::int32_t above = no_span;

        void include(const Span& other) {
            bottom = std::min(bottom, other.bottom);
            top = std::max(top, other.top);
            if (other.floor_high < floor_high || (other.floor_high == floor_high && other.floor_low >= floor_low))
                return;
            floor_low = other.floor_low;
            floor_high = other.floor_high;
        }
    };

    void start(const Grid& grid, TileKey key);
    /// Not an area.
    void add(const Part& part);

    /// In cells.
    int side() const { return side_; }
    /// Of its first cell, counted from the world's origin.
    glm::ivec2 origin() const { return origin_; }
    /// Cells are numbered along x first.
    std::int32_t lowest(int cell) const { return lowest_[cell]; }
    const Span& operator[](std::int32_t span) const { return spans_[span]; }

private:
    void add_box(const Affine& to_world);
    void add_triangles(const Part& part);
    /// Calls `emit(cell, bottom, top)` for each cell under a flat, convex polygon whose x and z are in cells.
    template <std::size_t Corners, class Emit>
    void rasterise(const std::array<Vec3, Corners>& corners, Emit emit);
    template <std::size_t Corners>
    void add_face(const std::array<Vec3, Corners>& corners, bool walkable, bool of_solid);
    void finish_solid();
    void insert(int cell, Span span);
    bool is_walkable(Vec3 normal) const;
    Vec3 in_cells(Vec3 point) const { return {point.x * cells_per_metre_, point.y, point.z * cells_per_metre_}; }

    const Grid* grid_ = nullptr;
    float cells_per_metre_ = 0;
    int side_ = 0;
    glm::ivec2 origin_{0};
    std::vector<std::int32_t> lowest_;
    std::vector<Span> spans_;
    /// By cell, the convex part that is being added, and the cells that it has.
    std::vector<Span> solid_;
    std::vector<int> solid_cells_;
    std::vector<float> row_bottoms_, row_tops_;
};

}  // namespace tactus::navigation
