// Tone maps for temporal.wgsl, and finds for each pixel where its history lies and how far that can be trusted.
#include "tactus/grading.wgsl"

struct Tracking {
    // For the background, which has no motion of its own: from a pixel to last frame's clip space.
    previous_clip_from_pixel: mat3x3f,
    jitter: vec2f,
    // The part of `previous` that is in use. It is zero if there is no history.
    previous_size: vec2f,
    // `unproject` and `perspective` in view.wgsl.
    unproject: vec3f,
    // Of the finished picture.
    history_size: vec2f,
}

// The colour, and by how much its brightness differs from the history's.
@group(0) @binding(5) var output: texture_storage_2d<rgba16float, write>;
@group(1) @binding(0) var<uniform> tracking: Tracking;
@group(1) @binding(1) var depths: texture_depth_2d;
@group(1) @binding(2) var motions: texture_2d<f32>;
@group(1) @binding(3) var history: texture_2d<f32>;
// Both have the way back to the history, the view depth, and the trust in the history.
@group(1) @binding(4) var previous: texture_2d<f32>;
@group(1) @binding(5) var tracked: texture_storage_2d<rgba16float, write>;

const furthest_depth = 6e4;
// A neighbour on the same surface is not this much nearer. Without perspective, depths are too close to tell.
const nearer_surface_share = 0.01;
// Of a sample's difference from the history, the share that counts although the history has such values close by.
const aliasing_share = 0.21;

fn view_depth_of(stored: f32) -> f32 {
    let perspective = tracking.unproject.x / max(stored + tracking.unproject.y, 1e-12);
    let depth = select(tracking.unproject.x * stored + tracking.unproject.y, perspective, tracking.unproject.z != 0);
    return select(furthest_depth, clamp(depth, -furthest_depth, furthest_depth), stored > 0);
}

// The way back, and the view depth then and now. An edge goes with the nearer of its surfaces.
fn motion_around(pixel: vec2i) -> vec4f {
    let nearer_surface = 1 + nearer_surface_share * tracking.unproject.z;
    var nearest = vec3f(0);
    var steps = array(vec2i(0, 0), vec2i(-1, 0), vec2i(1, 0), vec2i(0, -1), vec2i(0, 1));
    for (var index = 0; index < 5; index++) {
        let other = clamp(pixel + steps[index], vec2i(0), vec2i(grade.size) - 1);
        let stored = textureLoad(depths, other, 0);
        nearest = select(nearest, vec3f(vec2f(other), stored), stored > nearest.z * nearer_surface);
    }
    if nearest.z > 0 {
        return vec4f(textureLoad(motions, vec2i(nearest.xy), 0).xyz, view_depth_of(nearest.z));
    }
    let at = vec2f(pixel) + 0.5 + tracking.jitter;
    let before = tracking.previous_clip_from_pixel * vec3f(at, 1);
    let back = before.xy / max(before.z, 1e-6) * vec2f(0.5, -0.5) + 0.5 - at / grade.size;
    return vec4f(clamp(back, vec2f(-2), vec2f(2)), furthest_depth, furthest_depth);
}

// The history is of this surface if a pixel near it was at the right depth, or moved as this one does. The second keeps
// the history of details so thin that not every frame has them.
fn trust_in_history(pixel: vec2f, motion: vec4f) -> f32 {
    let at = pixel / grade.size + motion.xy;
    if tracking.previous_size.x == 0 || any(at != saturate(at)) {
        return 0;
    }
    var depths_then = vec2f(1e30, -1e30);
    var least_slip = 1e30;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            let texel = clamp(vec2i(at * tracking.previous_size) + vec2i(x, y), vec2i(0), vec2i(tracking.previous_size) - 1);
            let then = textureLoad(previous, texel, 0);
            depths_then = vec2f(min(depths_then.x, then.z), max(depths_then.y, then.z));
            least_slip = min(least_slip, length((then.xy - motion.xy) * grade.size));
        }
    }
    let gap = abs(motion.z - clamp(motion.z, depths_then.x, depths_then.y)) / max(abs(motion.z), 1e-3);
    return 1 - smoothstep(0.005, 0.02, gap) * smoothstep(0.1, 0.4, least_slip);
}

// Shadows, highlights and blended things move without their surfaces. A sample then lies outside the range of the four
// history pixels around its exact place, which one on a still edge seldom does.
fn change_of_shading(brightness: f32, place: vec2f) -> f32 {
    let at = clamp(place * tracking.history_size - 0.5, vec2f(0), max(tracking.history_size - 1.01, vec2f(0)));
    let t = fract(at);
    let around = textureGather(0, history, bilinear, (floor(at) + 1) / vec2f(textureDimensions(history)));
    let expected = mix(mix(around.w, around.z, t.x), mix(around.x, around.y, t.x), t.y);
    let nearest = clamp(brightness, min(min(around.x, around.y), min(around.z, around.w)), max(max(around.x, around.y), max(around.z, around.w)));
    return brightness - mix(nearest, expected, aliasing_share);
}

@compute @workgroup_size(8, 8)
fn track_motion(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > grade.size) {
        return;
    }
    let motion = motion_around(vec2i(id.xy));
    let colour = to_luma_chroma(graded(with_effects(textureLoad(scene, id.xy, 0), pixel)));
    textureStore(output, id.xy, vec4f(colour, change_of_shading(colour.x, (pixel + tracking.jitter) / grade.size + motion.xy)));
    textureStore(tracked, id.xy, vec4f(motion.xyw, trust_in_history(pixel, motion)));
}
