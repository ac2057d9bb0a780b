// Ambient occlusion from depth alone, at half resolution. Each pixel of a 4 by 4 block turns its spiral of samples
// differently, and the blur is just wide enough to average them, so no noise is left to flicker.
#include "tactus/common.wgsl"
#include "tactus/view.wgsl"

struct Occlusion {
    size: vec2i,
    radius: f32,
    strength: f32,
}

@group(0) @binding(1) var<uniform> occlusion: Occlusion;
@group(0) @binding(2) var depths: texture_depth_2d;
@group(0) @binding(2) var noisy: texture_2d<f32>;
@group(0) @binding(3) var output: texture_storage_2d<rgba16float, write>;

// Right, up and depth.
fn position_at(pixel: vec2i) -> vec3f {
    let inside = clamp(pixel, vec2i(0), vec2i(view.size) - 1);
    let depth = min(depth_from_stored(textureLoad(depths, inside, 0)), 60000);
    let edges = vec2f(length(view.right), length(view.up)) * select(1, depth, view.perspective != 0);
    return vec3f(centred(vec2f(pixel) + 0.5) * edges, depth);
}

// Towards the neighbour on the same surface, which is the one nearer in depth.
fn slope(pixel: vec2i, centre: vec3f, step: vec2i) -> vec3f {
    let after = position_at(pixel + step) - centre;
    let before = centre - position_at(pixel - step);
    let at_start = any(pixel - step < vec2i(0));
    let at_end = any(pixel + step >= vec2i(view.size));
    return select(before, after, at_start || (!at_end && abs(after.z) < abs(before.z)));
}

@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2i(id.xy) >= occlusion.size) {
        return;
    }
    let pixel = min(vec2i(id.xy) * 2, vec2i(view.size) - 1);
    let centre = position_at(pixel);
    let normal = unit(cross(slope(pixel, centre, vec2i(1, 0)), slope(pixel, centre, vec2i(0, 1))));
    let pixels_per_metre = 0.5 * view.size.y / (length(view.up) * select(1, centre.z, view.perspective != 0));
    let reach = min(occlusion.radius * pixels_per_metre, 0.12 * view.size.y);
    let radius = reach / pixels_per_metre;

    const count = 12;
    var hidden = 0.0;
    if reach > 1.5 {
        let turn = f32((id.x % 4 * 4 + id.y % 4) * 7 % 16) / 16;
        for (var index = 0; index < count; index++) {
            let along = (f32(index) + fract(turn * 5) + 0.1) / count;
            let angle = f32(index) * 2.39996323 + turn * 2 * pi;
            let other = pixel + vec2i(round(vec2f(cos(angle), sin(angle)) * (1.5 + along * sqrt(along) * reach)));
            let offset = position_at(other) - centre;
            let distance_squared = dot(offset, offset);
            let rise = dot(offset, normal) * inverseSqrt(distance_squared + 1e-12);
            let on_screen = all(other >= vec2i(0)) && all(other < vec2i(view.size));
            hidden += saturate(rise - 0.12) * saturate(1.3 - distance_squared / (2 * radius * radius)) * f32(on_screen);
        }
    }
    textureStore(output, id.xy, vec4f(hidden / count, centre.z, 0, 0));
}

@compute @workgroup_size(8, 8)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2i(id.xy) >= occlusion.size) {
        return;
    }
    let depth = textureLoad(noisy, id.xy, 0).y;
    var sum = vec2f(0);
    for (var y = -2; y <= 2; y++) {
        for (var x = -2; x <= 2; x++) {
            let other = textureLoad(noisy, clamp(vec2i(id.xy) + vec2i(x, y), vec2i(0), occlusion.size - 1), 0).xy;
            let box = select(1.0, 0.5, abs(x) == 2) * select(1.0, 0.5, abs(y) == 2);
            sum += vec2f(other.x, 1) * box * saturate(1.5 - abs(other.y - depth) / (0.04 * abs(depth) + 1e-6));
        }
    }
    textureStore(output, id.xy, vec4f(1 - exp(-3.2 * occlusion.strength * sum.x / sum.y)));
}
