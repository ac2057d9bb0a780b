// Moves a view's exposure towards the one that makes its mean brightness a middle grey.
#include "tactus/common.wgsl"

// It starts as `Grade` in grading.wgsl, which the passes after this one read from here.
struct Adaptation {
    size: vec2f,
    unused: array<f32, 4>,
    exposure: f32,
    // These are for this pass: how far the exposure may move, and what share of the way it goes in this frame.
    @align(64) most_stops: f32,
    share: f32,
    // It lasts from frame to frame.
    stops: f32,
}

@group(0) @binding(0) var<storage, read_write> adaptation: Adaptation;
@group(0) @binding(1) var scene: texture_2d<f32>;

const middle_grey = 0.18;
const meters = 64u;
var<workgroup> sums: array<vec2f, meters>;

@compute @workgroup_size(meters)
fn adapt(@builtin(local_invocation_index) own: u32) {
    var sum = vec2f(0);
    for (var row = 0u; row < meters; row++) {
        let at = (vec2f(vec2u(own, row)) + 0.5) / f32(meters);
        let brightness = luminance(textureLoad(scene, vec2u(at * adaptation.size), 0).rgb);
        // What no exposure can bring into range counts no more than what just can.
        let wanted = clamp(log2(middle_grey / max(brightness, 1e-9)), -adaptation.most_stops - 1, adaptation.most_stops + 1);
        sum += vec2f(wanted, 1) * (0.75 - distance(at, vec2f(0.5)));
    }
    sums[own] = sum;
    workgroupBarrier();
    if own != 0 {
        return;
    }
    for (var other = 1u; other < meters; other++) {
        sum += sums[other];
    }
    adaptation.stops = mix(adaptation.stops, clamp(sum.x / sum.y, -adaptation.most_stops, adaptation.most_stops), adaptation.share);
    adaptation.exposure *= exp2(adaptation.stops);
}
