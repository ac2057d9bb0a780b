#pragma once

#include <tactus/ui/detail/tree.hpp>

namespace tactus::ui::detail {

/// Sizes and places a root in `area`, or around the origin if it is in the world, and all in it that has changed.
/// Returns how many nodes that was.
std::uint32_t lay_out(Item& root, Rect area, Fonts& fonts);

}  // namespace tactus::ui::detail
