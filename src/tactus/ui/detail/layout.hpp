#pragma once

#include <tactus/ui/detail/tree.hpp>

namespace tactus::ui::detail {

/// Sizes and places a root on the screen, or around the origin if it is in the world, and all in it that has changed.
/// Returns how many nodes that was.
std::uint32_t lay_out(Item& root, Vec2 screen, Fonts& fonts);

}  // namespace tactus::ui::detail
