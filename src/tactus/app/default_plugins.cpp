#include <tactus/animation/animation_plugin.hpp>
#include <tactus/app/app.hpp>
#include <tactus/app/default_plugins.hpp>
#include <tactus/app/settings.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/platform/window.hpp>
#include <tactus/render/environment.hpp>
#include <tactus/render/model.hpp>
#include <tactus/render/render_plugin.hpp>
#include <tactus/render/render_stats.hpp>
#include <tactus/scene/scene_plugin.hpp>
#include <tactus/scene_files/scene_files_plugin.hpp>

#ifdef TACTUS_PHYSICS
#include <tactus/navigation/navigation_plugin.hpp>
#include <tactus/physics/physics_plugin.hpp>
#endif
#ifdef TACTUS_AUDIO
#include <tactus/audio/audio_plugin.hpp>
#include <tactus/audio/default_audio_device.hpp>
#endif
#ifdef TACTUS_UI
#include <tactus/ui/default_glyph_source.hpp>
#include <tactus/ui/ui.hpp>
#endif

namespace tactus {
namespace {

std::string_view model_path_of(const World& world, Entity entity) {
    const Model* model = world.find<Model>(entity);
    return model ? model->path() : std::string_view();
}

#ifdef TACTUS_UI
UiPlugin::Host host_for_ui(Window& window) {
    const auto safe_area = [&window] {
        const Insets insets = window.state().safe_area;
        return ui::Edges(static_cast<float>(insets.left), static_cast<float>(insets.top),
                         static_cast<float>(insets.right), static_cast<float>(insets.bottom));
    };
    return {.display_scale = [&window] { return window.state().scale; },
            .read_clipboard = [&window] { return window.clipboard(); },
            .write_clipboard = [&window](const std::string& text) { window.set_clipboard(text); },
            .by_letter = [&window](Key key) { return window.by_letter(key); },
            .safe_area = safe_area,
            .in_browser = [&window] { return window.in_browser(); },
            .set_text_area = [&window](ui::Rect area) { window.set_text_area(area.min, area.size()); }};
}
#endif

void add_renderer_stand_ins(World& world) {
    world.services().provide<RenderStats>();
    world.add_resource<Sky>();
    world.add_resource<Fog>();
    world.add_resource<Picture>();
    world.add_resource<RenderSettings>();
    auto& schedule = world.resource<Schedule>();
    schedule.insert_after(entries::propagate_transforms, std::string(entries::cache_instances), [] {});
    for (const std::string_view name : {entries::render_view, entries::shadows, entries::render, entries::post})
        schedule.add(std::string(name), [] {}).in(phases::output);
}

void add_plugins_around(World& world, void (*add_drawing)(World&)) {
    auto& schedule = world.resource<Schedule>();
    schedule.add_plugin<ScenePlugin>();
    schedule.add_plugin<SceneFilesPlugin>();
#ifdef TACTUS_PHYSICS
    schedule.add_plugin<PhysicsPlugin>(model_path_of);
    schedule.add_plugin<NavigationPlugin>();
#endif
    schedule.add_plugin<AnimationPlugin>(model_path_of);
    add_drawing(world);
    world.resource<RenderSettings>().wait_for_models = world.resource<const Settings>().waits_for_assets();
#ifdef TACTUS_UI
    if (!world.find_resource<ui::GlyphSource>()) world.services().adopt(ui::make_default_glyph_source());
    schedule.add_plugin<UiPlugin>(host_for_ui(world.resource<Window>()));
    world.resource<Ui>().overlay = world.resource<const Settings>().overlay;
#endif
#ifdef TACTUS_AUDIO
    if (!world.resource<Settings>().headless && !world.find_resource<AudioDevice>()) {
        world.services().adopt(make_default_audio_device(world.resource<Log>()));
    }
    schedule.add_plugin<AudioPlugin>();
#endif
}

}  // namespace

void add_default_plugins(World& world) {
    add_plugins_around(world, [](World& all) { all.resource<Schedule>().add_plugin<RenderPlugin>(); });
}

void add_default_plugins_but_renderer(World& world) { add_plugins_around(world, add_renderer_stand_ins); }

void add_fixed_update(World& world, App& app) {
    const auto fixed_update = [&app](World& all) { app.fixed_update(all); };
    world.resource<Schedule>().add(std::string(entries::fixed_update), fixed_update).in(phases::tick).priority(100);
}

}  // namespace tactus
