#pragma once

#include <string>
#include <vector>

#include <tactus/ui/geometry.hpp>

namespace tactus::ui {

/// The resource that gives the UI its look. As a component of a root, it takes the resource's place for all that is
/// in that root. A change shows in the same frame. Lengths are in units.
struct Theme {
    Colour text = rgb(0xf2f4f8), muted_text = rgb(0x9aa4b8);
    Colour panel = rgb(0x171b26, 0.95F), border = rgb(0xffffff, 0.12F), shadow = rgb(0x000000, 0.45F);
    /// Of buttons and drop-downs: at rest, and under the pointer.
    Colour control = rgb(0x2c3345), control_lit = rgb(0x3d4761);
    /// Of text fields, and of the empty part of sliders and bars.
    Colour well = rgb(0x0b0d14);
    Colour accent = rgb(0x3d7bfd), on_accent = rgb(0xffffff), focus = rgb(0xffd166);
    /// Covers what is behind a Menu.
    Colour backdrop = rgb(0x05070c, 0.5F);

    float text_size = 18, heading_size = 30;
    float gap = 8, padding = 22;
    float panel_radius = 14, control_radius = 8, control_height = 38;

    /// Paths of TrueType or OpenType assets. Empty is the built-in font. Without a bold one, `font` stands in,
    /// at a weight of 700 if it is a variable font.
    std::string font, bold_font;
    /// Tried in order for characters that the font and the built-in font lack.
    std::vector<std::string> fallback_fonts;

    static Theme light();
    friend bool operator==(const Theme&, const Theme&) = default;
};

}  // namespace tactus::ui
