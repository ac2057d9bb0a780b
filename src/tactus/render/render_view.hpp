#pragma once

#include <span>

#include <tactus/gpu/extent.hpp>
#include <tactus/render/environment.hpp>
#include <tactus/render/viewpoint.hpp>
#include <tactus/scene/debug_lines.hpp>
#include <tactus/scene/lights.hpp>

namespace tactus {

namespace gpu {
struct Texture;
}
namespace render {
struct InstanceLists;
class SpriteList;
}  // namespace render

/// A point or spot light.
struct LocalLight {
    Vec3 position{0};
    float range = 0;
    /// Times its intensity.
    Vec3 colour{0};
    bool shadows = false;
    /// Zero for a point light.
    Vec3 direction{0};
    float inner_angle = 0, outer_angle = 0;
    /// Centre and radius, around all that it lights.
    Vec4 sphere{0};
    Entity entity;
    /// Among the lights of the entity's model, from 1. It is 0 for a component.
    std::uint32_t number = 0;
    /// The largest share of a picture that it would cover, whichever way the cameras faced. It may be above 1.
    float coverage = 0;

    bool spot() const { return direction != Vec3(0); }
};

struct PlacedDecal {
    /// From a cube of side 1 around the origin.
    Affine box;
    Vec4 sphere;
    /// With its opacity.
    Vec4 colour;
    float roughness, glow;
    int order;
    /// Null for none. The version is its asset's.
    const gpu::Texture* image;
    std::uint64_t image_version;
    Entity entity;
};

/// One camera's picture.
struct CameraView {
    Viewpoint camera;
    /// Of the finished picture, and its top left corner in the window.
    Extent size;
    glm::uvec2 corner{0};
    /// Empty if it is drawn to the window.
    std::string_view texture;
    std::uint32_t layers = 1;
    Camera::Background background = Camera::Background::sky;
    Vec3 background_colour{0};
    /// Above 0 it is pixel art, as `Camera::pixel_size` says.
    std::uint32_t pixel_size = 0;

    /// Whether it is drawn less often than every frame, and whether in this one.
    bool paced = false, due = true;
    /// A texture, or a small part of the window. It has coarser shadows, and neither bloom nor ambient occlusion.
    bool minor = false;
    /// What lasts from frame to frame is kept under this number, while the camera is shown.
    std::size_t slot = 0;
    /// Whether the slot was another camera's in the last frame, and whether this one has jumped since.
    bool is_new = false, cut = false;

    /// Estimates for the agents: what the best level would draw, and how many lights reach the average pixel.
    double triangles = 0, lights_per_pixel = 0;

    double megapixels() const { return size.width * 1e-6 * size.height; }
    bool transparent() const { return background == Camera::Background::transparent; }
};

/// The world as the rendering lanes find it on the bus. The instances themselves are already on the GPU.
struct RenderView {
    static constexpr std::size_t most_suns = 4, most_lights = 16384, most_bouncing_lights = 128;

    /// While it is empty, nothing is drawn.
    Extent screen;
    /// The main view's.
    Viewpoint camera;
    /// In the order that they are drawn: textures, and then the window from the bottom up.
    std::span<const CameraView> views;
    std::size_t main_view = 0;
    /// Game time, which starts again every hour.
    float seconds = 0;

    /// Since the last frame, whether or not the game's time runs.
    float elapsed_seconds = 0;

    /// Under an image, its colours are those of the image's bands, and the name is left out.
    Sky sky;
    /// Null for the procedural sky. The version is its asset's.
    const gpu::Texture* sky_image = nullptr;
    std::uint64_t sky_image_version = 0;
    Fog fog;
    Picture picture;
    RenderSettings settings;

    /// With directions of unit length. If any asks for shadows, that one is first.
    std::span<const Sun> suns;
    /// Those that reach into a view. The ones that ask for shadows come first.
    std::span<const LocalLight> lights;
    /// The nearest of the others that ask for shadows, whose maps are kept ready.
    std::span<const LocalLight> lights_out_of_view;
    /// Those whose light bounces: the largest from any camera, in view or not.
    std::span<const LocalLight> bouncing_lights;
    /// Those that reach into a view, from the bottom up.
    std::span<const PlacedDecal> decals;
    std::span<const DebugLines::Line> lines;
    const render::InstanceLists* instances = nullptr;
    const render::SpriteList* sprites = nullptr;
    /// Whether `settings` and the adapter allow views a history.
    bool temporal = false;
    /// Whether there is anything for light to bounce off.
    bool bounces = false;
    /// Whether the adapter is a CPU.
    bool software = false;

    /// An estimate for the agents of what the best level would draw into shadow maps.
    double shadow_triangles = 0;
    /// What the models' images would take with all their mip levels.
    std::uint64_t texture_bytes = 0;

    bool sun_casts_shadows() const { return !suns.empty() && suns[0].shadows; }
};

}  // namespace tactus
