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

}  // namespace tactus
