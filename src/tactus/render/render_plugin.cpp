#include <tactus/frame/quality.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/render/decal.hpp>
#include <tactus/render/detail/instance_cache.hpp>
#include <tactus/render/detail/lanes.hpp>
#include <tactus/render/detail/render_flow.hpp>
#include <tactus/render/environment.hpp>
#include <tactus/render/model.hpp>
#include <tactus/render/render_plugin.hpp>
#include <tactus/render/world_sprite.hpp>
#include <tactus/scene/scene_plugin.hpp>

#include "embedded_shaders.hpp"

namespace tactus {
namespace {

const Enrolment<Model, Material, ShaderParameters, Hidden, RenderLayers, CastsNoShadow, ProjectedDecal, WorldSprite,
                Environment>
    render_components;

/// The resource that has the Environment that was last shown. Merely being marked as changed, as in a restored
/// snapshot, must not undo what the game has since written to the Sky.
struct ShownEnvironment {
    Environment values;
    /// The entities that have one, with the latest last.
    std::vector<Entity> owners;
};

void show_environment(World& world, const Environment& environment) {
    world.resource<ShownEnvironment>().values = environment;
    world.resource<Sky>() = environment.sky;
    world.resource<Fog>() = environment.fog;
    world.resource<Picture>() = environment.picture;
}

/// Returns what shows the changes to Environment components.
std::function<void()> follow_environments(World& world) {
    world.add_resource<ShownEnvironment>();
    world.add_hooks<Environment>({
        .added =
            [](World& all, Entity entity) {
                std::vector<Entity>& owners = all.resource<ShownEnvironment>().owners;
                std::erase(owners, entity);
                owners.push_back(entity);
                show_environment(all, all.get<const Environment>(entity));
            },
        .removing =
            [](World& all, Entity entity) {
                std::vector<Entity>& owners = all.resource<ShownEnvironment>().owners;
                std::erase(owners, entity);
                show_environment(all, owners.empty() ? Environment{} : all.get<const Environment>(owners.back()));
            },
    });
    return [&world, changes = std::make_shared<Watcher>(world.watch<Environment>())] {
        changes->drain([&](const PageView& page, const RowMask& changed) {
            changed.each([&](std::uint32_t row) {
                const auto& wanted = world.get<const Environment>(page.entities()[row]);
                if (!describe<Environment>().same(&wanted, &world.resource<ShownEnvironment>().values))
                    show_environment(world, wanted);
            });
        });
    };
}

}  // namespace

void RenderPlugin::install(World& world) {
    Services& services = world.services();
    gpu::Shaders& shaders = services.get<Gpu>().shaders();
    for (const auto& [name, source] : render::embedded::all) shaders.define(name, source);
    services.provide<RenderStats>();
    auto& shader_files = services.provide<ShaderFiles>(services.get<Assets>(), shaders);
    world.add_resource<Sky>();
    world.add_resource<Fog>();
    world.add_resource<Picture>();
    world.add_resource<RenderSettings>();
    auto& instances = world.add_resource<render::InstanceCache>(world);

    const auto& quality = world.resource<Quality>();
    auto& schedule = world.resource<Schedule>();
    schedule.insert_after(
        entries::propagate_transforms, std::string(entries::cache_instances), [&, follow = follow_environments(world)] {
            follow();
            shader_files.update();
            using enum render::InstanceCache::Pace;
            instances.update(schedule.deck().write<FrameGraph>(), quality.loading ? loading : playing);
        });
    schedule.add_flow<render::RenderFlow>(std::string(entries::render_view));
    render::add_agents(schedule);
}

}  // namespace tactus
