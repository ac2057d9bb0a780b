#include <tactus/app/default_plugins.hpp>
#include <tactus/app/detail/engine_parts.hpp>
#include <tactus/app/detail/state_settings.hpp>
#include <tactus/app/simulation_host.hpp>
#include <tactus/core/exceptions.hpp>
#include <tactus/platform/headless_window.hpp>

namespace tactus {

Result<std::unique_ptr<SimulationHost>> SimulationHost::start(Settings initial_settings, const AppRecipe& app) {
    std::unique_ptr<SimulationHost> host(new SimulationHost);
    Services& services = host->services_;
    World& world = host->world_;
    initial_settings.headless = true;
    const auto& settings = services.provide<Settings>(std::move(initial_settings));
    services.provide<Window, HeadlessWindow>(settings.window);
    Bootstrap bootstrap{settings, services};
    app.bootstrap(bootstrap);
    host->app_ = app.construct();
    if (Result<> provided = detail::provide_services_but_gpu(services, settings); !provided)
        return std::unexpected(provided.error());

    auto& schedule = world.add_resource<Schedule>(world);
    for (std::unique_ptr<Agent>& agent : bootstrap.agents) schedule.replace_agent(std::move(agent));
    auto& simulation = world.add_resource<Simulation>(world, settings.seed);
    simulation.do_without_frames();
    schedule.add(std::string(entries::reset_input), [] {}).in(phases::finalize);
    add_fixed_update(world, *host->app_);
    add_default_plugins_but_renderer(world);
    if (settings.online.install) settings.online.install(world, nullptr);
    world.add_resource<detail::Exit>();

    world.start_game();
    host->app_->setup(world);
    host->set_up_ = true;
    world.commands().apply(world);
    world.settle();
    return detail::read_first_state(simulation, settings).transform([&] { return std::move(host); });
}

SimulationHost::~SimulationHost() {
    if (!set_up_) return;
    try {
        app_->shutdown(world_);
        world_.resource<Schedule>().shutdown();
    } catch (...) {
        services_.get<Log>().error("while shutting down: {}", describe_exception());
    }
}

std::optional<int> SimulationHost::exit_code() const { return world_.resource<detail::Exit>().code; }

}  // namespace tactus
