// The five stages of a frame.
#include <array>
#include <cmath>
#include <thread>

#include <tactus/app/detail/engine_parts.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/platform/platform.hpp>

namespace tactus {
namespace {

void enter_stage(detail::FrameParts& frame, int stage) {
    static constexpr std::array names{"drain_inputs", "run_app_update", "begin_render_frame", "run_scheduler",
                                      "end_render_frame"};
    if (frame.next_stage != stage)
        misuse("Engine::{} was called where Engine::{} is next", names[stage], names[frame.next_stage]);
    frame.next_stage = (stage + 1) % static_cast<int>(names.size());
}

/// Times the pieces of a stage, one after the other.
class Laps {
public:
    explicit Laps(detail::FrameParts& frame) : frame_(frame), start_(frame.clock.now()) {}
    Duration start() const { return start_; }
    void end(Timing& timing, Duration idle = {}) {
        const Duration begun = std::exchange(start_, frame_.clock.now());
        frame_.telemetry.record(timing, begun, start_, -std::min(idle, start_ - begun));
    }

private:
    detail::FrameParts& frame_;
    Duration start_;
};

void wait_for_gpu(detail::FrameParts& frame) {
    // A software adapter works on the frame's own cores: overlapping gains nothing, and blurs both measurements.
    frame.gpu.wait_for_frames(frame.gpu.is_software() ? 0 : frame.settings.frames_in_flight - 1);
}

void poll_window(detail::FrameParts& frame) {
    frame.window.set_input_mode(frame.input.window_mode());
    frame.window.poll([&](const InputEvent& event) { frame.input.apply(event); });
    const WindowState& window = frame.window.state();
    if (window.close_requested && !frame.exit.code) frame.exit.code = 0;
    frame.viewport = window.drawable() ? Viewport{window.width, window.height} : Viewport{};
    frame.follow_display();
}

/// Rounded up, so that a frame that ends exactly on a tick includes it.
Duration virtual_instant(std::uint64_t frames, double frames_a_second) {
    return Duration(static_cast<Duration::rep>(std::ceil(static_cast<long double>(frames) * 1e9L / frames_a_second)));
}

}  // namespace

bool Engine::load() {
    detail::StartUp& start_up = *parts_->start_up;
    if (!start_up.is_loading() || !running()) return false;
    detail::FrameParts& frame = *parts_->frame;
    poll_window(frame);
    start_up.load({frame.viewport.width, frame.viewport.height});
    if (!start_up.is_loading()) return false;
    // The cores are better spent on compiling. A browser calls on the display's beat.
    if (platform::has_threads()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return true;
}

void Engine::wait() {
    detail::FrameParts& frame = *parts_->frame;
    while (platform::has_threads() && load()) {
    }
    wait_for_gpu(frame);
    if (frame.settings.virtual_fps > 0) return;
    const WindowState& window = frame.window.state();
    const Duration interval = frame.quality.frame_interval(), idle_interval = std::chrono::milliseconds(50);
    frame.paced_instant = window.drawable() ? frame.pacer.wait(*frame.settings.pacing, interval, window.refresh_hz)
                                            : frame.pacer.wait(Pacing::capped, std::max(interval, idle_interval), 0);
}

void Engine::tick() {
    drain_inputs();
    run_app_update();
    begin_render_frame();
    run_scheduler();
    end_render_frame();
}

void Engine::drain_inputs() {
    if (parts_->finished) misuse("the engine has finished, and cannot run another frame");
    detail::FrameParts& frame = *parts_->frame;
    enter_stage(frame, 0);
    parts_->start_up->stop_loading();
    if (!frame.paced_instant) wait_for_gpu(frame);
    Laps laps(frame);
    frame.work_start = laps.start();
    frame.telemetry.frame = frame.frames_run;
    frame.gpu.take_timings([&](const GpuFrameTime& time) { frame.ledger.gpu_finished(time); });
    frame.ledger.begin_frame(frame.work_start,
                             frame.paced_instant ? frame.pacer.slot() : Pacer::Slot{frame.work_start});
    frame.thinker->update(frame.work_start);

    poll_window(frame);

    const Duration instant = std::exchange(frame.paced_instant, std::nullopt).value_or(frame.work_start);
    if (const double rate = frame.settings.virtual_fps; rate > 0) {
        // The first frame covers a whole interval too, so that N frames are N intervals.
        if (frame.frames_run == 0) frame.time.start_at({});
        frame.time.begin_frame(virtual_instant(frame.frames_run + 1, rate), false);
    } else {
        frame.time.begin_frame(frame.frames_run == 0 ? instant : std::max(instant, frame.time.frame_start), true,
                               frame.quality.frame_interval());
    }
    laps.end(frame.input_timing);
}

void Engine::run_app_update() {
    detail::FrameParts& frame = *parts_->frame;
    enter_stage(frame, 1);
    Laps laps(frame);
    app().update(world());
    parts_->feed->check_untouched_by(frame.update_timing.name);
    laps.end(frame.update_timing);
    world().dispatch_events();
    parts_->feed->check_untouched_by(frame.events_timing.name);
    laps.end(frame.events_timing);
    world().maintain();
    if (frame.settings.waits_for_assets()) frame.assets.wait_all();
    frame.assets.update();
    laps.end(frame.upkeep_timing);
}

void Engine::begin_render_frame() {
    detail::FrameParts& frame = *parts_->frame;
    enter_stage(frame, 2);
    Laps laps(frame);
    const Result<> begun = frame.gpu.begin_frame(frame.frames_run, {frame.viewport.width, frame.viewport.height});
    if (!begun) throw std::runtime_error(begun.error().message);
    laps.end(frame.begin_timing);
}

void Engine::run_scheduler() {
    enter_stage(*parts_->frame, 3);
    parts_->frame->schedule.run();
}

void Engine::end_render_frame() {
    detail::FrameParts& frame = *parts_->frame;
    enter_stage(frame, 4);
    Laps laps(frame);
    frame.gpu.submit_frame(frame.schedule.deck().write<gpu::FrameGraph>());
    const Duration submitted = frame.clock.now();
    const Duration blocked =
        frame.gpu.presents_in_queue() ? frame.pacer.present([&] { frame.gpu.present(); }) : frame.gpu.present();
    frame.schedule.end_frame();
    laps.end(frame.end_timing, blocked);
    frame.gpu.share_recording_time(frame.end_timing.latest,
                                   [&](int owner, Duration share) { frame.quality.charge(owner, share); });

    const bool shown = frame.viewport.width != 0;
    frame.ledger.end_frame({.cpu = std::max(Duration{}, laps.start() - frame.work_start - blocked),
                            .shown = shown,
                            .teaches = shown && frame.frames_run != 0 && !frame.quality.loading &&
                                       (frame.time.speed() > 0 || frame.quality.learns_while_paused),
                            .dropped = frame.time.dropped,
                            .submitted = submitted});
    if (shown) parts_->start_up->note_game_frame();
    ++frame.frames_run;
    if (parts_->watch) parts_->watch->end_frame();
}

}  // namespace tactus
