#include <tactus/app/detail/start_up.hpp>
#include <tactus/app/settings.hpp>
#include <tactus/assets/assets.hpp>
#include <tactus/frame/telemetry.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/render/detail/warm_up.hpp>
#include <tactus/scene/detail/interpolator.hpp>
#include <tactus/scene/detail/propagator.hpp>

namespace tactus::detail {
namespace {

/// No frame of a game has this number, so the GPU's times for it are charged to none.
constexpr std::uint64_t loading_frame_number = ~std::uint64_t{0};

void begin_loading_frame(Gpu& gpu, Extent window) {
    if (const Result<> begun = gpu.begin_frame(loading_frame_number, window); !begun)
        throw std::runtime_error(begun.error().message);
}

}  // namespace

StartUp::StartUp(World& world, Extent window) : world_(world) {
    const auto& settings = world.resource<const Settings>();
    if (window.empty() || (settings.headless && settings.waits_for_assets())) return;
    auto& gpu = world.resource<Gpu>();
    FrameGraph nothing;
    begin_loading_frame(gpu, window);
    gpu.end_loading_frame(nothing, 0.0F);
    world.resource<Telemetry>().gauge("loading_picture_seconds").set(seconds_since_device());
}

StartUp::~StartUp() = default;

void StartUp::start_compiling() {
    // The first frame waits by itself, and a host that stands before the window has its own things to show meanwhile.
    const auto& settings = world_.resource<const Settings>();
    if (!settings.waits_for_assets() && !settings.wrap_window) warm_up_ = std::make_unique<render::WarmUp>(world_);
}

void StartUp::load(Extent window) {
    auto& gpu = world_.resource<Gpu>();
    // A game runs on behind a hidden window, and so it starts behind one.
    if (window.empty()) return stop_loading();
    if (gpu.is_busy()) return;
    if (has_drawn_) return stop_loading();

    const Instant now = std::chrono::steady_clock::now();
    if (!first_frame_) {
        first_frame_ = now;
        world_.resource<Interpolator>().collect();
        world_.resource<Propagator>().propagate();
    }
    // An asset's stay without a handle is counted in updates, and these come much faster than frames.
    if (auto& assets = world_.resource<Assets>(); assets.pending() > 0) assets.update();
    begin_loading_frame(gpu, window);
    FrameGraph& graph = warm_up_->upload();

    std::optional<float> picture;
    if (is_ready(now)) {
        warm_up_->draw();
        has_drawn_ = true;
    } else if (now >= next_picture_) {
        // More often would wait for the display, and on a software adapter take the compilers' cores.
        next_picture_ = now + std::chrono::milliseconds(50);
        shown_progress_ = std::max(shown_progress_, progress());
        picture = shown_progress_;
    }
    gpu.end_loading_frame(graph, picture);
}

void StartUp::stop_loading() { warm_up_.reset(); }

bool StartUp::is_ready(Instant now) const {
    if (world_.resource<Gpu>().device().pipelines_pending() > 0) return false;
    const bool has_own_screen = world_.resource<Quality>().loading || world_.resource<Time>().speed() == 0;
    if (has_own_screen || now - *first_frame_ >= world_.resource<RenderSettings>().longest_loading) return true;
    // Files that no entity has yet are left to the game, which may be counting them for a screen of its own.
    if (world_.resource<Assets>().pending_additions() > 0) return false;
    const auto& stats = world_.resource<RenderStats>();
    return stats.models_pending == 0 && stats.models_preloading == 0 && !world_.resource<ShaderFiles>().any_pending();
}

float StartUp::progress() const {
    const gpu::Device& device = world_.resource<Gpu>().device();
    const auto& stats = world_.resource<RenderStats>();
    const std::size_t models_left = stats.models_pending + stats.models_preloading;
    const std::size_t all = device.totals().pipelines + stats.models + models_left;
    return 1 - static_cast<float>(device.pipelines_pending() + models_left) / static_cast<float>(all);
}

void StartUp::note_game_frame() {
    if (scene_is_whole_ || world_.resource<RenderStats>().models_pending > 0) return;
    scene_is_whole_ = true;
    world_.resource<Telemetry>().gauge("whole_scene_seconds").set(seconds_since_device());
}

double StartUp::seconds_since_device() const { return to_seconds(std::chrono::steady_clock::now() - device_ready_); }

}  // namespace tactus::detail
