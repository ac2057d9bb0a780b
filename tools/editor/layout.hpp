#pragma once

#include <cmath>

#include <tactus/ui/geometry.hpp>

namespace tactus::editor {

/// Where the panels are, in pixels.
struct Layout {
    /// What the splitters set, in points. A window that is too small for them gets less.
    float left_width = 250, right_width = 330, bottom_height = 240;

    ui::Rect window, top_bar, hierarchy, viewport, inspector, drawer, status_bar;

    void arrange(Vec2 size, float scale) {
        const auto fitted = [&](float points, float most) {
            return std::floor(std::min(std::max(points, 30.0F) * scale, most));
        };
        const float gap = std::ceil(3 * scale), top = std::floor(44 * scale), foot = size.y - std::floor(26 * scale);
        const float left = fitted(left_width, size.x * 0.25F), right = size.x - fitted(right_width, size.x * 0.34F);
        const float middle = foot - fitted(bottom_height, size.y * 0.55F);
        window = {{0, 0}, size};
        top_bar = {{0, 0}, {size.x, top}};
        hierarchy = {{0, top + gap}, {left, middle - gap}};
        viewport = {{left + gap, top + gap}, {right - gap, middle - gap}};
        inspector = {{right, top + gap}, {size.x, foot}};
        drawer = {{0, middle}, {right - gap, foot}};
        status_bar = {{0, foot}, size};
    }
};

}  // namespace tactus::editor
