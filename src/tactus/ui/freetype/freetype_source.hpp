#pragma once

#include <memory>

#include <tactus/ui/glyph_source.hpp>

namespace tactus::ui {

/// Shapes with HarfBuzz and draws with FreeType. Its built-in font is Roboto.
std::unique_ptr<GlyphSource> make_freetype_source();

}  // namespace tactus::ui
