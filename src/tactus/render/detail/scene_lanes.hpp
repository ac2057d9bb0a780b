#pragma once

#include <tactus/frame/lane.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/detail/blended_list.hpp>
#include <tactus/render/detail/levels.hpp>
#include <tactus/render/scene_targets.hpp>

namespace tactus::render {

/// Draws the scene into SceneTargets at one resolution and mesh detail: culling, opaque parts, the sky, blended parts
/// and debug lines.
class SceneLane final : public Lane {
public:
    LaneResult initialize(const Services& services) override;
    LaneResult execute(LaneContext& context) override;

private:
    /// Adds the passes that prepare the light, and fills `lighting_`. Returns what a pass that binds that reads.
    std::array<gpu::Resource, 4> prepare_light(LaneContext& context, const ViewGroup& group, Extent size);
    void count_drawn(gpu::Device& device, const DrawLists& lists) const;

    Gpu* gpu_ = nullptr;
    RenderStats* stats_ = nullptr;
    /// Group 3 of the mesh shaders.
    std::vector<gpu::Binding> lighting_;
};

/// Which of LitForward and Forward+ costs less for this view, unless the settings say.
Shading lit_shading_for(const RenderView& view);

}  // namespace tactus::render
