#pragma once

#include <vector>

#include <tactus/gpu/frame_graph.hpp>

namespace tactus {

/// What the render agent shares of a view. The one on the bus is the main view's. A pass that draws on `colour` or
/// `depth` runs in the view's transparent stage, unless it names another with `at`.
struct SceneTargets {
    static constexpr WGPUTextureFormat colour_format = WGPUTextureFormat_RGBA16Float;
    static constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;

    /// Linear light, and reversed depth. Both have one size, which is at most `capacity`.
    gpu::Target colour = gpu::Target::none, depth = gpu::Target::none;
    /// The part of them that this frame's resolution uses, from the top left. Make it the viewport.
    Extent size;
    /// The uniform that "tactus/view.wgsl" declares as binding 0 of group 0.
    gpu::BufferRange view;
    /// The agent that chose `size`. Scaling the picture up is a cost of its level.
    int owner = -1;

    Extent capacity;
    /// In `RenderView::views`.
    std::size_t index = 0;
    /// None unless the view keeps a history. Where there is depth, it has the way back to the last
    /// frame, as a share of the picture.
    gpu::Target motion = gpu::Target::none;

    gpu::Place at(gpu::Stage stage) const { return {static_cast<std::uint16_t>(index + 1), stage}; }
};

/// The targets of every view that this frame draws.
struct SceneViews {
    std::vector<SceneTargets> all;

    void clear() { all.clear(); }
};

}  // namespace tactus
