#pragma once

#include <span>

#include <tactus/gpu/frame_graph.hpp>
#include <tactus/input/event.hpp>

namespace tactus::gpu {
class Device;
}

/// Dear ImGui's two back ends, for its current context: the engine's input in, and the engine's 2D pass out.
namespace tactus::editor {

void feed_imgui(std::span<const InputEvent> events);
/// Draws the frame that was last rendered over `Target::window`.
void paint_imgui(gpu::Device& device, FrameGraph& graph);

}  // namespace tactus::editor
