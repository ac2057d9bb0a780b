#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tactus/scene/transform.hpp>

namespace tactus {

/// The resource that has the size of the picture, in pixels. It is zero while nothing can be drawn.
struct Viewport {
    std::uint32_t width = 0, height = 0;

    static constexpr bool in_snapshots = false;
};

/// A part of the window, in shares of its width and height from the top left.
struct ScreenArea {
    float left = 0, top = 0, width = 1, height = 1;

    TACTUS_FIELDS(ScreenArea, left, top, width, height)
};

/// Looks along its Transform's -Z. Every active one is drawn, unless another covers it: those with a higher priority
/// lie on top, and among equals the smaller.
struct Camera {
    enum class Projection { perspective, orthographic };
    enum class Background { sky, colour, transparent };

    Projection projection = Projection::perspective;
    /// From bottom to top: in radians for a perspective camera, and in metres for an orthographic one.
    float field_of_view = 0.9F, height = 10;
    float near_plane = 0.1F, far_plane = 1000;
    bool active = true;
    int priority = 0;
    /// Width over height. The engine keeps it in step with the area or the texture.
    float aspect = 16.0F / 9;

    ScreenArea area;
    /// With a name here, it draws to a texture and not to the window. `Model::showing` takes the name, and a UI image
    /// takes "camera:NAME". The texture keeps its picture while the camera is not active.
    std::string texture;
    std::uint32_t texture_width = 256, texture_height = 256;
    /// It sees the models that are on any of these: see RenderLayers.
    std::uint32_t layers = 1;
    Background background = Background::sky;
    /// Linear.
    Vec3 background_colour{0};
    /// With 0, it is drawn in every frame.
    float updates_per_second = 0;
    /// Moves the picture right and up without turning the camera, in halves of its width and height.
    Vec2 lens_shift{0};
    /// For pixel art: each drawn pixel is a square of this many, with no anti-aliasing, at every level. With 0 the
    /// levels choose the resolution. Without a value it is 1 while the camera's layers have a `pixel_art` WorldSprite.
    std::optional<std::uint32_t> pixel_size;

    using Needs = Components<Transform>;
    TACTUS_FIELDS(Camera, projection, field_of_view | hint::angle, height, near_plane, far_plane, active, priority,
                  area, texture, texture_width, texture_height, layers | hint::render_layers, background,
                  background_colour | hint::colour, updates_per_second, lens_shift, pixel_size)
};

/// The main one of the game's cameras, which fills most of the window, or the null entity.
Entity active_camera(const World& world);

struct PosedCamera {
    Camera camera;
    Affine pose;
};

/// The resource through which a tool or a photo mode looks at the world, without an entity that the game would see.
/// It takes the place of all the cameras that draw to the window.
struct CameraOverride {
    std::optional<PosedCamera> view;
};

/// What this frame's main view is drawn from, once its ticks have run: the override, or else the active camera.
std::optional<PosedCamera> shown_camera(const World& world);

/// Of the window, from its top left, or the whole of a texture.
struct PixelArea {
    std::uint32_t x = 0, y = 0, width = 0, height = 0;

    bool contains(const PixelArea& other) const {
        return x <= other.x && y <= other.y && x + width >= other.x + other.width &&
               y + height >= other.y + other.height;
    }
    friend bool operator==(const PixelArea&, const PixelArea&) = default;
};

/// Neighbouring areas leave no gap between them. What lies outside the window is cut off.
PixelArea pixels_of(const Camera& camera, Viewport window);

struct ShownView {
    /// Null for the override.
    Entity entity;
    /// It lasts until the world changes.
    const Camera* camera = nullptr;
    Affine pose;
    PixelArea pixels;
};

/// Whether it is a texture, or has less than an eighth of the window.
bool is_minor(const ShownView& view, Viewport window);

/// Replaces `views` with all that this frame draws, in order: the textures, and then the window from the bottom up.
void list_shown_views(const World& world, Viewport window, std::vector<ShownView>& views);

}  // namespace tactus
