#pragma once

#include <tactus/frame/lane.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/detail/blended_list.hpp>
#include <tactus/render/detail/levels.hpp>
#include <tactus/render/scene_targets.hpp>

namespace tactus::render {

/// Draws the scene into SceneTargets at one resolution and mesh detail: culling, opaque parts, the sky, blended parts
/// and debug lines.
class SceneLane : public Lane {
public:
    LaneResult initialize(const Services& services) override;
    LaneResult execute(LaneContext& context) override;

protected:
    struct Frame {
        const RenderView& view;
        gpu::Device& device;
        FrameGraph& graph;
        int owner;
        SceneTargets targets;
        ViewGroup group;
    };
    /// What the lane's surfaces are shaded with.
    struct Lighting {
        Shading shading = Shading::unlit;
        std::span<const gpu::Binding> group;
        std::array<gpu::Resource, 3> reads;
    };

    /// Adds the passes that prepare the light.
    virtual Lighting light(const Frame& frame, const LaneBus& bus) = 0;

    Gpu* gpu_ = nullptr;

private:
    void count_drawn(gpu::Device& device, const DrawLists& lists) const;

    RenderStats* stats_ = nullptr;
};

/// The last resort: no shadows, no local lights, and one colour of light for each vertex.
class UnlitLane final : public SceneLane {
    Lighting light(const Frame& frame, const LaneBus& bus) override;
};

/// Physically based shading, as LitForward or as Forward+.
class LitLane final : public SceneLane {
public:
    LaneResult initialize(const Services& services) override;

private:
    Lighting light(const Frame& frame, const LaneBus& bus) override;

    std::vector<gpu::Binding> group_;
};

/// Which of LitForward and Forward+ costs less for this view, unless the settings say.
Shading lit_shading_for(const RenderView& view);

}  // namespace tactus::render
