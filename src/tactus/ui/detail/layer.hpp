#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <tactus/assets/asset.hpp>
#include <tactus/assets/image_data.hpp>
#include <tactus/ui/geometry.hpp>

namespace tactus::ui::detail {

/// One instance, as quads.wgsl reads it. Lengths are in pixels.
struct Quad {
    /// From `first_image` on it names an image: among its layer's, and on the GPU among its draw's.
    enum Shape : std::uint32_t { box, glyph, stroke, shadow, coloured_glyph, first_image };

    Rect area;
    /// A glyph's corner in the atlas, an image's region, or a stroke's ends from the corner of `area`.
    Rect source;
    std::array<std::int16_t, 4> clip{};
    Colour colour, edge_colour;
    float radius = 0;
    /// A box's border, a shadow's blur, or an image's mip level.
    float edge = 0;
    std::uint32_t shape = box;
    /// For a label that walls hide: its pixel in the view's depth, the stored depth that hides it, and the pixels from
    /// one sample around it to the next. Otherwise zero.
    Vec4 probe{0};
};

/// What an Image shows: an asset, or the texture that a camera draws to.
struct ImageSource {
    static constexpr std::string_view camera_prefix = "camera:";

    Asset<ImageData> asset;
    std::string camera_texture;
    /// In pixels. It is zero until there is a picture.
    Vec2 size{0};

    friend bool operator==(const ImageSource&, const ImageSource&) = default;
};

/// All that one root draws.
struct Layer {
    std::vector<Quad> quads;
    std::vector<ImageSource> images;
    /// No two paintings of any layers share one.
    std::uint64_t revision = 0;
};

}  // namespace tactus::ui::detail
