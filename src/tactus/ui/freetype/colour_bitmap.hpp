#pragma once

#include <vector>

#include <freetype/freetype.h>

#include <tactus/ui/glyph_source.hpp>

namespace tactus::ui {

/// A slot's BGRA bitmap at `scale` times its size. The image's bytes are in `pixels`.
GlyphImage scaled_colour_bitmap(const FT_GlyphSlotRec& slot, float scale, std::vector<std::uint8_t>& pixels);

}  // namespace tactus::ui
