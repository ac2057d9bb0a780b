#include "workspace.hpp"

#include <cmath>

#include <tactus/assets/assets.hpp>
#include <tactus/render/picking.hpp>
#include <tactus/scene_files/scenes.hpp>
#include <tactus/ui/scene_widget.hpp>

#include "edits.hpp"
#include "extent.hpp"
#include "scene_painter.hpp"

namespace tactus::editor {
namespace {

Bounds bounds_of(World& world, std::span<const Entity> entities) {
    Bounds bounds = world_bounds(world, entities);
    for (const Entity entity : entities) {
        if (const auto* pose = world.find<const Pose>(entity)) bounds.include(pose->position());
    }
    return bounds;
}

}  // namespace

bool Workspace::uses_own_camera() const { return editing() || free_camera || !active_camera(world); }

Projector Workspace::projector() const {
    const Vec2 size = glm::max(layout.viewport.size(), Vec2{1});
    const PosedCamera own = camera.posed(size.x / size.y);
    const PosedCamera shown = uses_own_camera() ? own : shown_camera(world).value_or(own);
    return {Viewpoint::of(shown.camera, shown.pose, size.x / size.y),
            {layout.viewport.min, layout.viewport.min + size}};
}

bool Workspace::gizmo_is_allowed() const {
    const Entity primary = document.selection.primary();
    return editing() && !painting && !world.resource<Scenes>().id_of(primary).empty() &&
           !aids.covers(aids.locked, primary) && !world.has<ui::SceneWidget>(primary);
}

std::optional<Gizmo> Workspace::gizmo() const {
    const Entity primary = document.selection.primary();
    if (!gizmo_is_allowed() || !world.has<Transform>(primary)) return {};
    Gizmo gizmo{projector(), tool, world_transform(world, primary).position(), {1, 0, 0, 0}, 92 * scale};
    // A Transform can be scaled along its own axes alone.
    if (!local_axes && tool != Tool::scale) return gizmo;
    for (Entity entity = primary; entity; entity = parent_of(world, entity))
        gizmo.orientation = glm::normalize(world.get<const Transform>(entity).rotation * gizmo.orientation);
    return gizmo;
}

Workspace::Surface Workspace::surface_at(Vec2 pixel) const {
    const Ray ray = projector().ray(pixel);
    const std::optional<Pick> surface = pick(world, ray.origin, ray.direction);
    Vec3 point = surface ? surface->point : ray.hit(Vec3{0}, {0, 1, 0}).value_or(ray.origin);
    if (!surface && (point == ray.origin || glm::distance(point, ray.origin) > 5 * camera.distance))
        point = ray.origin + ray.direction * camera.distance;
    const float step = snapping && snap.move > 0 ? snap.move : 0.01F;
    const Vec3 normal = surface ? surface->normal : Vec3{0, 1, 0};
    // It is snapped along the surface alone, and not off it.
    for (const int axis : {0, 2}) {
        if (std::abs(normal.y) > 0.5F || std::abs(normal[axis]) < 0.01F)
            point[axis] = std::round(point[axis] / step) * step;
    }
    if (snapping && std::abs(normal.y) < 0.01F) point.y = std::round(point.y / step) * step;
    return {to_millimetres(point), normal};
}

Entity Workspace::entity_at(Vec2 pixel) const {
    constexpr int most_passed = 32;
    Ray ray = projector().ray(pixel);
    for (int passed = 0; passed < most_passed; ++passed) {
        const std::optional<Pick> hit = pick(world, ray.origin, ray.direction);
        if (!hit || !editing() || aids.can_pick(hit->entity)) return hit.value_or(Pick{}).entity;
        ray.origin = hit->point + glm::normalize(ray.direction) * 0.001F;
    }
    return {};
}

std::vector<Entity> Workspace::entities_in(Rect area) const {
    const Projector view = projector();
    std::vector<Entity> found;
    for (const Entity entity : world.resource<Scenes>().entities()) {
        const auto* pose = world.find<const Pose>(entity);
        const std::optional<Vec2> at = pose ? view.pixel(pose->position()) : std::nullopt;
        if (at && area.contains(*at) && !is_mere_group(world, entity) && aids.can_pick(entity))
            found.push_back(owner_of(world, entity));
    }
    return found;
}

Result<> Workspace::take_piece(const std::string& path) {
    return measure_piece(document, path).transform([&](const Bounds& bounds) { brush.take(path, bounds); });
}

void Workspace::frame_selection() {
    if (!document.selection.primary()) return camera.frame(bounds_of(world, world.resource<Scenes>().entities()));
    camera.frame(bounds_of(world, with_descendants(world, document.selection.all(), 1'000'000)));
}

void Workspace::frame_scene() {
    const Entity game_camera = active_camera(world);
    if (!game_camera) return frame_selection();
    const Affine pose = world_transform(world, game_camera);
    const Vec3 back = glm::normalize(pose.axis(2));
    if (!std::isfinite(back.x + back.y + back.z)) return;
    // From above and to one side, so that the camera itself is in view.
    camera = {.target = pose.position() - back * 8.0F, .yaw = std::atan2(back.x, back.z) + 0.55F, .distance = 17};
}

void Workspace::list_files() {
    assets = list_assets(world.resource<Assets>());
    Result<LayerNames> names = LayerNames::read(world);
    const std::string error = names ? "" : names.error().message;
    if (names) layer_names = std::move(*names);
    const std::string last_error = std::exchange(layer_names_error, error);
    if (last_error != error && !names) session.report(std::unexpected(names.error()));
}

void Workspace::toggle_play() {
    if (!editing()) return play.stop();
    if (!session.visits.empty()) return session.leave_prefab([this] { toggle_play(); });
    game_focused = session.report(play.play());
}

void Workspace::toggle_pause() {
    if (play.state() == PlayMode::State::playing) return play.pause();
    if (!editing()) game_focused = session.report(play.play());
}

}  // namespace tactus::editor
