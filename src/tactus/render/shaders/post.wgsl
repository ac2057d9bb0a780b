// What the effects share. Textures are as large as the screen needs, and a frame uses their top left corner.
#include "tactus/common.wgsl"

// Where a step's result goes.
struct Sizes {
    source: vec2f,
    // The part of the target that it fills.
    size: vec2f,
    corner: vec2f,
    // Whether alpha is coverage, and colours are multiplied by it.
    transparent: u32,
    // For pixel art: each pixel of the source is a square of this many. Otherwise 0.
    pixel_size: u32,
}

@group(0) @binding(1) var bilinear: sampler;

// `at` runs from 0 to 1 across the `used` pixels.
fn sample_used(image: texture_2d<f32>, used: vec2f, at: vec2f) -> vec4f {
    return sample_pixel(image, used, at * used);
}

fn sample_pixel(image: texture_2d<f32>, used: vec2f, pixel: vec2f) -> vec4f {
    return textureSampleLevel(image, bilinear, clamp(pixel, vec2f(0.5), used - 0.5) / vec2f(textureDimensions(image)), 0);
}

// A cubic whose lobes have this depth: 0.5 for Catmull-Rom. The two inner weights share a bilinear sample, and the corners are too small to matter.
fn sample_cubic(image: texture_2d<f32>, used: vec2f, pixel: vec2f, lobes: f32) -> vec4f {
    let base = floor(pixel - 0.5) + 0.5;
    let t = pixel - base;
    let before = -lobes * t * (1 - t) * (1 - t);
    let after = -lobes * t * t * (1 - t);
    let inner = 1 - before - after;
    let middle = base + t * (lobes + t * (3 - 2 * lobes - (2 - lobes) * t)) / inner;
    let arms = vec4f(before.x * inner.y, after.x * inner.y, inner.x * before.y, inner.x * after.y);
    let sum = sample_pixel(image, used, middle) * (inner.x * inner.y) +
              sample_pixel(image, used, vec2f(base.x - 1, middle.y)) * arms.x + sample_pixel(image, used, vec2f(base.x + 2, middle.y)) * arms.y +
              sample_pixel(image, used, vec2f(middle.x, base.y - 1)) * arms.z + sample_pixel(image, used, vec2f(middle.x, base.y + 2)) * arms.w;
    return sum / (inner.x * inner.y + dot(arms, vec4f(1)));
}

// A history is in YCoCg, where the range of a few colours is tight and brightness is one channel.
fn to_luma_chroma(colour: vec3f) -> vec3f {
    return colour * mat3x3f(0.25, 0.5, 0.25, 0.5, 0, -0.5, -0.25, 0.5, -0.25);
}

fn from_luma_chroma(colour: vec3f) -> vec3f {
    return colour * mat3x3f(1, 1, -1, 1, 0, 1, 1, -1, -1);
}

// Just under half a code of noise hides the bands in the sky, and leaves exact colours exact.
fn dither(pixel: vec2f) -> f32 {
    return (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) * (0.95 / 255);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}
