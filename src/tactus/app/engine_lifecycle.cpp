// Starting and finishing. engine_stages.cpp has the frame.
#include <filesystem>

#include <tactus/app/default_plugins.hpp>
#include <tactus/app/detail/engine_parts.hpp>
#include <tactus/app/detail/report.hpp>
#include <tactus/app/detail/state_settings.hpp>
#include <tactus/assets/png.hpp>
#include <tactus/core/exceptions.hpp>
#include <tactus/core/write_queue.hpp>
#include <tactus/platform/headless_window.hpp>
#include <tactus/platform/platform.hpp>

namespace tactus {
namespace {

/// A long run should not end in the discovery that its results have nowhere to go.
Result<> check_settings(const Settings& settings) {
    for (const std::string& file : {settings.screenshot, settings.report, settings.record, settings.write_state}) {
        std::error_code ignored;
        const std::filesystem::path folder = std::filesystem::absolute(file, ignored).parent_path();
        if (file.empty()) continue;
        if (!std::filesystem::is_directory(folder, ignored))
            return fail("{}: there is no folder {}", file, folder.string());
        if (std::filesystem::is_directory(file, ignored)) return fail("{}: that is a folder", file);
    }
    if (settings.frames_in_flight < 1 || settings.frames_in_flight > 3) {
        misuse("frames_in_flight must be from 1 to 3, not {}", settings.frames_in_flight);
    }
    return {};
}

Result<std::unique_ptr<Window>> open_window(const Settings& settings) {
    if (settings.headless) return std::make_unique<HeadlessWindow>(settings.window);
    return platform::open_window(settings.window);
}

Result<> provide_default_services(Services& services, const Settings& settings) {
    if (Result<> provided = detail::provide_services_but_gpu(services, settings); !provided) return provided;
    const Log& log = services.get<Log>();
    if (!services.find<Gpu>()) {
        const bool vsync = settings.pacing == Pacing::vsync || settings.pacing == Pacing::variable_refresh;
        auto gpu = Gpu::create({.surface = services.get<Window>().surface(),
                                .vsync = vsync && settings.virtual_fps <= 0,
                                .software = settings.software_gpu,
                                .dry_run = !settings.draws},
                               log);
        if (!gpu) return std::unexpected(gpu.error());
        services.adopt(std::move(*gpu));
    }
    return {};
}

Result<> write_screenshot(Gpu& gpu, const std::string& file) {
    const Result<Screenshot> picture = gpu.screenshot();
    if (!picture) return fail_within(file, picture.error());
    return write_png(file, picture->size.width, picture->size.height, picture->rgba);
}

}  // namespace

detail::FrameParts::FrameParts(World& world)
    : settings(world.resource<Settings>()),
      log(world.resource<Log>()),
      clock(world.resource<Clock>()),
      window(world.resource<Window>()),
      assets(world.resource<Assets>()),
      gpu(world.resource<Gpu>()),
      quality(world.resource<Quality>()),
      telemetry(world.resource<Telemetry>()),
      history(world.resource<FrameHistory>()),
      schedule(world.resource<Schedule>()),
      time(world.resource<Time>()),
      input(world.resource<Input>()),
      viewport(world.resource<Viewport>()),
      exit(world.add_resource<Exit>()) {
    control::Settings aims = quality.settings();
    aims.frame_rate = settings.frame_rate > 0 ? settings.frame_rate : derived_frame_rate = default_frame_rate(0);
    aims.late_share = settings.late_share;
    aims.shared_cores = gpu.is_software();
    // Its driver was measured to raise the clock under any load above about 40%.
    if (gpu.adapter_name().starts_with("NVIDIA")) aims.probes_clock = false;
    aims.paced = settings.pacing != Pacing::uncapped && settings.virtual_fps <= 0;
    quality.set_settings(aims);
    follow_display();
    time.last_tick = settings.ticks;
    viewport = {window.state().width, window.state().height};
}

void detail::FrameParts::follow_display() {
    const double refresh_rate = window.state().refresh_hz;
    if (followed_refresh_rate == refresh_rate) return;
    followed_refresh_rate = refresh_rate;
    control::Settings aims = quality.settings();
    aims.refresh_rate = settings.pacing == Pacing::vsync ? refresh_rate : 0;
    // A rate that the game has named stays.
    if (aims.frame_rate == derived_frame_rate) aims.frame_rate = derived_frame_rate = default_frame_rate(refresh_rate);
    quality.set_settings(aims);
}

Engine::Engine(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Engine::~Engine() {
    try {
        if (const Result<> result = finish(); !result) parts_->frame->log.error("{}", result.error().message);
    } catch (...) {
        parts_->frame->log.error("while shutting down: {}", describe_exception());
    }
}

Result<std::unique_ptr<Engine>> Engine::start(Settings initial_settings, const AppRecipe& app) {
    if (!initial_settings.pacing)
        initial_settings.pacing = initial_settings.window.vsync ? Pacing::vsync : Pacing::capped;
    if (!platform::has_threads()) initial_settings.inline_governor = true;
    if (Result<> checked = check_settings(initial_settings); !checked) return std::unexpected(checked.error());
    auto parts = std::make_unique<Parts>();
    Services& services = parts->services;
    World& world = parts->world;
    auto& settings = services.provide<Settings>(std::move(initial_settings));

    if (std::unique_ptr<Watch> watch = Watch::open(settings)) parts->watch = &services.adopt(std::move(watch));
    auto window = open_window(settings);
    if (!window) return std::unexpected(window.error());
    const WindowState& opened = (*window)->state();
    const Extent window_size = opened.drawable() ? Extent{opened.width, opened.height} : Extent{};
    services.adopt(settings.wrap_window ? settings.wrap_window(std::move(*window)) : std::move(*window));

    Bootstrap bootstrap{settings, services};
    app.bootstrap(bootstrap);
    parts->app = app.construct();

    if (Result<> provided = provide_default_services(services, settings); !provided)
        return std::unexpected(provided.error());
    parts->start_up.emplace(world, window_size);
    auto& schedule = world.add_resource<Schedule>(world);
    for (std::unique_ptr<Agent>& agent : bootstrap.agents) schedule.replace_agent(std::move(agent));
    auto feed = detail::TickFeed::create(world, settings);
    if (!feed) return std::unexpected(feed.error());
    parts->feed = std::move(*feed);
    add_fixed_update(world, *parts->app);
    add_default_plugins(world);
    if (settings.online.install) settings.online.install(world, settings.replay.empty() ? parts->feed.get() : nullptr);
    parts->start_up->start_compiling();
    parts->feed->trust_present_entries();
    detail::FrameParts& frame = parts->frame.emplace(world);

    follow_scene_files(world, settings);
    Watch* const watch = parts->watch;
    if (watch) watch->before_setup(world);

    std::unique_ptr<Engine> engine(new Engine(std::move(parts)));
    world.start_game();
    engine->app().setup(world);
    engine->parts_->set_up = true;
    // Otherwise they would wait for the first frame's Mutate phase, after however many ticks that frame has.
    world.commands().apply(world);
    world.settle();
    schedule.compile();
    for (const auto& [name, level] : settings.pins) frame.quality.pin(name, level);
    if (Result<> started = engine->parts_->feed->start(); !started) return std::unexpected(started.error());
    if (watch) watch->after_setup();
    frame.thinker.emplace(frame.quality, settings, frame.gpu.adapter_name(), frame.log);
    world.resource<WriteQueue>().in_play = platform::has_threads();
    return engine;
}

World& Engine::world() { return parts_->world; }

App& Engine::app() { return *parts_->app; }

int Engine::exit_code() const { return parts_->frame->exit.code.value_or(0); }

bool Engine::cancel_quit() { return std::exchange(parts_->frame->exit.code, std::nullopt).has_value(); }

bool Engine::running() const {
    const detail::FrameParts& frame = *parts_->frame;
    if (parts_->finished || frame.exit.code || frame.frames_run == frame.settings.frames) return false;
    if (parts_->watch && parts_->watch->restarting) return false;
    const std::optional<std::uint64_t> last = frame.settings.ticks;
    return !last || frame.time.ticks_run() < *last || frame.frames_run == 0 || !parts_->feed->is_settled();
}

Result<> Engine::finish() {
    if (parts_->finished) return {};
    parts_->finished = true;
    detail::FrameParts& frame = *parts_->frame;
    const Settings& settings = frame.settings;
    auto& writes = parts_->services.get<WriteQueue>();
    writes.in_play = false;
    if (parts_->watch) parts_->watch->finish(frame.exit.code.has_value());
    const bool started = frame.thinker.has_value();
    frame.thinker.reset();
    frame.gpu.wait_for_frames(0);
    frame.gpu.take_timings([&](const GpuFrameTime& time) { frame.ledger.gpu_finished(time); });
    frame.ledger.close();

    std::string failures;
    const auto keep = [&](const Result<>& result) {
        if (!result) failures += (failures.empty() ? "" : "; ") + result.error().message;
    };
    keep(parts_->feed->finish());
    if (started) {
        // A game that has failed before its first frame has said why already.
        const bool drew = frame.frames_run != 0 || exit_code() == 0;
        if (!settings.screenshot.empty() && drew) keep(write_screenshot(frame.gpu, settings.screenshot));
        // After a tick that threw, the state is half way to the next.
        if (!frame.time.ticking()) keep(detail::write_last_state(parts_->world.resource<Simulation>(), settings));
        if (!settings.report.empty()) keep(detail::write_report(parts_->world, frame.ledger, settings.report));
    }
    if (frame.telemetry.trace) keep(std::exchange(frame.telemetry.trace, nullptr)->close());

    try {
        if (parts_->set_up) app().shutdown(parts_->world);
    } catch (...) {
        keep(fail("in 'shutdown': {}", describe_exception()));
    }
    frame.schedule.shutdown();
    writes.wait();
    for (const WriteQueue::Failure& failure : writes.take_failures()) keep(std::unexpected(failure.error));
    if (!failures.empty()) return fail("{}", failures);
    return {};
}

void quit(World& world, int exit_code) { world.resource<detail::Exit>().code = exit_code; }

}  // namespace tactus
