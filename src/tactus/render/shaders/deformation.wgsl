// The poses of animated instances, as DeformationBuffer lays them out.
#include "tactus/instances.wgsl"

@group(1) @binding(4) var<storage> deformations: array<vec4u>;
@group(1) @binding(7) var<storage> previous_deformations: array<vec4u>;

// An animated instance. Its members are places in `deformations`, where 0 is none, unless they say otherwise.
struct Figure {
    // A sphere, and then the rows of the pose.
    pose: u32,
    // In `previous_deformations`.
    previous_pose: u32,
    // Among the skinned vertices.
    first_vertex: u32,
    // A SkinnedPart for each of its parts. It has none if nothing can see it in this frame.
    parts: u32,
}

// The finest detail level that may be drawn in this frame, and the vertices that were skinned for it.
struct SkinnedPart {
    level: u32,
    first_vertex: u32,
    vertex_count: u32,
}

fn figure_of(instance: u32) -> Figure {
    let words = deformations[deformations[instance / page_rows].x + instance % page_rows];
    return Figure(words.x, words.y, words.z, words.w);
}

fn skinned_part(figure: Figure, part: u32) -> SkinnedPart {
    let words = deformations[figure.parts + parts[part].number];
    return SkinnedPart(words.x, figure.first_vertex + words.y, words.z);
}

fn pose_row(index: u32) -> vec4f {
    return bitcast<vec4f>(deformations[index]);
}

fn previous_pose_row(index: u32) -> vec4f {
    return bitcast<vec4f>(previous_deformations[index]);
}

fn pose_matrix(pose: u32, matrix: u32) -> mat3x4f {
    let first = pose + 1 + 3 * matrix;
    return mat3x4f(pose_row(first), pose_row(first + 1), pose_row(first + 2));
}

fn previous_pose_matrix(pose: u32, matrix: u32) -> mat3x4f {
    let first = pose + 1 + 3 * matrix;
    return mat3x4f(previous_pose_row(first), previous_pose_row(first + 1), previous_pose_row(first + 2));
}
