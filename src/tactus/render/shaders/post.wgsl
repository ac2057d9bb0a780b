// What the effects share. Textures are as large as the screen needs, and a frame uses their top left corner.
#include "tactus/common.wgsl"

@group(0) @binding(1) var bilinear: sampler;

// `at` runs from 0 to 1 across the `used` pixels.
fn sample_used(image: texture_2d<f32>, used: vec2f, at: vec2f) -> vec4f {
    return sample_pixel(image, used, at * used);
}

fn sample_pixel(image: texture_2d<f32>, used: vec2f, pixel: vec2f) -> vec4f {
    return textureSampleLevel(image, bilinear, clamp(pixel, vec2f(0.5), used - 0.5) / vec2f(textureDimensions(image)), 0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}
