// From light to sRGB, with ambient occlusion and bloom on the way.
#include "tactus/post.wgsl"

struct Grade {
    size: vec2f,
    half_size: vec2f,
    corner: vec2f,
    exposure: f32,
    bloom: f32,
    compress: u32,
    transparent: u32,
}

@group(0) @binding(0) var<uniform> grade: Grade;
@group(0) @binding(2) var scene: texture_2d<f32>;
@group(0) @binding(3) var glow: texture_2d<f32>;
@group(0) @binding(4) var occlusion: texture_2d<f32>;

override with_bloom = false;
override with_occlusion = false;

// Khronos PBR Neutral: colours keep their hue and, up to 0.76, their value. Brighter ones fade towards white.
fn neutral(light: vec3f) -> vec3f {
    const knee = 0.76;
    let darkest = min(light.r, min(light.g, light.b));
    let colour = light - select(0.04, darkest - square(darkest) / 0.16, darkest < 0.08);
    let peak = max(max(colour.r, colour.g), max(colour.b, knee));
    let limited = 1 - square(1 - knee) / (peak + 1 - 2 * knee);
    return mix(vec3f(limited), colour * (limited / peak), 1 / (1 + 0.15 * (peak - limited)));
}

fn encode_srgb(colour: vec3f) -> vec3f {
    return select(1.055 * pow(colour, vec3f(1 / 2.4)) - 0.055, 12.92 * colour, colour < vec3f(0.0031308));
}

fn graded(light: vec3f) -> vec3f {
    var exposed = light * grade.exposure;
    if grade.compress != 0 {
        exposed = neutral(exposed);
    }
    return encode_srgb(saturate(exposed));
}

// `stored` is the scene's pixel.
fn with_effects(stored: vec4f, pixel: vec2f) -> vec3f {
    var light = stored.rgb;
    if with_occlusion {
        light *= 1 - stored.a * sample_pixel(occlusion, grade.half_size, pixel * 0.5 + 0.25).r;
    }
    if with_bloom {
        light = mix(light, sample_used(glow, grade.half_size, pixel / grade.size).rgb, grade.bloom);
    }
    return light;
}
