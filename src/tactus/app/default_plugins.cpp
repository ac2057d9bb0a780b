#include <tactus/app/default_plugins.hpp>
#include <tactus/app/settings.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/render/environment.hpp>
#include <tactus/render/render_plugin.hpp>
#include <tactus/scene/scene_plugin.hpp>

namespace tactus {

void add_default_plugins(World& world) {
    auto& schedule = world.resource<Schedule>();
    schedule.add_plugin<ScenePlugin>();
    schedule.add_plugin<RenderPlugin>();
    world.resource<RenderSettings>().wait_for_models = world.resource<const Settings>().waits_for_assets();
}

}  // namespace tactus
