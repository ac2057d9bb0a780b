#include <tactus/frame/schedule.hpp>
#include <tactus/scene/camera.hpp>
#include <tactus/scene/debug_lines.hpp>
#include <tactus/scene/detail/interpolator.hpp>
#include <tactus/scene/detail/propagator.hpp>
#include <tactus/scene/scene_plugin.hpp>

namespace tactus {
namespace {

void fit_cameras(Query<Camera> cameras, const Viewport& viewport) {
    cameras.each([&](Entity entity, const Camera& camera) {
        const PixelArea pixels = pixels_of(camera, viewport);
        if (pixels.width == 0 || pixels.height == 0) return;
        const float aspect = static_cast<float>(pixels.width) / static_cast<float>(pixels.height);
        if (camera.aspect != aspect) cameras.get<Camera>(entity).aspect = aspect;
    });
}

}  // namespace

void ScenePlugin::install(World& world) {
    world.add_resource<Viewport>();
    world.add_resource<CameraOverride>();
    world.add_resource<DebugLines>();
    auto& interpolator = world.add_resource<detail::Interpolator>(world);
    auto& hierarchy = world.add_resource<detail::Hierarchy>(world);
    auto& propagator = world.add_resource<detail::Propagator>(world, hierarchy);

    auto& schedule = world.resource<Schedule>();
    schedule.add(std::string(entries::camera_aspects), fit_cameras).in(phases::init);
    schedule.add_hook(phases::tick, std::string(entries::before_tick), [&interpolator] { interpolator.collect(); });
    schedule.insert_after(entries::run_ticks, std::string(entries::interpolate), [&] {
        hierarchy.settle_orphans(world);
        interpolator.collect();
    });
    schedule.insert_after(entries::apply_commands, std::string(entries::propagate_transforms), [&] {
        hierarchy.settle_orphans(world);
        interpolator.collect();
        propagator.propagate();
    });
    schedule.add(std::string(entries::clear_debug_lines), [](DebugLines& debug) { debug.lines.clear(); })
        .in(phases::finalize);
}

}  // namespace tactus
