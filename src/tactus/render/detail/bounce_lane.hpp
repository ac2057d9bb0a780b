#pragma once

#include <tactus/frame/lane.hpp>
#include <tactus/render/detail/probes.hpp>

namespace tactus::render {

/// Says how much the probes may do in this frame.
class BounceLane final : public Lane {
public:
    /// The light of a white room comes within a few percent in eight. On a software adapter each takes long.
    static std::uint32_t settling_rounds(const RenderView& view) { return view.software ? 5 : 8; }

    LaneResult execute(LaneContext& context) override {
        const RenderView& view = context.bus.get<RenderView>();
        context.output<BounceOrder>() = {&bounce_levels[context.level], context.agent,
                                         view.settings.wait_for_models ? settling_rounds(view) : 0};
        return {};
    }
};

}  // namespace tactus::render
