// The panorama that takes the procedural sky's place where `atmosphere.has_image`.
#include "tactus/atmosphere.wgsl"

@group(2) @binding(0) var sky_image: texture_2d<f32>;
@group(2) @binding(1) var sky_sampler: sampler;

// The light from around a direction, over about `angle` radians.
fn sky_in_image(direction: vec3f, angle: f32) -> vec3f {
    // Some drivers have no answer for atan2(0, 0).
    let around = atan2(direction.x, 1e-12 - direction.z) + atmosphere.image_rotation;
    let at = vec2f(around / (2 * pi) + 0.5, acos(clamp(direction.y, -1, 1)) / pi);
    let level = log2(max(angle * f32(textureDimensions(sky_image).y) / pi, 1));
    return textureSampleLevel(sky_image, sky_sampler, at, level).rgb * atmosphere.image_intensity;
}

fn direction_in_image(at: vec2f) -> vec3f {
    let around = (at.x - 0.5) * 2 * pi - atmosphere.image_rotation;
    return vec3f(sin(around) * sin(at.y * pi), cos(at.y * pi), -cos(around) * sin(at.y * pi));
}
