#pragma once

#include <tactus/render/detail/gpu_lane.hpp>

namespace tactus::render {

/// Takes each view's SceneTargets to its area or its texture: ambient occlusion, bloom, tone mapping, anti-aliasing and
/// upscaling. The last step that the level and the resolution call for draws straight onto that.
class PostLane final : public GpuLane {
    void make_residents(Gpu& gpu) override;
    void add_passes(gpu::Device& device, LaneContext& context) override;
};

}  // namespace tactus::render
