#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tactus/core/clock.hpp>
#include <tactus/core/function_ref.hpp>
#include <tactus/core/log.hpp>
#include <tactus/gpu/extent.hpp>
#include <tactus/gpu/surface_source.hpp>

namespace tactus {

namespace gpu {
class Device;
class FrameGraph;
class Shaders;
}  // namespace gpu

struct GpuSettings {
    SurfaceSource surface;
    bool vsync = true;
    /// Off, frames are timed by when they complete, as on an adapter that has no timestamp queries.
    bool timestamps = true;
    /// Draws on the CPU even where there is a GPU. Tests do, so that they see the same pictures everywhere.
    bool software = false;
    /// Does all of the engine's work, down to staging uploads and recording draws, and hands none of it to the driver.
    /// It compiles no shader either, so it finds no mistake in one.
    bool dry_run = false;
};

struct GpuPassTime {
    const char* name = "";
    /// Negative for none.
    int owner = -1;
    Duration time{};
};

struct GpuFrameTime {
    /// As given to `begin_frame`.
    std::uint64_t frame = 0;
    /// Includes the uploads, which belong to no pass.
    Duration total{};
    /// Empty without timestamp queries.
    std::span<const GpuPassTime> passes;
    /// False if the driver's or the browser's answer says nothing of the time, which is then zero.
    bool known = true;
};

/// 8-bit sRGB with an opaque alpha, top row first.
struct Screenshot {
    Extent size;
    std::vector<std::uint8_t> rgba;
};

/// The service that owns the device and the surface, and runs each frame's graph. It uses core WebGPU with default
/// limits, plus timestamp queries where the adapter has them. Call it from the main thread.
class Gpu {
public:
    static constexpr bool main_thread = true, open_to_lanes = true;

    /// Prefers a real GPU, and says so in `log`, which must outlive it, when it has to settle for lavapipe.
    static Result<std::unique_ptr<Gpu>> create(const GpuSettings& settings, const Log& log);
    ~Gpu();

    const std::string& adapter_name() const;
    bool is_software() const;
    bool has_timestamps() const;
    void set_vsync(bool vsync);

    /// Starts a frame of this size, on a new device if the last one was lost. Fails only if there is none to be had.
    Result<> begin_frame(std::uint64_t frame, Extent size);
    /// What this frame is drawn at. While it is empty, lanes add no passes.
    Extent size() const;
    /// For a host that shows the game in a part of its window. Unless the size is empty, `Target::window` is a texture
    /// of this size and the screen's format, which is presented in place of the screen.
    void set_window_size(Extent size);
    /// Compiles and runs `graph`, and presents. Returns how long it was blocked on the display, which is not CPU work.
    /// A graph that does not compile or validate is reported and skipped.
    Duration end_frame(gpu::FrameGraph& graph);
    /// Its two halves. A frame may be presented more than once.
    void submit_frame(gpu::FrameGraph& graph);
    Duration present();
    /// Whether presenting puts this frame in a queue from which the display takes one at each refresh.
    bool presents_in_queue() const;
    /// Ends a frame that comes before the game's first, and whose passes are never seen. Given a `progress` from 0 to
    /// 1, it presents a loading picture, which needs no pipeline.
    void end_loading_frame(gpu::FrameGraph& graph, std::optional<float> progress);
    /// Whether the GPU has yet to finish the last frame. It never blocks.
    bool is_busy();
    /// Blocks until at most `in_flight` frames are unfinished. With 0, all timings and read-backs have arrived.
    void wait_for_frames(unsigned in_flight = 1);

    /// Hands over the frames that have finished since the last call, oldest first. It never blocks.
    void take_timings(FunctionRef<void(const GpuFrameTime&)> receiver);
    /// Draws and dispatches that the last frame recorded.
    std::uint32_t commands_recorded() const;
    /// Divides the CPU time of the last `end_frame` among the owners of its passes, by how much each had recorded.
    void share_recording_time(Duration time, FunctionRef<void(int owner, Duration share)> receiver) const;
    /// The last frame that was drawn. It waits for the GPU.
    Result<Screenshot> screenshot();

    gpu::Device& device();
    /// They outlive any one device.
    gpu::Shaders& shaders();
    /// Rises when the device is replaced.
    std::uint32_t generation() const;
    /// Destroys the device, as a driver reset would.
    void lose_device();

private:
    struct State;
    explicit Gpu(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace tactus
