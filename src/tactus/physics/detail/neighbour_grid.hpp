#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <tactus/core/math.hpp>

namespace tactus::physics {

/// Finds the points near a point, in a plane. The grid wraps round, so its memory follows their number and not how far
/// apart they are. The order of what it finds follows from the points alone.
class NeighbourGrid {
public:
    struct Entry {
        Vec2 point;
        std::uint32_t index;
    };

    /// It is quickest if `cell` is about the reach of the searches.
    void build(std::span<const Vec2> points, float cell);

    /// Calls `visit(index, squared distance)` for each point within reach, until that returns false.
    template <class Visit>
    void each_near(Vec2 point, float reach, Visit visit) const {
        const glm::ivec2 first = cell_at(point - reach), count = glm::min(cell_at(point + reach) - first + 1, side_);
        const auto visit_cells = [&](int from, int to) {
            for (std::uint32_t i = starts_[from]; i < starts_[to]; ++i) {
                const Vec2 offset = entries_[i].point - point;
                const float squared = glm::dot(offset, offset);
                if (squared <= reach * reach && !visit(entries_[i].index, squared)) return false;
            }
            return true;
        };
        const int x = first.x & (side_ - 1), wrapped = std::max(x + count.x - side_, 0);
        for (int y = first.y; y < first.y + count.y; ++y) {
            const int row = (y & (side_ - 1)) * side_;
            if (!visit_cells(row + x, row + x + count.x - wrapped) || !visit_cells(row, row + wrapped)) return;
        }
    }

private:
    glm::ivec2 cell_at(Vec2 point) const {
        constexpr float furthest = 1 << 29;
        return {glm::floor(glm::clamp(point * cells_per_metre_, -furthest, furthest))};
    }

    float cells_per_metre_ = 1;
    /// A power of two.
    int side_ = 1;
    std::vector<std::uint32_t> starts_, cell_of_;
    std::vector<Entry> entries_;
};

}  // namespace tactus::physics
