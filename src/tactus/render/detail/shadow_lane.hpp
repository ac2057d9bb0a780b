#pragma once

#include <tactus/frame/lane.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/detail/shadow_layout.hpp>

namespace tactus::render {

/// Culls for all shadow maps at once, and draws them into one atlas in one pass.
class ShadowLane final : public Lane {
public:
    LaneResult initialize(const Services& services) override;
    LaneResult execute(LaneContext& context) override;

private:
    Gpu* gpu_ = nullptr;
    ShadowLayout layout_;
    std::array<ViewGroup, DrawLists::most_views> groups_;
};

/// Keeps the memory of every shadow level ready, in frames that draw no shadows too. Returns how many maps fit.
std::size_t reserve_shadows(gpu::Device& device, FrameGraph& graph, const RenderView& view);

}  // namespace tactus::render
