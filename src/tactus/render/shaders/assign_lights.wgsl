// Lists the lights of each cluster. `mark_rows` first finds those that touch each row of clusters, so that a cluster
// tests a few lights rather than all. Lists have no fixed length, and keep the lights in order.
#include "tactus/clusters.wgsl"

struct Clusters {
    listed: atomic<u32>,
    // The start and the end of each cluster's list.
    ranges: array<vec2u, most_clusters>,
    // Each list starts at a multiple of four, since shading reads it in fours.
    @align(16) lights: array<u32>,
}

@group(0) @binding(1) var<uniform> slicing: Slicing;
// As place_lights.wgsl leaves them.
@group(0) @binding(2) var<storage> spheres: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> row_bits: array<u32>;
@group(0) @binding(4) var<storage, read_write> clusters: Clusters;

struct Box {
    low: vec3f,
    high: vec3f,
    // Its sides are where right and up, at a depth of 1, are these.
    sides_low: vec2f,
    sides_high: vec2f,
}

fn box_around(cell: vec3u, width: u32) -> Box {
    let near = select(slice_start(cell.z, slicing), min(view.near, slicing.near), cell.z == 0);
    let far = slice_start(cell.z + 1, slicing);
    let edges = vec2f(length(view.right), length(view.up));
    let low = centred(vec2f(vec2u(cell.x, cell.y + 1)) / vec2f(slicing.grid.xy) * view.size) * edges;
    let high = centred(vec2f(vec2u(cell.x + width, cell.y)) / vec2f(slicing.grid.xy) * view.size) * edges;
    let spread = select(vec2f(1), vec2f(near, far), view.perspective != 0);
    return Box(vec3f(min(low * spread.x, low * spread.y), near), vec3f(max(high * spread.x, high * spread.y), far),
               low, high);
}

fn touches(box: Box, sphere: vec4f) -> bool {
    let gap = sphere.xyz - clamp(sphere.xyz, box.low, box.high);
    if sphere.w < 0 || dot(gap, gap) > sphere.w * sphere.w {
        return false;
    }
    // In perspective the box overshoots the sides, and more so towards the edges of the view.
    let before = (box.sides_low * sphere.z - sphere.xy) * inverseSqrt(1 + box.sides_low * box.sides_low);
    let after = (sphere.xy - box.sides_high * sphere.z) * inverseSqrt(1 + box.sides_high * box.sides_high);
    return view.perspective == 0 || all(max(before, after) <= vec2f(sphere.w));
}

fn words_per_row() -> u32 {
    return (slicing.light_count + 31) / 32;
}

@compute @workgroup_size(32)
fn mark_rows(@builtin(global_invocation_id) id: vec3u) {
    if all(id == vec3u(0)) {
        atomicStore(&clusters.listed, 0u);
    }
    let cell = vec3u(0, id.y, id.x);
    let box = box_around(cell, slicing.grid.x);
    var bits = 0u;
    for (var light = id.z * 32; light < min(id.z * 32 + 32, slicing.light_count); light++) {
        bits |= u32(touches(box, spheres[light])) << (light % 32);
    }
    row_bits[cluster_index(cell, slicing) / slicing.grid.x * words_per_row() + id.z] = bits;
}

@compute @workgroup_size(32)
fn list_lights(@builtin(global_invocation_id) id: vec3u) {
    let cell = id.zyx;
    let box = box_around(cell, 1u);
    let row = cluster_index(cell, slicing) / slicing.grid.x * words_per_row();
    // The first round counts and the second writes.
    var start = 0u;
    var end = 0u;
    var limit = 0u;
    for (var round = 0; round < 2; round++) {
        for (var word = 0u; word < words_per_row(); word++) {
            for (var bits = row_bits[row + word]; bits != 0; bits &= bits - 1) {
                let light = word * 32 + firstTrailingBit(bits);
                if touches(box, spheres[light]) {
                    if end < limit {
                        clusters.lights[end] = light;
                    }
                    end++;
                }
            }
        }
        if round == 0 {
            start = min(atomicAdd(&clusters.listed, (end + 3) & ~3u), arrayLength(&clusters.lights));
            limit = min(start + end, arrayLength(&clusters.lights));
            end = start;
        }
    }
    clusters.ranges[cluster_index(cell, slicing)] = vec2u(start, limit);
}
