#pragma once

#include <tactus/frame/lane_bus.hpp>
#include <tactus/frame/output_deck.hpp>

namespace tactus::render {

/// Takes what the renderer's lanes have left beside their passes to the RenderStats and the TextureStreamer, and asks
/// the GPU for what those passes count.
void drain_render_outputs(World& world, const LaneBus& bus, OutputDeck& deck);

}  // namespace tactus::render
