#include <tactus/core/error.hpp>
#include <tactus/navigation/detail/tile_builder.hpp>

namespace tactus::navigation {
namespace {

/// How far a side may stray from the ends of its runs, in cells.
constexpr float most_outward = 0.6F, most_inward = 1.05F;
/// And a polygon's heights from those of its cells, in metres.
constexpr float height_tolerance = 0.02F;

}  // namespace

Tile TileBuilder::build(const Grid& grid, TileKey key, TileDigest digest, std::span<const Part* const> parts) {
    grid_ = &grid;
    field_.start(grid, key);
    for (const Part* part : parts) {
        if (part->kind != Part::Kind::area) field_.add(*part);
    }
    cells_.find(grid, field_, parts);
    find_runs();

    Tile tile{key, digest};
    for (std::uint32_t first = 0; first < runs_.size(); ++first) {
        const std::uint32_t before = runs_[first].next[0];
        if (before != no_run && next_in_chain(runs_[before]) == first) continue;
        chain_.clear();
        for (std::uint32_t run = first; run != no_run; run = next_in_chain(runs_[run])) chain_.push_back(&runs_[run]);
        cut_chain(chain_, tile);
    }
    if (tile.polygons.size() >> Tile::polygon_bits != 0) {
        const Vec2 corner = grid.corner_of(key);
        misuse(
            "the navigation mesh has over 16,383 polygons in the tile at x {}, z {}; give the level simpler colliders "
            "there",
            corner.x, corner.y);
    }
    return tile;
}

void TileBuilder::find_runs() {
    const int border = grid_->border();
    runs_.clear();
    run_of_.assign(cells_.size(), no_run);
    for (int row = 0; row < tile_cells; ++row) {
        for (int x = 0, column = (row + border) * field_.side() + border; x < tile_cells; ++x, ++column) {
            for (FloorCells::Index first = cells_.first(column); first < cells_.first(column + 1); ++first) {
                if (run_of_[first] != no_run || !cells_.is_open(first)) continue;
                FloorCells::Index cell = first;
                int end = x;
                for (; end < tile_cells && cells_.is_open(cell) && cells_[cell].cost == cells_[first].cost; ++end) {
                    run_of_[cell] = static_cast<std::uint32_t>(runs_.size());
                    cell = cells_[cell].east;
                }
                runs_.push_back(
                    {row, first, {End{x, cells_.is_open(cells_[first].west)}, End{-end, cells_.is_open(cell)}}});
            }
        }
    }
    for (const std::size_t side : {0U, 1U}) {
        for (Run& run : runs_) look_across(run, side);
    }
    for (const std::size_t side : {0U, 1U}) {
        for (Run& run : runs_) slant_side(run, side);
    }
}

void TileBuilder::look_across(Run& run, std::size_t side) {
    auto& [low, high] = run.ends;
    const float middle = static_cast<float>(low.at - high.at) / 2;
    low.innermost[side] = middle - 0.25F;
    high.innermost[side] = -middle - 0.25F;
    // Both polygons cover the middle of each stretch along which they meet.
    const auto close_stretch = [&](int from, int to) {
        const float centre = static_cast<float>(from + to) / 2;
        if (run.touched[side]++ == 0) low.innermost[side] = centre - 0.25F;
        high.innermost[side] = -centre - 0.25F;
    };
    for (End& end : run.ends) end.outermost[side] = static_cast<float>(end.at) - 0.5F;

    FloorCells::Index cell = run.first, last = 0;
    int from = 0;
    for (int x = low.at; x < -high.at; ++x, cell = cells_[cell].east) {
        const FloorCells::Index across = side == 0 ? cells_[cell].north : cells_[cell].south;
        const bool open = cells_.is_open(across);
        const bool goes_on =
            open && last != 0 && cells_[last].east == across && cells_[last].cost == cells_[across].cost;
        if (last != 0 && !goes_on) close_stretch(from, x);
        if (!goes_on) from = x;
        last = open ? across : 0;
        if (open) run.next[side] = run_of_[across];
    }
    if (last != 0) close_stretch(from, -high.at);
}

void TileBuilder::slant_side(Run& run, std::size_t side) const {
    if (run.touched[side] != 1 || run.next[side] == no_run) return;
    const Run& next = runs_[run.next[side]];
    if (next.touched[1 - side] != 1) return;
    for (std::size_t end = 0; end < 2; ++end) {
        const int further = std::min(run.ends[end].at, next.ends[end].at);
        run.ends[end].outermost[side] = static_cast<float>(further + run.ends[end].at) / 2 - 0.5F;
    }
}

std::uint32_t TileBuilder::next_in_chain(const Run& run) const {
    if (run.touched[1] != 1 || run.next[1] == no_run) return no_run;
    const Run& next = runs_[run.next[1]];
    return next.touched[0] == 1 && cells_[next.first].cost == cells_[run.first].cost ? run.next[1] : no_run;
}

std::optional<Vec2> TileBuilder::fit_side(std::span<const Run* const> runs, std::size_t end) {
    const End &first = runs.front()->ends[end], &last = runs.back()->ends[end];
    int outer = first.at, inner = first.at;
    bool leads_on = false;
    for (const Run* run : runs) {
        outer = std::min(outer, run->ends[end].at);
        inner = std::max(inner, run->ends[end].at);
        leads_on |= run->ends[end].leads_on;
    }
    const Vec2 upright{static_cast<float>(inner)};
    if (outer == inner) return upright;
    if (leads_on) return std::nullopt;
    // It gives up the one cell by which the corner of an obstacle is rounded.
    if (inner - outer == 1 && upright.x <= std::min(first.innermost[0], last.innermost[1])) return upright;

    const auto rows = static_cast<float>(runs.size());
    const float half_step = static_cast<float>(last.at - first.at) / (rows - 1) / 2;
    const float edge = end == 0 ? 0 : -tile_cells;
    const Vec2 side{
        std::min(std::max({static_cast<float>(first.at) - half_step, first.outermost[0], edge}), first.innermost[0]),
        std::min(std::max({static_cast<float>(last.at) + half_step, last.outermost[1], edge}), last.innermost[1])};
    const float slope = (side.y - side.x) / rows, stretch = std::sqrt(1 + slope * slope);
    float at = side.x + slope / 2;
    for (const Run* run : runs) {
        const float inward = at - static_cast<float>(run->ends[end].at);
        if (inward > most_inward * stretch || inward < -most_outward * stretch) return std::nullopt;
        at += slope;
    }
    return side;
}

void TileBuilder::cut_chain(std::span<const Run* const> chain, Tile& tile) {
    // A row that does not fit may be followed by one that does, as the steps of a slanted line come round.
    constexpr std::size_t most_misses = 6;
    while (!chain.empty()) {
        std::size_t count = 0;
        Vec2 low{0}, high{0};
        const auto try_rows = [&](std::size_t rows) {
            const std::optional<Vec2> one = fit_side(chain.first(rows), 0);
            const std::optional<Vec2> other = one ? fit_side(chain.first(rows), 1) : std::nullopt;
            if (!other || one->x >= -other->x || one->y >= -other->y) return;
            count = rows;
            low = *one;
            high = -*other;
        };
        try_rows(chain.size());
        for (std::size_t rows = 1; count != chain.size() && rows < chain.size() && rows <= count + most_misses; ++rows)
            try_rows(rows);
        add_polygon(chain.first(count), low, high, tile);
        chain = chain.subspan(count);
    }
}

void TileBuilder::add_polygon(std::span<const Run* const> runs, Vec2 low, Vec2 high, Tile& tile) {
    const Vec2 origin(field_.origin() + grid_->border());
    low = (origin.x + low) * grid_->cell;
    high = (origin.x + high) * grid_->cell;
    Polygon polygon{.front = (origin.y + static_cast<float>(runs.front()->row)) * grid_->cell,
                    .back = (origin.y + static_cast<float>(runs.back()->row + 1)) * grid_->cell,
                    .front_low = low.x,
                    .front_high = high.x,
                    .back_low = low.y,
                    .back_high = high.y,
                    .cost = cells_[runs.front()->first].cost};
    add_heights(runs, polygon, tile);
    tile.polygons.push_back(polygon);
}

void TileBuilder::add_heights(std::span<const Run* const> runs, Polygon& polygon, Tile& tile) {
    int first_x = tile_cells, end_x = 0;
    for (const Run* run : runs) {
        first_x = std::min(first_x, run->ends[0].at);
        end_x = std::max(end_x, -run->ends[1].at);
    }
    const int columns = end_x - first_x, rows = static_cast<int>(runs.size());
    heights_.clear();
    for (const Run* run : runs) {
        FloorCells::Index cell = run->first;
        for (int x = first_x; x < end_x; ++x) {
            if (x > run->ends[0].at && x < -run->ends[1].at) cell = cells_[cell].east;
            heights_.push_back(cells_[cell].height);
        }
    }
    const auto [bottom, top] = std::ranges::minmax(heights_);
    polygon.bottom = top - bottom < height_tolerance / 4 ? top + 0.0F : bottom + 0.0F;
    polygon.top = top + 0.0F;
    if (polygon.bottom == polygon.top) return;

    // The coarsest grid that is true to the cells.
    glm::ivec2 count{0};
    Vec2 density{0};
    for (const int spacing : {tile_cells, 8, 4, 2, 1}) {
        const glm::ivec2 gaps{columns - 1, rows - 1};
        count = (gaps + spacing - 1) / spacing + 1;
        density = Vec2(glm::max(count - 1, 1)) / Vec2(glm::max(gaps, 1));
        coarse_.clear();
        for (int z = 0; z < count.y; ++z) {
            for (int x = 0; x < count.x; ++x)
                coarse_.push_back(interpolate(heights_.data(), columns, rows, Vec2{x, z} / density));
        }
        const auto is_true_to = [&](const Run* run) {
            const int z = run->row - runs.front()->row;
            for (int x = run->ends[0].at - first_x; x < -run->ends[1].at - first_x; ++x) {
                const float height = interpolate(coarse_.data(), count.x, count.y, Vec2{x, z} * density);
                if (std::abs(height - heights_[z * columns + x]) > height_tolerance) return false;
            }
            return true;
        };
        if (spacing == 1 || std::ranges::all_of(runs, is_true_to)) break;
    }
    const glm::ivec2 first_cell = field_.origin() + grid_->border() + glm::ivec2{first_x, runs.front()->row};
    polygon.first_height = static_cast<std::uint32_t>(tile.heights.size());
    polygon.columns = static_cast<std::uint8_t>(count.x);
    polygon.rows = static_cast<std::uint8_t>(count.y);
    polygon.origin = (Vec2(first_cell) + 0.5F) * grid_->cell;
    polygon.density = density / grid_->cell;
    for (const float height : coarse_) tile.heights.push_back(height + 0.0F);
}

}  // namespace tactus::navigation
