#include <tactus/navigation/detail/floor_cells.hpp>

namespace tactus::navigation {
namespace {

/// A step of just the limit is climbed.
constexpr float step_tolerance = 0.002F;

}  // namespace

void FloorCells::find(const Grid& grid, const Heightfield& field, std::span<const Part* const> areas) {
    collect(grid, field);
    for (const Part* part : areas) {
        if (part->kind == Part::Kind::area) mark(grid, field, *part);
    }
    join(grid, field.side());
    erode(grid.margin);
}

void FloorCells::collect(const Grid& grid, const Heightfield& field) {
    const int columns = field.side() * field.side();
    cells_.assign(1, {});
    first_.resize(columns + 1);
    for (int column = 0; column < columns; ++column) {
        first_[column] = static_cast<Index>(cells_.size());
        for (std::int32_t index = field.lowest(column); index != Heightfield::no_span; index = field[index].above) {
            const Heightfield::Span& span = field[index];
            // What is too steep to stand on is stepped over, if it is low.
            if (span.floor_high < span.top - grid.size.step_height - step_tolerance) continue;
            cells_.push_back({.height = (span.floor_low + span.floor_high) / 2,
                              .floor_high = span.floor_high,
                              .threshold = span.floor_low + (span.top - span.floor_high),
                              .top = span.top,
                              .ceiling = span.above == Heightfield::no_span ? std::numeric_limits<float>::max()
                                                                            : field[span.above].bottom});
        }
    }
    first_[columns] = static_cast<Index>(cells_.size());
}

void FloorCells::mark(const Grid& grid, const Heightfield& field, const Part& area) {
    const Affine& box = area.to_world;
    // However thin it is, a barrier takes a line of cells, and a box that lies on the floor takes that.
    const float spare = area.cost == 0 ? grid.cell * 0.71F : 0;
    std::array<Vec3, 3> axes{};
    Vec3 half{0};
    for (int axis = 0; axis < 3; ++axis) {
        const float length = glm::length(box.axis(axis));
        axes[axis] = box.axis(axis) / length;
        half[axis] = length / 2 + std::max(spare, 0.05F * std::abs(axes[axis].y));
    }
    const auto column_at = [&](Vec2 point) {
        return glm::ivec2(
            glm::clamp(point / grid.cell - Vec2(field.origin()), 0.0F, static_cast<float>(field.side() - 1)));
    };
    const glm::ivec2 first = column_at(flat(area.bounds.min) - 2 * grid.cell);
    const glm::ivec2 last = column_at(flat(area.bounds.max) + 2 * grid.cell);
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            const Vec2 middle = (Vec2(field.origin() + glm::ivec2{x, z}) + 0.5F) * grid.cell;
            const int column = z * field.side() + x;
            for (Cell& cell : std::span(cells_).subspan(first_[column], first_[column + 1] - first_[column])) {
                const Vec3 offset = at_height(middle, cell.height) - box.position();
                const Vec3 local{glm::dot(offset, axes[0]), glm::dot(offset, axes[1]), glm::dot(offset, axes[2])};
                if (cell.cost == 0 || glm::any(glm::greaterThan(glm::abs(local), half))) continue;
                cell.cost = area.cost == 0 ? 0 : std::max(cell.cost, area.cost);
            }
        }
    }
}

void FloorCells::join(const Grid& grid, int side) {
    const float room = grid.headroom();
    const auto is_too_high = [step = grid.size.step_height](const Cell& from, const Cell& to) {
        if (to.top - from.floor_high <= step + step_tolerance) return false;
        // Or it is no step, but a slope, which may go on into the cell in which it levels out.
        return to.threshold - from.floor_high > 2 * (from.floor_high - from.height) + step_tolerance;
    };
    const auto join_columns = [&](int column, int next, Index Cell::* forward, Index Cell::* back) {
        for (Index one = first_[column]; one < first_[column + 1]; ++one) {
            Cell& from = cells_[one];
            for (Index other = first_[next]; other < first_[next + 1] && from.cost != 0; ++other) {
                Cell& to = cells_[other];
                if (is_too_high(from, to)) break;
                if (is_too_high(to, from) || to.*back != 0 || to.cost == 0 ||
                    std::min(from.ceiling, to.ceiling) - std::max(from.top, to.top) < room)
                    continue;
                from.*forward = other;
                to.*back = one;
                break;
            }
        }
    };
    for (int z = 0; z < side; ++z) {
        for (int x = 0, column = z * side; x < side; ++x, ++column) {
            if (x + 1 < side) join_columns(column, column + 1, &Cell::east, &Cell::west);
            if (z + 1 < side) join_columns(column, column + side, &Cell::south, &Cell::north);
        }
    }
}

/// A disc of whole cells has floor for one more cell all round, with no wall or drop anywhere in it.
void FloorCells::erode(int margin) {
    const auto count = static_cast<Index>(cells_.size());
    whole_west_.assign(count, 0);
    whole_east_.assign(count, 0);
    open_.assign(count, 0);
    for (Index index = 1; index < count; ++index) {
        const Cell& cell = cells_[index];
        if (cell.west != 0 && cell.east != 0 && cell.north != 0 && cell.south != 0)
            whole_west_[index] = static_cast<std::uint8_t>(whole_west_[cell.west] + 1);
    }
    for (Index index = count - 1; index > 0; --index) {
        if (whole_west_[index] != 0)
            whole_east_[index] = static_cast<std::uint8_t>(whole_east_[cells_[index].east] + 1);
    }

    // For each row of the disc, the cells from its middle to its end.
    std::array<int, 8> widths{};
    const int diameter = 2 * margin - 1;
    for (int row = 0; row < margin; ++row) {
        while (4 * (widths[row] * widths[row] + row * row) <= diameter * diameter) ++widths[row];
    }
    const auto width_at = [this](Index index) { return std::min(whole_west_[index], whole_east_[index]); };
    for (Index index = 1; index < count; ++index) {
        bool open = width_at(index) >= widths[0];
        Index north = index, south = index;
        for (int row = 1; row < margin && open; ++row) {
            north = cells_[north].north;
            south = cells_[south].south;
            open = std::min(width_at(north), width_at(south)) >= widths[row];
        }
        open_[index] = open ? 1 : 0;
    }
}

}  // namespace tactus::navigation
