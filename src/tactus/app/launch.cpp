#include <atomic>
#include <csignal>

#include <tactus/app/detail/command_line.hpp>
#include <tactus/app/launch.hpp>
#include <tactus/core/exceptions.hpp>
#include <tactus/core/log.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/os/environment.hpp>
#include <tactus/platform/platform.hpp>

namespace tactus {
namespace {

/// The latest signal's number, and when the first one came.
std::atomic<int> signalled = 0;
std::atomic<std::chrono::steady_clock::time_point> signalled_at;

/// The first signal ends the game in order. A later one ends the process, should a frame be stuck. One that follows
/// at once is the same request: `timeout`, for one, signals both the process and its group.
void catch_interruptions() {
    signalled = 0;
    signalled_at = std::chrono::steady_clock::time_point::max();
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int caught) {
            const auto now = std::chrono::steady_clock::now();
            if (signalled.exchange(caught) == 0) signalled_at = now;
            if (now - signalled_at.load() < std::chrono::seconds(1)) return;
            std::signal(caught, SIG_DFL);
            std::raise(caught);
        });
    }
}

int run_to_end(Engine& engine) {
    const Log& log = engine.world().resource<Log>();
    const Settings& settings = engine.world().resource<const Settings>();
    const auto goes_on = [&] { return engine.running() && !interrupted(); };
    bool failed = false, loading = true;
    const auto frame = [&] {
        try {
            if (!goes_on()) return false;
            loading = engine.load();
            if (loading) return goes_on();
            engine.wait();
            engine.tick();
            return goes_on();
        } catch (...) {
            const std::string_view entry = engine.world().resource<Schedule>().failed_entry();
            entry.empty() || entry == entries::run_ticks ? log.error("{}", describe_exception())
                                                         : log.error("in '{}': {}", entry, describe_exception());
            failed = true;
            return false;
        }
    };
    const auto finish = [&] {
        if (interrupted()) log.note("shutting down on {}", signalled == SIGINT ? "SIGINT" : "SIGTERM");
        const Result<> finished = engine.finish();
        if (!finished) log.error("{}", finished.error().message);
        return failed || !finished ? 1 : engine.exit_code();
    };
    const auto interval = [&] {
        const bool paced = settings.pacing != Pacing::uncapped && settings.virtual_fps <= 0;
        return paced ? engine.world().resource<Quality>().frame_interval() : Duration{};
    };
    // As in Engine::wait, frames do not overlap on a software adapter.
    const unsigned in_flight = engine.world().resource<Gpu>().is_software() ? 1 : settings.frames_in_flight;
    const auto is_loading = [&] { return loading; };
    return platform::run({frame, finish, interval, in_flight, is_loading});
}

}  // namespace

[[gnu::weak]] std::unique_ptr<Host> linked_host() { return nullptr; }

bool interrupted() { return signalled != 0; }

int launch(int argc, const char* const* argv, void (*configure)(Settings&), const AppRecipe& app,
           std::unique_ptr<Host> host) {
    try {
        Settings settings;
        if (argc > 0) settings.window.title = settings.name = os::program_name(argv[0]);
        configure(settings);
        if (host) host->configure(settings);
        if (const std::optional<int> exit_code = detail::read_command_line(argc, argv, settings)) return *exit_code;

        catch_interruptions();
        if (const std::optional<int> exit_code = host ? host->run(settings, app) : std::nullopt) return *exit_code;
        const auto engine = Engine::start(std::move(settings), app);
        if (engine) return run_to_end(**engine);
        Log().error("{}", engine.error().message);
    } catch (...) {
        Log().error("{}", describe_exception());
    }
    return 1;
}

}  // namespace tactus
