#include <algorithm>
#include <cmath>
#include <tuple>

#include <tactus/ecs/world.hpp>
#include <tactus/scene/camera.hpp>

namespace tactus {
namespace {

bool is_opaque(const Camera& camera) { return camera.background != Camera::Background::transparent; }

/// fmax and fmin also replace NaN.
float within_window(float share) { return std::fmin(std::fmax(share, 0.0F), 1.0F); }

float share_of_window(const Camera& camera) {
    const ScreenArea& area = camera.area;
    const float width = within_window(area.left + area.width) - within_window(area.left);
    const float height = within_window(area.top + area.height) - within_window(area.top);
    return std::max(width, 0.0F) * std::max(height, 0.0F);
}

const PosedCamera* override_of(const World& world) {
    const auto* other = world.find_resource<CameraOverride>();
    return other && other->view ? &*other->view : nullptr;
}

bool lies_under(const ShownView& lower, const ShownView& upper) {
    const auto height = [](const Camera& camera) {
        return std::tuple(camera.texture.empty(), camera.priority, !is_opaque(camera), -share_of_window(camera));
    };
    return height(*lower.camera) < height(*upper.camera);
}

bool covers(const ShownView& upper, const ShownView& lower) {
    if (upper.camera->texture != lower.camera->texture) return false;
    return !upper.camera->texture.empty() || (is_opaque(*upper.camera) && upper.pixels.contains(lower.pixels));
}

}  // namespace

Entity active_camera(const World& world) {
    Entity shown;
    std::tuple<bool, float, int> best;
    world.each([&](Entity entity, const Camera& camera) {
        const std::tuple rank(is_opaque(camera), share_of_window(camera), camera.priority);
        if (!camera.active || !camera.texture.empty() || (shown && rank <= best)) return;
        shown = entity;
        best = rank;
    });
    return shown;
}

std::optional<PosedCamera> shown_camera(const World& world) {
    if (const PosedCamera* other = override_of(world)) return *other;
    const Entity entity = active_camera(world);
    if (!entity) return std::nullopt;
    return PosedCamera{world.get<Camera>(entity), drawn_transform(world, entity)};
}

PixelArea pixels_of(const Camera& camera, Viewport window) {
    constexpr std::uint32_t longest_side = 8192;
    if (!camera.texture.empty())
        return {0, 0, std::clamp(camera.texture_width, 1U, longest_side),
                std::clamp(camera.texture_height, 1U, longest_side)};
    const auto edge = [](float share, std::uint32_t pixels) {
        return static_cast<std::uint32_t>(std::lround(within_window(share) * static_cast<float>(pixels)));
    };
    const ScreenArea& area = camera.area;
    const std::uint32_t x = edge(area.left, window.width), y = edge(area.top, window.height);
    return {x, y, std::max(edge(area.left + area.width, window.width), x) - x,
            std::max(edge(area.top + area.height, window.height), y) - y};
}

bool is_minor(const ShownView& view, Viewport window) {
    return !view.camera->texture.empty() ||
           std::uint64_t{view.pixels.width} * view.pixels.height * 8 < std::uint64_t{window.width} * window.height;
}

void list_shown_views(const World& world, Viewport window, std::vector<ShownView>& views) {
    views.clear();
    const PosedCamera* other = override_of(world);
    world.each([&](Entity entity, const Camera& camera) {
        if (!camera.active || (other && camera.texture.empty())) return;
        const ShownView view{entity, &camera, drawn_transform(world, entity), pixels_of(camera, window)};
        // Of equals, the first stays on top.
        if (view.pixels.width != 0 && view.pixels.height != 0)
            views.insert(std::ranges::lower_bound(views, view, lies_under), view);
    });
    for (auto view = views.begin(); view != views.end();) {
        const bool covered =
            std::any_of(view + 1, views.end(), [&](const ShownView& upper) { return covers(upper, *view); });
        view = covered ? views.erase(view) : view + 1;
    }
    if (other) views.push_back({{}, &other->camera, other->pose, {0, 0, window.width, window.height}});
}

}  // namespace tactus
