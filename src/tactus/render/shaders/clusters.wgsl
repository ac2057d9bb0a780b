// The view is cut into clusters: tiles of the picture, and slices in depth that thicken with distance.
#include "tactus/view.wgsl"

const cluster_grid = vec3u(32, 18, 32);
const cluster_count = 32 * 18 * 32;

// The depths that the slices are spread between. The first and last reach out beyond them.
struct Slicing {
    near: f32,
    // Slices for each doubling of depth or, in an orthographic view, for each metre.
    rate: f32,
    light_count: u32,
}

fn cluster_index(cell: vec3u) -> u32 {
    return cell.x + cluster_grid.x * (cell.y + cluster_grid.y * cell.z);
}

fn cluster_at(pixel: vec2f, depth: f32, slicing: Slicing) -> u32 {
    let along = select(depth - slicing.near, log2(max(depth / slicing.near, 1)), view.perspective != 0);
    let cell = vec3f(pixel / view.size * vec2f(cluster_grid.xy), along * slicing.rate);
    return cluster_index(vec3u(clamp(cell, vec3f(0), vec3f(cluster_grid - 1))));
}

fn slice_start(slice: u32, slicing: Slicing) -> f32 {
    let along = f32(slice) / slicing.rate;
    return select(slicing.near + along, slicing.near * exp2(along), view.perspective != 0);
}
