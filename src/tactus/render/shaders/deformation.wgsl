// The poses of animated instances, as DeformationBuffer lays them out.
#include "tactus/instances.wgsl"

@group(1) @binding(4) var<storage> deformations: array<vec4u>;

// Where the instance's sphere lies, with the rows of its pose after it. It is 0 for one that has no pose yet.
fn pose_of(instance: u32) -> u32 {
    let row = instance % page_rows;
    return deformations[deformations[instance / page_rows].x + row / 4][row % 4];
}

fn pose_row(index: u32) -> vec4f {
    return bitcast<vec4f>(deformations[index]);
}

fn pose_matrix(pose: u32, matrix: u32) -> mat3x4f {
    let first = pose + 1 + 3 * matrix;
    return mat3x4f(pose_row(first), pose_row(first + 1), pose_row(first + 2));
}
