#include "tactus/post.wgsl"

struct Sizes {
    source: vec2f,
    screen: vec2f,
}

@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(2) var picture: texture_2d<f32>;

fn tap(x: f32, y: f32, weight: f32) -> vec4f {
    return vec4f(sample_pixel(picture, sizes.source, vec2f(x, y)).rgb, 1) * weight;
}

// Catmull-Rom. The two inner weights share a bilinear sample, and the corners are too small to matter.
@fragment
fn cubic(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = pixel.xy * (sizes.source / sizes.screen);
    let base = floor(at - 0.5) + 0.5;
    let t = at - base;
    let before = -0.5 * t * (1 - t) * (1 - t);
    let after = -0.5 * t * t * (1 - t);
    let inner = 1 - before - after;
    let middle = base + t * (0.5 + t * (2 - 1.5 * t)) / inner;
    let sum = tap(middle.x, middle.y, inner.x * inner.y) +
              tap(base.x - 1, middle.y, before.x * inner.y) + tap(base.x + 2, middle.y, after.x * inner.y) +
              tap(middle.x, base.y - 1, inner.x * before.y) + tap(middle.x, base.y + 2, inner.x * after.y);
    return sum / sum.w;
}

// One sample, pulled towards the nearest texel so that edges stay steeper than bilinear filtering leaves them.
@fragment
fn steepened(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = pixel.xy * (sizes.source / sizes.screen);
    let base = floor(at - 0.5) + 0.5;
    let t = at - base;
    let eased = base + t * (0.5 + t * (1.5 - t));
    return tap(eased.x, eased.y, 1);
}
