// What culling hands on: the parts that may be drawn, and then the indirect draws that they are sorted into.

struct Frustum {
    planes: array<vec4f, 12>,
    eye: vec3f,
    perspective: f32,
    // At a distance of 1.
    pixels_per_metre: f32,
    // In pixels: how far a detail level may stray, and the radius below which nothing is drawn.
    tolerance: f32,
    smallest: f32,
    plane_count: u32,
    // It takes the instances whose InstanceData, under the mask, has these flags, and that have any of these layers.
    flag_mask: u32,
    flags: u32,
    layers: u32,
}

struct Views {
    count: u32,
    draws_each: u32,
    // Zero without occlusion culling. Of what the last frame knows nothing about, those with this radius in pixels
    // are drawn in the first phase.
    occluder_radius: f32,
    frusta: array<Frustum, 32>,
}

struct Level {
    first_index: u32,
    index_count: u32,
    error: f32,
    // How many draws its primitive has, in the first of them, and otherwise 0.
    draws: u32,
}

struct Candidate {
    instance: u32,
    part: u32,
    // With the flags below.
    draw: u32,
}
const draw_bits = 0x1fffffffu;
// No part of its instance has been counted as drawn.
const counts_object = 0x20000000u;
// The first phase left it out, and the second took it.
const put_off = 0x40000000u;
const drawn_late = 0x80000000u;

// A detail level of a primitive, in one view.
struct Draw {
    wanted: atomic<u32>,
    cursor: atomic<u32>,
}

struct Results {
    objects: atomic<u32>,
    triangles: atomic<u32>,
    hidden_triangles: atomic<u32>,
    listed: atomic<u32>,
    candidates: atomic<u32>,
    @align(32) draws: array<Draw>,
}

@group(0) @binding(0) var<uniform> views: Views;
@group(0) @binding(2) var<storage, read_write> candidates: array<Candidate>;
@group(0) @binding(3) var<storage, read_write> results: Results;
@group(0) @binding(4) var<storage> levels: array<Level>;
