#pragma once

#include <tactus/render/detail/frustum.hpp>
#include <tactus/render/detail/gpu_lane.hpp>
#include <tactus/render/render_stats.hpp>

namespace tactus::render {

/// The SceneLane's share of the RenderStats.
struct SceneCounts {
    std::uint32_t views = 0, pixels_shaded = 0, vertices_skinned = 0, probes_traced = 0;
    RenderStats::Shading shading{};
};

/// Draws each view into its SceneTargets at one resolution and mesh detail, after the work that they share.
class SceneLane final : public GpuLane {
    void make_residents(Gpu& gpu) override;
    void add_passes(gpu::Device& device, LaneContext& context) override;

    std::vector<Frustum> frusta_;
};

}  // namespace tactus::render
