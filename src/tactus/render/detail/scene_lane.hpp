#pragma once

#include <tactus/frame/lane.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/detail/frustum.hpp>
#include <tactus/render/render_stats.hpp>

namespace tactus::render {

/// Draws each view into its SceneTargets at one resolution and mesh detail, after the work that they share.
class SceneLane final : public Lane {
public:
    LaneResult initialize(const Services& services) override;
    LaneResult execute(LaneContext& context) override;

private:
    void read_back(const LaneContext& context) const;

    Gpu* gpu_ = nullptr;
    RenderStats* stats_ = nullptr;
    std::vector<Frustum> frusta_;
};

}  // namespace tactus::render
