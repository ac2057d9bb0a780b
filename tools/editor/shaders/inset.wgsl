// Copies the game's picture into the window, and draws a line around what the mask covers.
#include "tactus/common.wgsl"

struct Inset {
    corner: vec2f,
    // In pixels, and 0 for no outline.
    thickness: f32,
}

@group(0) @binding(0) var<uniform> inset: Inset;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var mask: texture_2d<f32>;

fn texel(image: texture_2d<f32>, at: vec2f) -> vec4f {
    return textureLoad(image, clamp(vec2i(floor(at)), vec2i(0), vec2i(textureDimensions(image)) - 1), 0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = pixel.xy - inset.corner;
    let colour = texel(picture, at).rgb;
    if (inset.thickness == 0) {
        return vec4f(colour, 1);
    }
    var around = 0.0;
    for (var step = 0; step < 8; step++) {
        let angle = f32(step) * pi / 4;
        around += texel(mask, at + inset.thickness * vec2f(cos(angle), sin(angle))).r;
    }
    return vec4f(mix(colour, vec3f(1, 0.66, 0.2), saturate(around * 0.6) * (1 - texel(mask, at).r)), 1);
}
