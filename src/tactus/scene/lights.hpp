#pragma once

#include <tactus/scene/transform.hpp>

/// Colours are linear. Under a light of intensity π, from straight above or one metre away, white paper shows as 1.
namespace tactus {

/// Light from infinitely far away.
struct Sun {
    /// The way that the light travels, in the world. It need not be of unit length.
    Vec3 direction{-0.5F, -0.75F, -0.45F};
    Vec3 colour{1, 0.95F, 0.86F};
    float intensity = 3.5F;
    bool shadows = true;

    TACTUS_FIELDS(Sun, direction, colour | hint::colour, intensity, shadows)
};

struct PointLight {
    Vec3 colour{1};
    float intensity = 10;
    /// In metres. The light has faded to nothing there.
    float range = 10;
    bool shadows = false;

    using Needs = Components<Transform>;
    TACTUS_FIELDS(PointLight, colour | hint::colour, intensity, range, shadows)
};

/// Shines along its Transform's -Z.
struct SpotLight {
    Vec3 colour{1};
    float intensity = 30;
    float range = 20;
    /// In radians from the axis: where the light starts to fade, and where it ends.
    float inner_angle = 0.4F, outer_angle = 0.6F;
    bool shadows = false;

    using Needs = Components<Transform>;
    TACTUS_FIELDS(SpotLight, colour | hint::colour, intensity, range, inner_angle | hint::angle,
                  outer_angle | hint::angle, shadows)
};

}  // namespace tactus
