#include "workspace.hpp"

#include <cmath>

#include <tactus/assets/assets.hpp>
#include <tactus/render/model.hpp>
#include <tactus/render/picking.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "edits.hpp"
#include "scene_painter.hpp"

namespace tactus::editor {
namespace {

Bounds bounds_of(World& world, std::span<const Entity> entities) {
    Bounds bounds;
    auto& assets = world.resource<Assets>();
    for (const Entity entity : entities) {
        const auto* pose = world.find<const Pose>(entity);
        const auto* model = world.find<const Model>(entity);
        const ModelData* data = model && !model->path().empty() ? &assets.wait(assets.model(model->path())) : nullptr;
        if (pose) bounds.include(pose->position());
        if (pose && data && !data->bounds.empty()) bounds.include(data->bounds.transformed(*pose));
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

std::optional<Gizmo> Workspace::gizmo() const {
    const Entity primary = document.selection.primary();
    if (!editing() || !world.has<Transform>(primary) || world.resource<Scenes>().id_of(primary).empty()) return {};
    Gizmo gizmo{projector(), tool, world_transform(world, primary).position(), {1, 0, 0, 0}, 92 * scale};
    // A Transform can be scaled along its own axes alone.
    if (!local_axes && tool != Tool::scale) return gizmo;
    for (Entity entity = primary; entity; entity = parent_of(world, entity))
        gizmo.orientation = glm::normalize(world.get<const Transform>(entity).rotation * gizmo.orientation);
    return gizmo;
}

Vec3 Workspace::point_at(Vec2 pixel) const {
    const Ray ray = projector().ray(pixel);
    const std::optional<Pick> surface = pick(world, ray.origin, ray.direction);
    Vec3 point = surface ? surface->point : ray.hit(Vec3{0}, {0, 1, 0}).value_or(ray.origin);
    if (!surface && (point == ray.origin || glm::distance(point, ray.origin) > 5 * camera.distance))
        point = ray.origin + ray.direction * camera.distance;
    const float step = snapping && snap.move > 0 ? snap.move : 0.01F;
    // Adding zero keeps a -0 out of the file.
    return Vec3{std::round(point.x / step) * step, std::round(point.y * 1000) / 1000,
                std::round(point.z / step) * step} +
           0.0F;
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

void Workspace::toggle_play() {
    if (!editing()) return play.stop();
    game_focused = session.report(play.play());
}

void Workspace::toggle_pause() {
    if (play.state() == PlayMode::State::playing) return play.pause();
    if (!editing()) game_focused = session.report(play.play());
}

}  // namespace tactus::editor
