// Bends one vertex of an animated instance. Each pass does it afresh, so a crowd takes no memory for its vertices.
#include "tactus/deformation.wgsl"

// For each vertex: its joints and their weights, and then two elements for each morph target.
@group(1) @binding(5) var<storage> influences: array<vec4u>;

struct Bend {
    // From the primitive to the model.
    transform: mat3x4f,
    // What the morph targets add first.
    position: vec3f,
    normal: vec3f,
    tangent: vec3f,
}

fn composed(outer: mat3x4f, inner: mat3x4f) -> mat3x4f {
    return mat3x4f(inner * outer[0].xyz + vec4f(0, 0, 0, outer[0].w), inner * outer[1].xyz + vec4f(0, 0, 0, outer[1].w),
                   inner * outer[2].xyz + vec4f(0, 0, 0, outer[2].w));
}

fn bend_of(item: Visible, vertex_number: u32) -> Bend {
    let pose = pose_of(item.instance);
    let motion = parts[item.part].motion;
    let own = vertex_number * (1 + 2 * motion.morph_targets);
    var bend = Bend();
    for (var morph = 0u; morph < motion.morph_targets; morph++) {
        let number = motion.first_weight + morph;
        let weight = pose_row(pose + 1 + number / 4)[number % 4];
        if weight == 0 {
            continue;
        }
        let packed = influences[own + 2 + 2 * morph];
        let middle = unpack2x16snorm(packed.y);
        bend.position += weight * bitcast<vec3f>(influences[own + 1 + 2 * morph].xyz);
        bend.normal += 2 * weight * vec3f(unpack2x16snorm(packed.x), middle.x);
        bend.tangent += 2 * weight * vec3f(middle.y, unpack2x16snorm(packed.z));
    }
    if motion.skinned == 0 {
        bend.transform = composed(pose_matrix(pose, motion.matrix), parts[item.part].transform);
        return bend;
    }
    let skin = influences[own];
    let joints = motion.matrix + vec4u(skin.x & 0xffff, skin.x >> 16, skin.y & 0xffff, skin.y >> 16);
    let rounded = vec4f(unpack2x16unorm(skin.z), unpack2x16unorm(skin.w));
    let weights = rounded / dot(rounded, vec4f(1));
    var blend = pose_matrix(pose, joints.x) * weights.x + pose_matrix(pose, joints.y) * weights.y;
    if weights.z + weights.w > 0 {
        blend = blend + pose_matrix(pose, joints.z) * weights.z + pose_matrix(pose, joints.w) * weights.w;
    }
    bend.transform = composed(parts[item.part].transform, blend);
    return bend;
}
