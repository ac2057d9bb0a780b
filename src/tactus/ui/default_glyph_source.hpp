#pragma once

#include <memory>

#include <tactus/ui/glyph_source.hpp>

namespace tactus::ui {

/// Shapes with HarfBuzz and draws with FreeType, with Roboto built in. In a browser, the browser does both.
std::unique_ptr<GlyphSource> make_default_glyph_source();

}  // namespace tactus::ui
