#pragma once

#include <tactus/gpu/resources.hpp>

namespace tactus {

/// What the render agent shares with later ones. A pass that draws on `colour` runs before post-processing, whenever
/// it is added.
struct SceneTargets {
    static constexpr WGPUTextureFormat colour_format = WGPUTextureFormat_RGBA16Float;
    static constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;

    /// Linear light, and reversed depth. Both are as large as the screen.
    gpu::Target colour = gpu::Target::none, depth = gpu::Target::none;
    /// The part of them that this frame's resolution uses, from the top left. Make it the viewport.
    Extent size;
    /// The uniform that "tactus/view.wgsl" declares as binding 0 of group 0.
    gpu::BufferRange view;
    /// The agent that chose `size`. Scaling the picture up is a cost of its level.
    int owner = -1;
};

}  // namespace tactus
