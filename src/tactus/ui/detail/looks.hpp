#pragma once

#include <tactus/ui/detail/pen.hpp>
#include <tactus/ui/detail/tree.hpp>

namespace tactus::ui::detail {

struct System;

/// Draws an item and all that is in it, and returns how many nodes that was.
std::uint32_t draw_item(const System& system, const Item& item, Vec2 origin, Pen pen);
/// Draws the list of an open drop-down.
void draw_popup(const System& system, const Item& item, const Pen& pen);

}  // namespace tactus::ui::detail
