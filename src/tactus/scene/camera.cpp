#include <tactus/ecs/world.hpp>
#include <tactus/scene/camera.hpp>

namespace tactus {

Entity active_camera(const World& world) {
    Entity shown;
    int highest = 0;
    world.each([&](Entity entity, const Camera& camera) {
        if (!camera.active || (shown && camera.priority <= highest)) return;
        shown = entity;
        highest = camera.priority;
    });
    return shown;
}

std::optional<PosedCamera> shown_camera(const World& world) {
    if (const auto* other = world.find_resource<CameraOverride>(); other && other->view) return other->view;
    const Entity entity = active_camera(world);
    if (!entity) return std::nullopt;
    return PosedCamera{world.get<Camera>(entity), drawn_transform(world, entity)};
}

}  // namespace tactus
