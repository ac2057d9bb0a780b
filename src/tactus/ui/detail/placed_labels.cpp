#include <algorithm>
#include <tuple>

#include <tactus/ui/detail/placed_labels.hpp>

namespace tactus::ui::detail {
namespace {

/// Of its range, over which a label fades out.
constexpr float fading_share = 0.15F;
/// From the view's centre, where its edge is 1. A label reaches into the view from a point outside it.
constexpr float farthest_across = 1.5F;

}  // namespace

void place_labels(std::span<const UiView::WorldLabel> labels, std::span<const CameraView> views,
                  std::vector<PlacedLabel>& placed) {
    for (std::size_t index = 0; index < views.size(); ++index) {
        const CameraView& view = views[index];
        // Labels are on the first layer, and would be too large for a minor view.
        if (view.minor || (view.layers & 1) == 0) continue;
        const Rect area = area_of(view);
        const Viewpoint& from = view.camera;
        for (const UiView::WorldLabel& label : labels) {
            const Vec3 seen = from.to_view(label.point);
            const Vec2 across =
                (Vec2(seen) / (from.half_size * (from.perspective ? seen.z : 1)) - from.shift) * Vec2(1, -1);
            const float opacity = (1 - glm::length(seen) / label.range) / fading_share;
            const bool in_view = std::abs(across.x) < farthest_across && std::abs(across.y) < farthest_across;
            if (!(seen.z > from.near_plane && opacity > 0 && in_view)) continue;
            const Vec2 pixel = area.min + glm::round((across + 1.0F) * area.size() * 0.5F);
            const auto covers = [&](const CameraView& other) {
                return !other.transparent() && area_of(other).contains(pixel);
            };
            if (std::ranges::any_of(views.subspan(index + 1), covers)) continue;
            placed.push_back({&label, index, pixel, across, seen.z, opacity});
        }
    }
    std::ranges::sort(placed, {},
                      [](const PlacedLabel& one) { return std::tuple(one.view, -one.depth, one.label->layer); });
}

}  // namespace tactus::ui::detail
