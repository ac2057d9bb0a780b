#pragma once

#include <span>

#include <tactus/gpu/frame_graph.hpp>
#include <tactus/platform/window.hpp>

namespace tactus::gpu {
class Device;
}

/// Dear ImGui's two back ends, for its current context: the engine's input in, and the engine's 2D pass out.
namespace tactus::editor {

/// ImGui gets letter keys by their letters in the user's layout, as shortcuts go.
void feed_imgui(const Window& window, std::span<const InputEvent> events);
/// By its place, as movement goes. It must have a letter.
bool is_key_down(const Window& window, Key place);
/// Draws the frame that was last rendered over `Target::window`.
void paint_imgui(gpu::Device& device, FrameGraph& graph);

}  // namespace tactus::editor
