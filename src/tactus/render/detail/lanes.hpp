#pragma once

#include <tactus/frame/schedule.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/detail/frustum.hpp>
#include <tactus/render/render_stats.hpp>

namespace tactus::render {

/// A lane whose residents keep what its passes draw, such as shadow maps. They take it for drawn as soon as a pass is
/// added, so they have to hear when the lane fails and its passes are taken back.
class GpuLane : public Lane {
public:
    LaneResult initialize(const Services& services) final {
        gpu_ = &services.get<Gpu>();
        make_residents(*gpu_);
        return {};
    }

    LaneResult execute(LaneContext& context) final {
        unfinished_ = true;
        add_passes(gpu_->device(), context);
        unfinished_ = false;
        return {};
    }

    void cleanup() final {
        if (unfinished_) gpu_->device().note_skipped_passes();
        unfinished_ = false;
    }

private:
    /// Whatever could hitch later. Both report a failure by throwing.
    virtual void make_residents(Gpu& gpu) = 0;
    virtual void add_passes(gpu::Device& device, LaneContext& context) = 0;

    Gpu* gpu_ = nullptr;
    bool unfinished_ = false;
};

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

/// Takes each view's SceneTargets to its area or its texture: ambient occlusion, bloom, tone mapping, anti-aliasing and
/// upscaling. The last step that the level and the resolution call for draws straight onto that.
class PostLane final : public GpuLane {
    void make_residents(Gpu& gpu) override;
    void add_passes(gpu::Device& device, LaneContext& context) override;
};

/// What the TextureStreamer may fill, from the next frame on.
struct TexturePool {
    std::uint64_t bytes = 0;
};

/// For `BounceOrder`. A white room comes within a few percent in eight. On a software adapter each takes long.
inline std::uint32_t settling_rounds(const RenderView& view) { return view.software ? 5 : 8; }

/// Adds the five agents, and then the drain.
void add_agents(Schedule& schedule);

/// Takes what the renderer's lanes have left beside their passes to the RenderStats and the TextureStreamer, and asks
/// the GPU for what those passes count.
void drain_render_outputs(World& world, const LaneBus& bus, OutputDeck& deck);

}  // namespace tactus::render
