#pragma once

#include <span>

#include <tactus/gpu/extent.hpp>
#include <tactus/render/environment.hpp>
#include <tactus/render/viewpoint.hpp>
#include <tactus/scene/debug_lines.hpp>
#include <tactus/scene/lights.hpp>

namespace tactus {

struct Deformation;

/// A point or spot light that reaches into view.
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

    bool spot() const { return direction != Vec3(0); }
};

/// An entity with something to blend. Sorting needs these on the CPU, unlike all other instances.
struct BlendedInstance {
    const Affine* pose;
    std::uint32_t instance;
    std::uint16_t model;
    /// All of its parts are blended, and not only those whose material says so.
    bool translucent;
    /// Null unless it is animated.
    const Deformation* shape;
};

/// Where an entity that casts a shadow is.
struct ShadowCaster {
    Vec4 sphere;
    std::uint16_t model;
};

/// The world as the rendering lanes find it on the bus. The instances themselves are already on the GPU.
struct RenderView {
    static constexpr std::size_t most_suns = 4, most_lights = 16384;

    /// While it is empty, nothing is drawn.
    Extent screen;
    Viewpoint camera;
    /// Game time, which starts again every hour.
    float seconds = 0;

    Sky sky;
    Fog fog;
    Picture picture;
    RenderSettings settings;

    /// With directions of unit length. If any asks for shadows, that one is first.
    std::span<const Sun> suns;
    /// Those that ask for shadows come first, the largest on screen before the others.
    std::span<const LocalLight> lights;
    std::span<const BlendedInstance> blended;
    /// All of them, or none if the scene has too many entities for the CPU to look at each.
    std::span<const ShadowCaster> casters;
    std::span<const DebugLines::Line> lines;

    /// Estimates for the agents: what the best levels would draw into the picture and into shadow maps, and how many
    /// lights reach the average pixel.
    double triangles = 0, shadow_triangles = 0, lights_per_pixel = 0;

    double megapixels() const { return screen.width * 1e-6 * screen.height; }
    bool sun_casts_shadows() const { return !suns.empty() && suns[0].shadows; }
};

}  // namespace tactus
