#pragma once

#include <tactus/frame/output_deck.hpp>
#include <tactus/render/detail/lanes.hpp>
#include <tactus/render/detail/render_flow.hpp>
#include <tactus/render/detail/shadow_lane.hpp>

namespace tactus::render {

/// Does the renderer's work of a first frame before there is one. It has a flow and lanes of its own, so neither the
/// game's systems nor the governor take part. What they make belongs to the device, where the agents then find it.
class WarmUp {
public:
    /// Starts compiling the pipelines that any scene needs.
    explicit WarmUp(World& world);

    /// Starts a frame's graph, with the instances and a large share of the models that are on their way.
    FrameGraph& upload();
    /// Adds the passes of a whole frame, which bakes the sky and allocates the targets.
    void draw();

private:
    World& world_;
    RenderFlow flow_;
    ShadowLane shadows_;
    SceneLane scene_;
    PostLane post_;
    OutputDeck deck_;
};

}  // namespace tactus::render
