#include <tactus/frame/schedule.hpp>
#include <tactus/navigation/detail/crowd.hpp>
#include <tactus/navigation/navigation.hpp>
#include <tactus/navigation/navigation_plugin.hpp>
#include <tactus/physics/physics_plugin.hpp>

namespace tactus {
namespace {

const Enrolment<NavAgent, NavArea, NavLink> navigation_components;

}  // namespace

void NavigationPlugin::install(World& world) {
    const NavSettings& settings = world.services().provide_default<NavSettings>();
    for (const std::uint32_t count :
         {settings.most_tiles, settings.most_meshes, settings.tiles_per_tick, settings.searches_per_tick}) {
        if (count < 1 || count > 65'536) misuse("each count in NavSettings must be from 1 to 65,536, not {}", count);
    }
    auto& meshes = world.add_resource<navigation::Meshes>(world, settings);
    auto& crowd = world.add_resource<navigation::Crowd>(world, meshes, settings);
    const auto& controls = world.add_resource<Navigation>(meshes);

    auto& schedule = world.resource<Schedule>();
    schedule.add_hook(phases::tick, std::string(entries::nav_mesh_refresh),
                      [&meshes](World&) { meshes.refresh_markings(); });
    const auto walk = [&meshes, &crowd](World&) {
        meshes.rebuild_slice();
        crowd.step();
    };
    schedule.add(std::string(entries::nav_agents_walk), walk)
        .in(phases::tick)
        .priority(-100)
        .before(entries::physics_sync);
    schedule.insert_after(entries::physics_debug_draw, std::string(entries::nav_debug_draw), [&](World& all) {
        if (controls.debug_draw) navigation::draw(all, meshes);
    });
}

}  // namespace tactus
