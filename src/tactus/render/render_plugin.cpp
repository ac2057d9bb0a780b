#include <tactus/frame/schedule.hpp>
#include <tactus/render/detail/agents.hpp>
#include <tactus/render/detail/engine_shaders.hpp>
#include <tactus/render/detail/instance_cache.hpp>
#include <tactus/render/detail/render_flow.hpp>
#include <tactus/render/render_plugin.hpp>
#include <tactus/scene/scene_plugin.hpp>

namespace tactus {

void RenderPlugin::install(World& world) {
    Services& services = world.services();
    gpu::Shaders& shaders = services.get<Gpu>().shaders();
    render::define_engine_shaders(shaders);
    services.provide<RenderStats>();
    auto& shader_files = services.provide<ShaderFiles>(services.get<Assets>(), shaders);
    world.add_resource<Sky>();
    world.add_resource<Fog>();
    world.add_resource<Picture>();
    world.add_resource<RenderSettings>();
    auto& instances = world.add_resource<render::InstanceCache>(world);

    auto& schedule = world.resource<Schedule>();
    schedule.insert_after(entries::propagate_transforms, std::string(entries::cache_instances), [&] {
        shader_files.update();
        instances.update(schedule.deck().write<FrameGraph>());
    });
    schedule.add_flow<render::RenderFlow>(std::string(entries::render_view));
    schedule.add_agent<render::ShadowAgent>();
    schedule.add_agent<render::RenderAgent>();
    schedule.add_agent<render::PostAgent>();
}

}  // namespace tactus
