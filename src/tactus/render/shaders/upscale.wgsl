#include "tactus/post.wgsl"

@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(2) var picture: texture_2d<f32>;

fn in_source(position: vec4f) -> vec2f {
    return (position.xy - sizes.corner) * (sizes.source / sizes.size);
}

@fragment
fn cubic(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return sample_cubic(picture, sizes.source, in_source(position), 0.5);
}

// One sample, pulled towards the nearest texel so that edges stay steeper than bilinear filtering leaves them.
@fragment
fn steepened(@builtin(position) position: vec4f) -> @location(0) vec4f {
    if sizes.pixel_size > 0 {
        let pixel = textureLoad(picture, vec2u(position.xy - sizes.corner) / sizes.pixel_size, 0);
        return vec4f(pixel.rgb, select(1, pixel.a, sizes.transparent != 0));
    }
    let at = in_source(position);
    let base = floor(at - 0.5) + 0.5;
    let t = at - base;
    return sample_pixel(picture, sizes.source, base + t * (0.5 + t * (1.5 - t)));
}

// Shows a history, which has more bits than the screen.
@fragment
fn dithered(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy - sizes.corner;
    return vec4f(from_luma_chroma(textureLoad(picture, vec2i(pixel), 0).rgb) + dither(pixel), 1);
}
