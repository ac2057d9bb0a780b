#pragma once

#include <tactus/navigation/detail/floor_cells.hpp>
#include <tactus/navigation/detail/tile.hpp>

namespace tactus::navigation {

/// Builds tiles, one at a time, and keeps its memory for the next.
///
/// The open cells of a row form runs. A run that leads into just one in the next row, and is the only one to, forms a
/// chain with it. Chains are cut where their sides stop being straight, which leaves trapezoids.
class TileBuilder {
public:
    Tile build(const Grid& grid, TileKey key, TileDigest digest, std::span<const Part* const> parts);

private:
    static constexpr std::uint32_t no_run = ~0U;

    /// A run's low or high end, in cells. The high one's numbers are negated, so that more is further in for both.
    struct End {
        int at = 0;
        /// Whether open cells go on beyond it, in another tile or area.
        bool leads_on = false;
        /// For the row in front and the one behind: how far out an edge between them may reach, and how far in it
        /// may end without closing a way.
        std::array<float, 2> outermost{}, innermost{};
    };
    struct Run {
        int row = 0;
        FloorCells::Index first = 0;
        std::array<End, 2> ends;
        /// A run that it touches in the row in front and in the one behind, and how many.
        std::array<std::uint32_t, 2> next{no_run, no_run};
        std::array<int, 2> touched{};
    };

    void find_runs();
    void look_across(Run& run, std::size_t side);
    /// A side that crosses the rows at a shallow angle ends between this run's end and the next one's.
    void slant_side(Run& run, std::size_t side) const;
    std::uint32_t next_in_chain(const Run& run) const;
    void cut_chain(std::span<const Run* const> chain, Tile& tile);
    /// Where a straight side meets the front and the back of these runs, if one fits.
    static std::optional<Vec2> fit_side(std::span<const Run* const> runs, std::size_t end);
    void add_polygon(std::span<const Run* const> runs, Vec2 low, Vec2 high, Tile& tile);
    void add_heights(std::span<const Run* const> runs, Polygon& polygon, Tile& tile);

    const Grid* grid_ = nullptr;
    Heightfield field_;
    FloorCells cells_;
    std::vector<Run> runs_;
    std::vector<std::uint32_t> run_of_;
    std::vector<const Run*> chain_;
    std::vector<float> heights_, coarse_;
};

}  // namespace tactus::navigation
