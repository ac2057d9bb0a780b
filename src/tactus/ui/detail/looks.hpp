#pragma once

#include <tactus/ui/detail/pen.hpp>
#include <tactus/ui/detail/tree.hpp>

namespace tactus::ui::detail {

struct System;

/// Draws a root, copying what has not changed from its earlier quads, and returns how many nodes were drawn anew.
std::uint32_t draw_root(const System& system, Item& root, const Pen& pen);
/// Draws the list of an open drop-down.
void draw_popup(const System& system, const Item& item, const Pen& pen);

}  // namespace tactus::ui::detail
