// The view is cut into clusters: tiles of the picture, and slices in depth that thicken with distance.
#include "tactus/view.wgsl"

const most_clusters = 64 * 36 * 64;

struct Slicing {
    grid: vec3u,
    light_count: u32,
    // The depth that the slices are counted from. The first reaches back to the near plane.
    near: f32,
    // Slices for each doubling of depth or, in an orthographic view, for each metre.
    rate: f32,
    // For the pipelines that are not specialised for it.
    clustered: u32,
}

fn cluster_index(cell: vec3u, slicing: Slicing) -> u32 {
    return cell.x + slicing.grid.x * (cell.y + slicing.grid.y * cell.z);
}

fn cluster_at(pixel: vec2f, depth: f32, slicing: Slicing) -> u32 {
    let along = select(depth - slicing.near, log2(max(depth / slicing.near, 1)), view.perspective != 0);
    let cell = vec3f(pixel / view.size * vec2f(slicing.grid.xy), along * slicing.rate);
    return cluster_index(vec3u(clamp(cell, vec3f(0), vec3f(slicing.grid - 1))), slicing);
}

fn slice_start(slice: u32, slicing: Slicing) -> f32 {
    let along = f32(slice) / slicing.rate;
    return select(slicing.near + along, slicing.near * exp2(along), view.perspective != 0);
}
