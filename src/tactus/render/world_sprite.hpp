#pragma once

#include <string>

#include <tactus/scene/flip_book.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus {

/// Draws an image at the entity, among the models. It shows once it has loaded, and obeys `Hidden` and `RenderLayers`.
struct WorldSprite {
    enum class Facing : std::uint8_t {
        camera,
        /// It turns to the camera about the entity's own Y alone, as a tree or a character should.
        upright,
        /// It lies in the entity's XY plane, and is seen from both sides.
        fixed,
    };

    std::string image;
    /// In metres, times the entity's scale. The width follows from the shape of the image, or of one frame.
    float height = 1;
    /// The point of it that is at the entity, from 0 to 1 across and up.
    Vec2 pivot{0.5F};
    Facing facing = Facing::camera;
    /// Linear colour and opacity, which multiply the image.
    Vec4 colour{1};
    /// Otherwise it has the image's own colours, whatever the light.
    bool lit = true;
    /// Its pixels are sharp squares at every level; see `Camera::pixel_size`.
    bool pixel_art = false;
    /// From left to right, about the pivot.
    bool flip = false;
    FlipBook flip_book;

    static constexpr bool unhashed = true;
    using Needs = Components<Transform>;
    TACTUS_FIELDS(WorldSprite, image | hint::image, height, pivot, facing, colour | hint::colour, lit, pixel_art, flip,
                  flip_book)
};

}  // namespace tactus
