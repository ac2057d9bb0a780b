#include <tactus/app/default_plugins.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/scene/scene_plugin.hpp>

namespace tactus {

void add_default_plugins(World& world) {
    auto& schedule = world.resource<Schedule>();
    schedule.add_plugin<ScenePlugin>();
}

}  // namespace tactus
