// Skins and morphs one part of many figures, into the model's space. Every view and shadow map then reads the result.
#include "tactus/deformation.wgsl"
#include "tactus/packing.wgsl"

struct Job {
    part: u32,
    // Where `deformations` lists the instances, four to a row.
    instances: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage> positions: array<f32>;
// PackedVertex, word by word.
@group(0) @binding(2) var<storage> attributes: array<u32>;
// For each vertex: its joints and their weights, and then two elements for each morph target.
@group(0) @binding(3) var<storage> influences: array<vec4u>;
// For each vertex: its position and normal, and then its tangent and the way back to where it was in the last frame.
@group(0) @binding(4) var<storage, read_write> skinned: array<vec4u>;

const attribute_words = 7u;

// Without it, last frame's pose is not looked at.
override with_motion = false;

fn row_at(index: u32, previous: bool) -> vec4f {
    if previous {
        return previous_pose_row(index);
    }
    return pose_row(index);
}

fn matrix_at(pose: u32, matrix: u32, previous: bool) -> mat3x4f {
    if previous {
        return previous_pose_matrix(pose, matrix);
    }
    return pose_matrix(pose, matrix);
}

struct VertexDeformation {
    // From the primitive to the model.
    transform: mat3x4f,
    // What the morph targets add first.
    position: vec3f,
    normal: vec3f,
    tangent: vec3f,
}

fn deformation_of(vertex: u32, pose: u32, previous: bool) -> VertexDeformation {
    let motion = parts[job.part].motion;
    let own = vertex * (1 + 2 * motion.morph_targets);
    var deformation = VertexDeformation();
    for (var morph = 0u; morph < motion.morph_targets; morph++) {
        let number = motion.first_weight + morph;
        let weight = row_at(pose + 1 + number / 4, previous)[number % 4];
        if weight == 0 {
            continue;
        }
        let packed = influences[own + 2 + 2 * morph];
        let middle = unpack2x16snorm(packed.y);
        deformation.position += weight * bitcast<vec3f>(influences[own + 1 + 2 * morph].xyz);
        deformation.normal += 2 * weight * vec3f(unpack2x16snorm(packed.x), middle.x);
        deformation.tangent += 2 * weight * vec3f(middle.y, unpack2x16snorm(packed.z));
    }
    if motion.skinned == 0 {
        deformation.transform = composed(matrix_at(pose, motion.matrix, previous), parts[job.part].transform);
        return deformation;
    }
    let skin = influences[own];
    let joints = motion.matrix + vec4u(skin.x & 0xffff, skin.x >> 16, skin.y & 0xffff, skin.y >> 16);
    let rounded = vec4f(unpack2x16unorm(skin.z), unpack2x16unorm(skin.w));
    let weights = rounded / dot(rounded, vec4f(1));
    var blend = matrix_at(pose, joints.x, previous) * weights.x + matrix_at(pose, joints.y, previous) * weights.y;
    if weights.z + weights.w > 0 {
        blend = blend + matrix_at(pose, joints.z, previous) * weights.z + matrix_at(pose, joints.w, previous) * weights.w;
    }
    deformation.transform = composed(parts[job.part].transform, blend);
    return deformation;
}

// Each figure has a row of workgroups, which share out its vertices.
@compute @workgroup_size(64)
fn skin(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let figure = figure_of(deformations[job.instances + id.y / 4][id.y % 4]);
    let part = skinned_part(figure, job.part);
    for (var vertex = id.x; vertex < part.vertex_count; vertex += 64 * groups.x) {
        let at_rest = vec3f(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
        let deformation = deformation_of(vertex, figure.pose, false);
        let position = vec4f(at_rest + deformation.position, 1) * deformation.transform;
        let frame = turned_frame(TangentFrame(unpack_axis(attributes[attribute_words * vertex]).xyz + deformation.normal,
                                 unpack_axis(attributes[attribute_words * vertex + 1]) + vec4f(deformation.tangent, 0)),
                           linear_part(deformation.transform));
        var back = vec3f(0);
        if with_motion && figure.previous_pose != 0 {
            let before = deformation_of(vertex, figure.previous_pose, true);
            back = clamp(vec4f(at_rest + before.position, 1) * before.transform - position, vec3f(-6e4), vec3f(6e4));
        }
        let out = 2 * (part.first_vertex + vertex);
        skinned[out] = vec4u(bitcast<vec3u>(position), pack_axis(vec4f(frame.normal, 1)));
        skinned[out + 1] = vec4u(pack_axis(frame.tangent), pack2x16float(back.xy), pack2x16float(back.zz), 0);
    }
}
