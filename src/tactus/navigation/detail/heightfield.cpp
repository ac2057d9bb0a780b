#include <tactus/navigation/detail/heightfield.hpp>

namespace tactus::navigation {
namespace {

constexpr float endless = std::numeric_limits<float>::max();
constexpr Heightfield::Span empty_span{endless, -endless};

/// The first and the last of the cells from `first` to `last` that an interval reaches into. There may be none.
std::pair<int, int> cells_over(float low, float high, int first, int last) {
    const auto before = static_cast<float>(first - 1), after = static_cast<float>(last + 1);
    const int from = static_cast<int>(std::floor(std::clamp(low, before, after)));
    const int to = std::max(static_cast<int>(std::ceil(std::clamp(high, before, after + 1))) - 1, from);
    return {std::max(from, first), std::min(to, last)};
}

/// What a row of cells holds of a polygon, as lines of x and y. Seen along z it is convex, so its lowest and highest
/// points over any cell lie on those lines.
template <std::size_t Corners>
struct RowPiece {
    std::array<std::pair<Vec2, Vec2>, Corners + 2> lines;
    std::size_t count = 0;
    Vec2 low{endless}, high{-endless};

    RowPiece(const std::array<Vec3, Corners>& corners, float front, float back) {
        std::array<std::pair<Vec2, Vec2>, 2> cuts;
        std::array<int, 2> crossings{};
        const auto cut = [&](Vec3 from, Vec3 to, std::size_t side) {
            const float share = ((side == 0 ? front : back) - from.z) / (to.z - from.z);
            const Vec2 point = Vec2(from) + (Vec2(to) - Vec2(from)) * share;
            if (crossings[side]++ == 0) cuts[side].first = point;
            return cuts[side].second = point;
        };
        for (std::size_t i = 0; i < Corners; ++i) {
            Vec3 from = corners[i], to = corners[i + 1 == Corners ? 0 : i + 1];
            if (from.z > to.z) std::swap(from, to);
            if (to.z < front || from.z > back) continue;
            const Vec2 start = from.z < front ? cut(from, to, 0) : Vec2(from);
            const Vec2 end = to.z > back ? cut(from, to, 1) : Vec2(to);
            lines[count++] = {start, end};
            low = glm::min(low, glm::min(start, end));
            high = glm::max(high, glm::max(start, end));
        }
        for (std::size_t side = 0; side < 2; ++side) {
            if (crossings[side] > 1) lines[count++] = cuts[side];
        }
    }
};

}  // namespace

void Heightfield::start(const Grid& grid, TileKey key) {
    grid_ = &grid;
    cells_per_metre_ = 1 / grid.cell;
    side_ = tile_cells + 2 * grid.border();
    origin_ = glm::ivec2{key.x, key.z} * tile_cells - grid.border();
    const auto side = static_cast<std::size_t>(side_);
    lowest_.assign(side * side, no_span);
    solid_.resize(side * side, empty_span);
    row_bottoms_.resize(side);
    row_tops_.resize(side);
    spans_.clear();
}

void Heightfield::add(const Part& part) {
    if (part.kind == Part::Kind::box) return add_box(part.to_world);
    add_triangles(part);
}

bool Heightfield::is_walkable(Vec3 normal) const {
    return normal.y > 0 && normal.y * normal.y >= grid_->walkable * grid_->walkable * glm::dot(normal, normal);
}

void Heightfield::insert(int cell, Span span) {
    const float room = grid_->headroom();
    std::int32_t below = no_span, above = lowest_[cell];
    for (; above != no_span && span.bottom - spans_[above].top >= room; above = spans_[above].above) below = above;
    if (above == no_span || spans_[above].bottom - span.top >= room) {
        span.above = above;
        (below == no_span ? lowest_[cell] : spans_[below].above) = static_cast<std::int32_t>(spans_.size());
        return spans_.push_back(span);
    }
    Span& merged = spans_[above];
    merged.include(span);
    for (; merged.above != no_span && spans_[merged.above].bottom - merged.top < room;
         merged.above = spans_[merged.above].above)
        merged.include(spans_[merged.above]);
}

template <std::size_t Corners, class Emit>
void Heightfield::rasterise(const std::array<Vec3, Corners>& corners, Emit emit) {
    Bounds box;
    for (const Vec3 corner : corners) box.include(corner);
    const glm::ivec2 end = origin_ + side_ - 1;
    const auto [first_row, last_row] = cells_over(box.min.z, box.max.z, origin_.y, end.y);
    if (const auto [from, to] = cells_over(box.min.x, box.max.x, origin_.x, end.x); from > to) return;

    for (int row = first_row; row <= last_row; ++row) {
        const RowPiece<Corners> piece(corners, static_cast<float>(row), static_cast<float>(row + 1));
        if (piece.count == 0) continue;
        const auto [first, last] = cells_over(piece.low.x, piece.high.x, origin_.x, end.x);
        const int start = (row - origin_.y) * side_ - origin_.x;
        if (piece.low.y == piece.high.y || piece.high.x - std::floor(piece.low.x) <= 1) {
            for (int x = first; x <= last; ++x) emit(start + x, piece.low.y, piece.high.y);
            continue;
        }
        if (first > last) continue;

        std::fill_n(row_bottoms_.begin(), last - first + 1, endless);
        std::fill_n(row_tops_.begin(), last - first + 1, -endless);
        for (auto [from, to] : std::span(piece.lines).first(piece.count)) {
            if (from.x > to.x) std::swap(from, to);
            const float slope = to.x - from.x > 1e-20F ? (to.y - from.y) / (to.x - from.x) : 0;
            const auto [first_x, last_x] = cells_over(from.x, to.x, first, last);
            for (int x = first_x; x <= last_x; ++x) {
                const auto left = static_cast<float>(x), right = left + 1;
                const float entry = left > from.x ? from.y + (left - from.x) * slope : from.y;
                const float exit = right < to.x ? from.y + (right - from.x) * slope : to.y;
                row_bottoms_[x - first] = std::min(row_bottoms_[x - first], std::min(entry, exit));
                row_tops_[x - first] = std::max(row_tops_[x - first], std::max(entry, exit));
            }
        }
        for (int x = first; x <= last; ++x) {
            if (row_bottoms_[x - first] <= row_tops_[x - first])
                emit(start + x, row_bottoms_[x - first], row_tops_[x - first]);
        }
    }
}

template <std::size_t Corners>
void Heightfield::add_face(const std::array<Vec3, Corners>& corners, bool walkable, bool of_solid) {
    rasterise(corners, [&](int cell, float bottom, float top) {
        const Span span{bottom, top, walkable ? bottom : no_floor, walkable ? top : no_floor};
        if (!of_solid) return insert(cell, span);
        if (solid_[cell].bottom == endless) solid_cells_.push_back(cell);
        solid_[cell].include(span);
    });
}

void Heightfield::finish_solid() {
    for (const int cell : solid_cells_) insert(cell, std::exchange(solid_[cell], empty_span));
    solid_cells_.clear();
}

void Heightfield::add_box(const Affine& to_world) {
    // The corners of the face that this axis leaves by.
    const auto face = [&](int axis, float side) {
        std::array<Vec3, 4> corners{};
        for (int i = 0; i < 4; ++i) {
            Vec3 local{side / 2};
            local[(axis + 1) % 3] = i == 1 || i == 2 ? 0.5F : -0.5F;
            local[(axis + 2) % 3] = i >= 2 ? 0.5F : -0.5F;
            corners[i] = in_cells(to_world.point(local));
        }
        return corners;
    };
    const Vec4 heights = to_world.rows[1];
    if (heights.x == 0 && heights.z == 0) {
        const float bottom = heights.w - std::abs(heights.y) / 2, top = heights.w + std::abs(heights.y) / 2;
        return rasterise(face(1, 1), [&](int cell, float, float) { insert(cell, {bottom, top, top, top}); });
    }
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0F, 1.0F})
            add_face(face(axis, side), is_walkable(to_world.axis(axis) * side), true);
    }
    finish_solid();
}

void Heightfield::add_triangles(const Part& part) {
    const Affine& to_world = part.to_world;
    const float winding = glm::dot(glm::cross(to_world.axis(0), to_world.axis(1)), to_world.axis(2)) < 0 ? -1 : 1;
    const Vec2 low = Vec2(origin_ - 2) * grid_->cell, high = Vec2(origin_ + side_ + 2) * grid_->cell;
    part.triangles->each_over(to_world, low, high, [&](std::span<const Triangle> triangles) {
        for (const Triangle& local : triangles) {
            const Vec3 a = to_world.point(local[0]), b = to_world.point(local[1]), c = to_world.point(local[2]);
            add_face(Triangle{in_cells(a), in_cells(b), in_cells(c)}, is_walkable(glm::cross(b - a, c - a) * winding),
                     part.kind == Part::Kind::convex);
        }
    });
    finish_solid();
}

}  // namespace tactus::navigation
