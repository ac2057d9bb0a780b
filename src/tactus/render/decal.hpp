#pragma once

#include <string>

#include <tactus/scene/transform.hpp>

namespace tactus {

/// Paints an image onto the solid surfaces within a box around the entity, from above: along its -Y, with the image's
/// top towards -Z. Surfaces that face away, and animated entities, are left alone.
struct ProjectedDecal {
    /// Without one it is a soft round spot.
    std::string image;
    /// They multiply the image's.
    Vec3 colour{1};
    float opacity = 1;
    /// Of the box, in metres. The decal fades towards its top and its bottom.
    Vec3 size{1, 0.5F, 1};
    /// Below 0 the surface keeps its own.
    float roughness = -1;
    /// It gives out its colour times this as light.
    float glow = 0;
    /// A higher one lies on top.
    int order = 0;

    static constexpr bool unhashed = true;
    using Needs = Components<Transform>;
    TACTUS_FIELDS(ProjectedDecal, image | hint::image, colour | hint::colour, opacity | hint::range(0, 1), size,
                  roughness, glow, order)
};

}  // namespace tactus
