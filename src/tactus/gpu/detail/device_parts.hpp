#pragma once

#include <optional>

#include <tactus/gpu/detail/bind_group_cache.hpp>
#include <tactus/gpu/detail/pipeline_cache.hpp>
#include <tactus/gpu/detail/transfers.hpp>
#include <tactus/gpu/device.hpp>

namespace tactus::gpu {

struct Device::Parts {
    explicit Parts(Device& device)
        : pipelines(device.handle(), threads, device.shaders(), device.log()),
          bind_groups(device.handle()),
          uploads(device.handle(), device.queue(), threads, device.lost_),
          downloads(device.handle()) {}

    BackgroundThreads threads;
    PipelineCache pipelines;
    BindGroupCache bind_groups;
    Uploads uploads;
    Downloads downloads;
    std::vector<std::pair<SamplerDescription, SamplerHandle>> samplers;
    std::optional<UniformArena> uniforms;
    /// Replaced in this frame, whose passes may still name them.
    std::vector<BufferHandle> outgrown;
};

}  // namespace tactus::gpu
