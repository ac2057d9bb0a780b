#pragma once

#include <tactus/render/detail/background_allocation.hpp>
#include <tactus/render/detail/draw_lists.hpp>
#include <tactus/render/detail/lamp_shadows.hpp>
#include <tactus/render/detail/lanes.hpp>
#include <tactus/render/detail/sun_shadows.hpp>

namespace tactus::render {

/// The resident that keeps the shadow maps, and draws those that the sun's and the lamps' plans ask for.
class ShadowCache {
public:
    explicit ShadowCache(gpu::Device& device);

    void add_passes(FrameGraph& graph, int owner, const RenderView& view, const ShadowLevel& level, ShadowAtlas& atlas);

    LampShadows lamps;
    DrawLists lists;

private:
    /// Starts on them when the first lamp wants shadows.
    bool has_lamp_atlases(const RenderView& view);
    void provide_atlases(FrameGraph& graph, const RenderView& view, ShadowAtlas& atlas);
    void add_round(FrameGraph& graph, int owner, const RenderView& view, std::size_t first, std::size_t end,
                   const ShadowAtlas& atlas);
    void draw(gpu::RenderEncoder& pass, std::size_t first_in_round, std::size_t first, std::size_t end);

    gpu::Device& device_;
    SunShadows sun_;
    /// That of the sun's movers belongs to the frame graph, and is cleared whole.
    gpu::Texture sun_atlas_;
    /// For what is still, and for movers.
    BackgroundAllocation<std::array<gpu::Texture, 2>> lamp_atlases_;
    const gpu::Pipeline &clear_, &clear_precise_;
    gpu::UniformArena uniforms_;
    std::vector<ShadowMap> maps_;
    std::vector<gpu::BufferRange> map_views_;
    const InstanceLists* instances_ = nullptr;
    VisibleCounts visible_counts_;
    std::uint64_t revision_ = 0;
};

class ShadowLane final : public GpuLane {
    void make_residents(Gpu& gpu) override;
    void add_passes(gpu::Device& device, LaneContext& context) override;
};

}  // namespace tactus::render
