#pragma once

#include <string>

#include <tactus/gpu/features.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/gpu/resources.hpp>

namespace tactus::gpu {

/// A GPU, and the window's surface on it.
struct Adapter {
    static Result<Adapter> find(const GpuSettings& settings);

    InstanceHandle instance;
    /// Null when headless.
    SurfaceHandle surface;
    AdapterHandle handle;
    std::string name;
    bool software = false;
    Features features;
    /// Whether it may draw in tiles on the chip, as the GPUs of phones and of Apple do. Those pay to load a target, and
    /// the others to clear one.
    bool tiled = false;
};

}  // namespace tactus::gpu
