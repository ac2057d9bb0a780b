#include <algorithm>
#include <limits>

#include <tactus/scene/split_screen.hpp>

namespace tactus {

ScreenArea split_screen_area(int index, int count, Viewport window) {
    constexpr float best_aspect = 4.0F / 3, gap_pixels = 4;
    if (index < 0 || index >= count) misuse("a screen that is split in {} has no part {}", count, index);
    const Vec2 size = glm::max(Vec2(window.width, window.height), 1.0F);
    const auto rows_for = [count](int columns) { return (count + columns - 1) / columns; };

    int columns = 1;
    float least_distortion = std::numeric_limits<float>::max();
    for (int rows = count; rows >= 1; --rows) {
        // The fewest that these rows need, or four players would sit three above one.
        const int tried = (count + rows - 1) / rows;
        const Vec2 part = size / Vec2(tried, rows_for(tried));
        const float distortion = std::max(part.x / part.y / best_aspect, best_aspect * part.y / part.x);
        if (distortion >= least_distortion) continue;
        least_distortion = distortion;
        columns = tried;
    }

    const int row = index / columns;
    const Vec2 parts(std::min(columns, count - row * columns), rows_for(columns));
    const Vec2 gap = glm::min(gap_pixels / size, 0.1F / parts), step = (1.0F + gap) / parts;
    const Vec2 corner = Vec2(index % columns, row) * step;
    return {corner.x, corner.y, parts.x > 1 ? step.x - gap.x : 1, parts.y > 1 ? step.y - gap.y : 1};
}

}  // namespace tactus
