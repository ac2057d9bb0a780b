#pragma once

#include <tactus/app/detail/frame_ledger.hpp>
#include <tactus/app/detail/start_up.hpp>
#include <tactus/app/detail/thinker.hpp>
#include <tactus/app/detail/tick_feed.hpp>
#include <tactus/app/engine.hpp>
#include <tactus/app/watch.hpp>
#include <tactus/assets/assets.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/input/input.hpp>
#include <tactus/platform/window.hpp>
#include <tactus/scene/camera.hpp>

namespace tactus {
namespace detail {

/// Those that the game's bootstrap has not.
Result<> provide_services_but_gpu(Services& services, const Settings& settings);

/// The resource that `quit` sets.
struct Exit {
    std::optional<int> code;

    static constexpr bool in_snapshots = false;
};

/// What the stages use in every frame, looked up once.
struct FrameParts {
    explicit FrameParts(World& world);

    const Settings& settings;
    const Log& log;
    Clock& clock;
    Window& window;
    Assets& assets;
    Gpu& gpu;
    Quality& quality;
    Telemetry& telemetry;
    FrameHistory& history;
    Schedule& schedule;
    Time& time;
    Input& input;
    Viewport& viewport;
    Exit& exit;

    Timing& input_timing = telemetry.timing("drain_inputs");
    Timing& update_timing = telemetry.timing("update");
    Timing& events_timing = telemetry.timing("dispatch_events");
    Timing& upkeep_timing = telemetry.timing("maintenance");
    Timing& begin_timing = telemetry.timing("begin_render_frame");
    Timing& end_timing = telemetry.timing("end_render_frame");

    Pacer pacer{clock};
    FrameLedger ledger{log, quality, telemetry, history, pacer};
    std::optional<Thinker> thinker;

    /// What the pacer said to show the coming frame for.
    std::optional<Duration> paced_instant;
    Duration work_start{};
    std::uint64_t frames_run = 0;
    int next_stage = 0;
    /// Sets the governor's rates from the settings and the display.
    void follow_display();
    double followed_refresh_rate = -1, derived_frame_rate = 0;
};

}  // namespace detail

/// In the order of their starting.
struct Engine::Parts {
    Services services;
    World world{services};
    /// One of the services, or null.
    Watch* watch = nullptr;
    std::unique_ptr<App> app;
    std::optional<detail::StartUp> start_up;
    std::unique_ptr<detail::TickFeed> feed;
    std::optional<detail::FrameParts> frame;
    bool set_up = false, finished = false;
};

}  // namespace tactus
