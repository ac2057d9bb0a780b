#include <algorithm>

#include <tactus/gpu/detail/abort_guard.hpp>
#include <tactus/gpu/detail/frame_runner.hpp>
#include <tactus/gpu/gpu.hpp>

namespace tactus {

struct Gpu::State {
    GpuSettings settings;
    const Log& log;
    gpu::Shaders shaders;
    std::unique_ptr<gpu::FrameRunner> runner;
    std::string adapter_name;
    bool software = false;
    gpu::FrameRunner::ResidentFactories resident_factories;
    std::uint32_t generation = 0, dropped_mip_levels = 0;
    std::uint64_t frame = 0;
    Extent size, window_size;

    /// Wayland's queue stops, and the game with it, while the window is hidden. Its compositors do not tear anyway.
    bool uses_queue() const { return settings.vsync && !std::holds_alternative<WaylandSurface>(settings.surface); }

    Result<> open() {
        Result<std::unique_ptr<gpu::FrameRunner>> opened =
            gpu::FrameRunner::create(settings, shaders, log, dropped_mip_levels);
        if (!opened) return std::unexpected(opened.error());
        runner = std::move(*opened);
        adapter_name = runner->adapter().name;
        software = runner->adapter().software;
        if (software && !settings.software)
            log.note("no GPU was found, so drawing is done on the CPU by {}", adapter_name);
        return {};
    }

    Result<> give_up_device() {
        constexpr std::uint32_t most_dropped_mip_levels = 3;
        if (gpu::wgpu_has_aborted()) return fail("the GPU failed while it was drawing, and wgpu cannot open it again");
        if (!runner->out_of_memory()) {
            log.warning("the GPU device was lost; rebuilding its resources");
        } else if (dropped_mip_levels == most_dropped_mip_levels) {
            return fail("{}, even with textures at 1/{} of their size", gpu::driver::out_of_memory,
                        1 << dropped_mip_levels);
        } else {
            ++dropped_mip_levels;
            log.warning("{}; rebuilding its resources with textures at 1/{} of their size", gpu::driver::out_of_memory,
                        1 << dropped_mip_levels);
        }
        resident_factories = runner->resident_factories();
        runner.reset();  // A window takes one surface at a time.
        return {};
    }
};

Gpu::Gpu(std::unique_ptr<State> state) : state_(std::move(state)) {}

Gpu::~Gpu() {
    if (!state_->runner || !gpu::wgpu_has_aborted()) return;
    // Letting go of the device would poll it, and abort again.
    state_->runner.release()->stop_threads();
}

Result<std::unique_ptr<Gpu>> Gpu::create(const GpuSettings& settings, const Log& log) {
    auto state = std::make_unique<State>(settings, log);
    if (Result<> opened = state->open(); !opened) return std::unexpected(opened.error());
    return std::unique_ptr<Gpu>(new Gpu(std::move(state)));
}

const std::string& Gpu::adapter_name() const { return state_->adapter_name; }
bool Gpu::is_software() const { return state_->software; }
bool Gpu::has_timestamps() const { return state_->runner && state_->runner->timer().uses_timestamps(); }
void Gpu::set_vsync(bool vsync) { state_->settings.vsync = vsync; }
Extent Gpu::size() const { return state_->size; }
gpu::Shaders& Gpu::shaders() { return state_->shaders; }
std::uint32_t Gpu::generation() const { return state_->generation; }
std::uint32_t Gpu::commands_recorded() const { return state_->runner ? state_->runner->commands_recorded() : 0; }

void Gpu::share_recording_time(Duration time, FunctionRef<void(int owner, Duration share)> receiver) const {
    if (!state_->runner) return;
    // wgpu does most of its work when the commands are finished and submitted, so passes cannot be timed one by one.
    // These are what a submission and a pass cost beside one draw.
    constexpr std::uint32_t submission = 200, pass = 4;
    std::uint32_t total = submission;
    for (const auto& [owner, commands] : state_->runner->recorded_passes()) total += pass + commands;
    for (const auto& [owner, commands] : state_->runner->recorded_passes()) {
        if (owner != gpu::no_owner) receiver(owner, time * (pass + commands) / total);
    }
}

gpu::Device& Gpu::device() {
    if (!state_->runner) misuse("the GPU was lost and could not be opened again");
    return state_->runner->device();
}

void Gpu::set_window_size(Extent size) {
    state_->window_size = {std::min(size.width, gpu::max_texture_side), std::min(size.height, gpu::max_texture_side)};
}

Result<> Gpu::begin_frame(std::uint64_t frame, Extent size) {
    State& state = *state_;
    state.frame = frame;
    state.size = {};
    if (state.runner) state.runner->poll();
    if (state.runner && state.runner->lost()) {
        if (Result<> given_up = state.give_up_device(); !given_up) return given_up;
    }
    if (!state.runner) {
        if (Result<> opened = state.open(); !opened) return opened;
        ++state.generation;
        for (const auto revive : state.resident_factories) revive(device());
    }
    state.size = {std::min(size.width, gpu::max_texture_side), std::min(size.height, gpu::max_texture_side)};
    state.runner->update_pipelines();
    return {};
}

Duration Gpu::end_frame(gpu::FrameGraph& graph) {
    submit_frame(graph);
    return present();
}

void Gpu::submit_frame(gpu::FrameGraph& graph) {
    if (state_->runner) state_->runner->run(state_->frame, graph, state_->size, state_->window_size);
}

Duration Gpu::present() {
    if (!state_->runner || state_->size.empty()) return {};
    return state_->runner->present(state_->uses_queue());
}

bool Gpu::presents_in_queue() const {
    const SurfaceSource& surface = state_->settings.surface;
    const bool has_window =
        !std::holds_alternative<std::monostate>(surface) && !std::holds_alternative<CanvasSurface>(surface);
    return has_window && state_->uses_queue() && !state_->size.empty();
}

void Gpu::end_loading_frame(gpu::FrameGraph& graph, std::optional<float> progress) {
    if (!state_->runner) return;
    state_->runner->mark_as_loading(progress);
    submit_frame(graph);
    if (progress) present();
}

bool Gpu::is_busy() {
    if (!state_->runner) return false;
    state_->runner->poll();
    return !state_->runner->lost() && state_->runner->timer().is_busy();
}

void Gpu::wait_for_frames(unsigned in_flight) {
    if (state_->runner) state_->runner->wait(in_flight);
}

void Gpu::take_timings(FunctionRef<void(const GpuFrameTime&)> receiver) {
    if (!state_->runner) return;
    state_->runner->poll();
    state_->runner->timer().take(receiver);
}

Result<Screenshot> Gpu::screenshot() {
    if (!state_->runner) return fail("the GPU was lost");
    return state_->runner->screenshot();
}

void Gpu::lose_device() {
    if (state_->runner) state_->runner->destroy_device();
}

}  // namespace tactus
