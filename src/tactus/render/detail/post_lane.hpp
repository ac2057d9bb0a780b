#pragma once

#include <tactus/frame/lane.hpp>
#include <tactus/gpu/gpu.hpp>

namespace tactus::render {

/// Takes each view's SceneTargets to its area or its texture: ambient occlusion, bloom, tone mapping, anti-aliasing and
/// upscaling. The last step that the level and the resolution call for draws straight onto that.
class PostLane final : public Lane {
public:
    LaneResult initialize(const Services& services) override;
    LaneResult execute(LaneContext& context) override;

private:
    Gpu* gpu_ = nullptr;
};

}  // namespace tactus::render
