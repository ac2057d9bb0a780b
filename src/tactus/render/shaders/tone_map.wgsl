#include "tactus/post.wgsl"

struct Grade {
    size: vec2f,
    half_size: vec2f,
    exposure: f32,
    bloom: f32,
    compress: u32,
}

@group(0) @binding(0) var<uniform> grade: Grade;
@group(0) @binding(2) var scene: texture_2d<f32>;
@group(0) @binding(3) var glow: texture_2d<f32>;
@group(0) @binding(4) var occlusion: texture_2d<f32>;
@group(0) @binding(5) var output: texture_storage_2d<rgba8unorm, write>;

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

// The result is sRGB, with its brightness in alpha for anti-aliasing.
fn graded(light: vec3f, pixel: vec2f) -> vec4f {
    var exposed = light * grade.exposure;
    if grade.compress != 0 {
        exposed = neutral(exposed);
    }
    // Just under half a code of noise hides the bands in the sky, and leaves exact colours exact.
    let dither = (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) * (0.95 / 255);
    let colour = encode_srgb(saturate(exposed)) + dither;
    return vec4f(colour, luminance(colour));
}

// Tone mapping alone, which can draw straight onto the screen.
@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return graded(textureLoad(scene, vec2i(pixel.xy), 0).rgb, pixel.xy);
}

@compute @workgroup_size(8, 8)
fn combine(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > grade.size) {
        return;
    }
    let stored = textureLoad(scene, id.xy, 0);
    var light = stored.rgb;
    if with_occlusion {
        light *= 1 - stored.a * sample_pixel(occlusion, grade.half_size, pixel * 0.5 + 0.25).r;
    }
    if with_bloom {
        light = mix(light, sample_used(glow, grade.half_size, pixel / grade.size).rgb, grade.bloom);
    }
    textureStore(output, id.xy, graded(light, pixel));
}
