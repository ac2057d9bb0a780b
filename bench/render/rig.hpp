#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include <tactus/gpu/gpu.hpp>
#include <tactus/tactus.hpp>

namespace tactus::bench {

/// A headless engine at the best quality, whose frames follow each other as fast as they can.
class Rig {
public:
    struct Times {
        /// From the start of one frame to the start of the next, with the GPU at most a frame behind.
        double frame_p50_ms = 0, frame_p99_ms = 0;
        /// The GPU's work alone, by its own timestamps.
        double gpu_p50_ms = 0, gpu_p99_ms = 0;
        /// Means.
        std::map<std::string, double> pass_ms;
    };

    explicit Rig(Extent size, const std::filesystem::path& asset_root = {});

    World& world() { return engine_->world(); }
    void run(int frames);
    /// After a few frames to warm up.
    Times measure(int frames);
    /// The last frame.
    Screenshot shoot();

    /// Called in each frame.
    std::function<void(World&)> update;

private:
    std::unique_ptr<Engine> engine_;
};

}  // namespace tactus::bench
