// Halves the picture again and again, then adds the levels back up. A little of all light spreads.
#include "tactus/post.wgsl"

struct Step {
    source_size: vec2f,
    size: vec2f,
    // Going down, 1 in the first step. Going up, the share of the coarser levels.
    weight: f32,
}

@group(0) @binding(0) var<uniform> step: Step;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var same_size: texture_2d<f32>;
@group(0) @binding(4) var output: texture_storage_2d<rgba16float, write>;

fn around(id: vec3u, offset: vec2f) -> vec3f {
    return sample_used(source, step.source_size, (vec2f(id.xy) + 0.5 + offset) / step.size).rgb;
}

// In the first step, light that is too bright for the screen spreads more, since only its glow can show that it is.
// Yet the brightest samples count for less in the average, or single pixels would make the whole glow flicker.
fn weighted_sample(colour: vec3f) -> vec4f {
    let excess = smoothstep(1.2, 5, max(colour.r, max(colour.g, colour.b)));
    return vec4f(colour * (1 + step.weight * 3 * excess), 1) / (1 + step.weight * 0.1 * luminance(colour));
}

@compute @workgroup_size(8, 8)
fn down(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= step.size) {
        return;
    }
    let sum = 2 * weighted_sample(around(id, vec2f(0))) + weighted_sample(around(id, vec2f(-0.6, -0.6))) + weighted_sample(around(id, vec2f(0.6, -0.6))) +
              weighted_sample(around(id, vec2f(-0.6, 0.6))) + weighted_sample(around(id, vec2f(0.6, 0.6)));
    textureStore(output, id.xy, sum / sum.w);
}

@compute @workgroup_size(8, 8)
fn up(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= step.size) {
        return;
    }
    let coarse = around(id, vec2f(-1, -1)) + around(id, vec2f(1, -1)) + around(id, vec2f(-1, 1)) + around(id, vec2f(1, 1));
    textureStore(output, id.xy, vec4f(mix(textureLoad(same_size, id.xy, 0).rgb, coarse / 4, step.weight), 1));
}
