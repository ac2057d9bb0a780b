// Temporal anti-aliasing and upscaling. Each frame samples its pixels at another offset, and the samples gather in a
// history of the finished picture's size, which follows the motion. It works on tone-mapped colours, so that a bright
// edge is as smooth as any other.
#include "tactus/post.wgsl"

struct Temporal {
    source: vec2f,
    size: vec2f,
    corner: vec2f,
    jitter: vec2f,
    // Above 0 for some frames after a level has changed the look, so that the old look fades.
    slack: f32,
    writes_output: u32,
}

@group(0) @binding(0) var<uniform> temporal: Temporal;
// As track_motion.wgsl leaves them.
@group(0) @binding(2) var picture: texture_2d<f32>;
@group(0) @binding(3) var tracked: texture_2d<f32>;
// Alpha is the weight of the samples that a pixel has gathered.
@group(0) @binding(4) var history: texture_2d<f32>;
@group(0) @binding(5) var next_history: texture_storage_2d<rgba16float, write>;
@group(0) @binding(6) var output: texture_storage_2d<rgba8unorm, write>;

// The numbers were fitted to the least dissimilarity from a supersampled picture, with a penalty on shimmer.

// A sample's weight falls with the square of its distance in finished pixels, at this rate.
const sharpness = 4.0;
// The frame's own smooth upscale has a filter of (1 - x * d²) * exp(-y * d²), by the distance in drawn pixels.
const smooth_filter = vec2f(0.75, 1.27);
// Its weight beside a history that is kept, and what that gains as the history is dropped.
const smooth_weights = vec2f(0.004, 0.45);
// At rest, and in motion, where each resampling blurs it: the most weight that a history keeps, and how far past the
// range of its neighbours it may lie, as a share of that range.
const most_weights = vec2f(5, 1.1);
const overshoots = vec2f(0.6, 0.3);
// In pixels a frame.
const least_motion = 0.13;
// Deeper than Catmull-Rom's, to win back some of that blur.
const history_lobes = 0.67;
// What a change of shading counts for against the contrast: its mean, and its mean size.
const change_weights = vec2f(3, 1.2);
const least_contrast = 0.06;
// The share of the mean change that a history takes on at once, at rest and in motion.
const changes_followed = vec2f(0.17, 0.41);
// What it counts for that neighbours slide past each other by a drawn pixel. An edge's history has some of both.
const shear_weight = 2.7;

struct Neighbours {
    // With the sum of its weights.
    sharp: vec4f,
    upscaled: vec3f,
    low: vec3f,
    high: vec3f,
    // Of shading: the mean, and the mean size.
    change: vec2f,
}

// `at` is in drawn pixels.
fn neighbours_of(nearest: vec2i, at: vec2f, scale: vec2f) -> Neighbours {
    var all = Neighbours(vec4f(0), vec3f(0), vec3f(2), vec3f(-2), vec2f(0));
    var totals = vec2f(0);
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            let texel = nearest + vec2i(x, y);
            let sampled = textureLoad(picture, clamp(texel, vec2i(0), vec2i(temporal.source) - 1), 0);
            let offset = vec2f(texel) + 0.5 - at;
            let squares = offset * offset;
            let bell = exp(-smooth_filter.y * (squares.x + squares.y));
            let lobed = bell * (1 - smooth_filter.x * squares.x) * (1 - smooth_filter.x * squares.y);
            all.sharp += vec4f(sampled.rgb, 1) * exp(-sharpness * dot(squares, 1 / (scale * scale)));
            all.upscaled += sampled.rgb * lobed;
            all.change += vec2f(sampled.a, abs(sampled.a)) * bell;
            totals += vec2f(lobed, bell);
            all.low = min(all.low, sampled.rgb);
            all.high = max(all.high, sampled.rgb);
        }
    }
    all.upscaled = clamp(all.upscaled / totals.x, all.low, all.high);
    all.change /= totals.y;
    return all;
}

// In drawn pixels a frame.
fn shear_at(texel: vec2i, motion: vec2f) -> f32 {
    var largest = 0.0;
    for (var side = 0; side < 4; side++) {
        let other = texel + select(vec2i(1, 0), vec2i(0, 1), side >= 2) * (side % 2 * 2 - 1);
        let others = textureLoad(tracked, clamp(other, vec2i(0), vec2i(temporal.source) - 1), 0).xy;
        largest = max(largest, length((others - motion) * temporal.source));
    }
    return min(largest, 2);
}

@compute @workgroup_size(8, 8)
fn accumulate(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > temporal.size) {
        return;
    }
    let scale = temporal.source / temporal.size;
    let at = clamp(pixel * scale - temporal.jitter, vec2f(0), temporal.source - 0.01);
    let now = neighbours_of(vec2i(at), at, scale);
    let track = textureLoad(tracked, vec2i(at), 0);
    let back = track.xy * temporal.size;
    let moving = saturate(length(back) / least_motion);

    let before = sample_cubic(history, temporal.size, pixel + back, history_lobes);
    let room = (now.high - now.low) * mix(overshoots.x, overshoots.y, moving) + temporal.slack;
    let followed = now.change.x * mix(changes_followed.x, changes_followed.y, moving);
    let old = clamp(before.rgb + vec3f(followed, 0, 0), now.low - room, now.high + room);
    let change = dot(max(abs(now.change) - temporal.slack, vec2f(0)), change_weights);
    let kept = track.w / (1 + square(change / (distance(now.high, now.low) + least_contrast)) +
                          shear_weight * shear_at(vec2i(at), track.xy));

    let sum = now.sharp * kept + vec4f(now.upscaled, 1) * (smooth_weights.x + smooth_weights.y * square(1 - kept)) +
              vec4f(old, 1) * (clamp(before.a, 0, mix(most_weights.x, most_weights.y, moving)) * kept);
    let colour = sum.rgb / sum.a;
    textureStore(next_history, id.xy, vec4f(colour, sum.a));
    if temporal.writes_output != 0 {
        textureStore(output, id.xy + vec2u(temporal.corner), vec4f(from_luma_chroma(colour) + dither(pixel), 1));
    }
}
