#pragma once

#include <tactus/render/render_view.hpp>
#include <tactus/ui/detail/ui_view.hpp>

namespace tactus::ui::detail {

/// A world label, as one view sees it.
struct PlacedLabel {
    const UiView::WorldLabel* label;
    /// In `RenderView::views`.
    std::size_t view;
    /// In the window, and from -1 to 1 in the view, right and down.
    Vec2 pixel, across;
    float depth, opacity;
};

inline Rect area_of(const CameraView& view) {
    return {view.corner, Vec2(view.corner) + Vec2(view.size.width, view.size.height)};
}

/// Appends those that show, view by view, and in each from far to near.
void place_labels(std::span<const UiView::WorldLabel> labels, std::span<const CameraView> views,
                  std::vector<PlacedLabel>& placed);

}  // namespace tactus::ui::detail
