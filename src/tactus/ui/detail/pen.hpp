#pragma once

#include <tactus/ui/detail/atlas.hpp>
#include <tactus/ui/detail/layer.hpp>
#include <tactus/ui/detail/text_block.hpp>
#include <tactus/ui/widgets.hpp>

namespace tactus::ui::detail {

/// Adds quads to a layer. Lengths are in pixels. A copy can be given a narrower clip or less opacity.
struct Pen {
    Layer& layer;
    Atlas& atlas;
    GlyphSource* glyphs;
    Rect clip;
    float opacity = 1;

    Pen within(Rect area) const { return {layer, atlas, glyphs, clip.within(area), opacity}; }

    void box(Rect area, Colour colour, float radius = 0, float border = 0, Colour border_colour = {}) const;
    /// Below the area, as under a light from above.
    void shadow(Rect area, Colour colour, float radius, float reach) const;
    /// Two strokes with round ends: a tick or an arrowhead.
    void angle(Vec2 from, Vec2 corner, Vec2 to, float width, Colour colour) const;
    void image(Rect area, const ImageSource& image, const Image& style, float radius) const;
    /// From the top of `area`. With `outline` it draws the silhouette, spread by that much.
    void text(const TextBlock& block, Rect area, Align align, Colour colour, std::optional<float> outline = {}) const;
    /// Halfway down `area`.
    void line(const TextBlock& block, Rect area, Align align, Colour colour) const;

private:
    void add(Quad quad, float reach = 0) const;
};

}  // namespace tactus::ui::detail
