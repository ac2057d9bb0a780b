// Takes last frame's pose along for each entity that has moved to another row. A row may be both left and entered, so
// all are read before any is written.

struct Counts {
    moved: u32,
    // With those that are new, which have their present pose as their last.
    all: u32,
}

@group(0) @binding(0) var<uniform> counts: Counts;
// The row that each has now, and the one that it had.
@group(0) @binding(1) var<storage> rows: array<vec2u>;
@group(0) @binding(2) var<storage> poses: array<mat3x4f>;
@group(0) @binding(3) var<storage, read_write> previous_poses: array<mat3x4f>;
@group(0) @binding(4) var<storage, read_write> carried: array<mat3x4f>;

@compute @workgroup_size(64)
fn gather_previous(@builtin(global_invocation_id) id: vec3u) {
    if id.x < counts.moved {
        carried[id.x] = previous_poses[rows[id.x].y];
    }
}

@compute @workgroup_size(64)
fn scatter_previous(@builtin(global_invocation_id) id: vec3u) {
    if id.x < counts.moved {
        previous_poses[rows[id.x].x] = carried[id.x];
    } else if id.x < counts.all {
        previous_poses[rows[id.x].x] = poses[rows[id.x].x];
    }
}
