// The scene as the GPU keeps it. An instance is a row of an ECS page, and its model has one or more parts.

const page_rows = 1024u;

// An entity's Model and Material.
struct InstanceData {
    // The model's index in the low 16 bits, and then the flags and layers of InstanceData in instance_lists.hpp.
    model: u32,
    // Pairs of halves, except that the last 16 bits are roughness and metalness, where 255 keeps the model's own.
    red_green: u32,
    blue_opacity: u32,
    emission_red_green: u32,
    emission_blue_finish: u32,
}
const instance_translucent = 0x10000u;
const instance_casts_no_shadow = 0x20000u;
const instance_has_parameters = 0x100000u;
const instance_has_lamp = 0x200000u;

// Where a part of an animated model finds its numbers in a pose.
struct Motion {
    // Its node's, or the first of its skin's. All bits are set in a model that is not animated.
    matrix: u32,
    // Counted in single numbers.
    first_weight: u32,
    morph_targets: u32,
    skinned: u32,
}

// In an animated model, the transform and the sphere leave out the part's node or joints.
struct Part {
    transform: mat3x4f,
    // In the model's space.
    sphere: vec4f,
    // There is a draw for each detail level, and then one with reversed triangles for mirrored instances.
    first_draw: u32,
    // Zero for a part that is blended, and so listed on the CPU.
    levels: u32,
    scale: f32,
    // 1, or -1 if the transform mirrors.
    handedness: f32,
    motion: Motion,
    box_centre: vec3f,
    // Among its model's parts.
    number: u32,
    box_half_size: vec3f,
    // 1 if its back faces cast shadows too.
    open: u32,
}

// Whether its vertices are skinned or morphed. Any other part moves as a whole.
fn part_bends(motion: Motion) -> bool {
    return motion.skinned + motion.morph_targets != 0;
}

struct Visible {
    instance: u32,
    part: u32,
}

@group(1) @binding(0) var<storage> poses: array<mat3x4f>;
@group(1) @binding(1) var<storage> instance_data: array<InstanceData>;
@group(1) @binding(2) var<storage> parts: array<Part>;

fn linear_part(m: mat3x4f) -> mat3x3f {
    return transpose(mat3x3f(m[0].xyz, m[1].xyz, m[2].xyz));
}

fn composed(outer: mat3x4f, inner: mat3x4f) -> mat3x4f {
    return mat3x4f(inner * outer[0].xyz + vec4f(0, 0, 0, outer[0].w), inner * outer[1].xyz + vec4f(0, 0, 0, outer[1].w),
                   inner * outer[2].xyz + vec4f(0, 0, 0, outer[2].w));
}

// A normal and a tangent, with the sign of the bitangent in w.
struct TangentFrame {
    normal: vec3f,
    tangent: vec4f,
}

// Neither comes out with unit length.
fn turned_frame(frame: TangentFrame, axes: mat3x3f) -> TangentFrame {
    let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    let handedness = select(1.0, -1.0, dot(axes[0], cofactors[0]) < 0);
    return TangentFrame(cofactors * frame.normal * handedness, vec4f(axes * frame.tangent.xyz, frame.tangent.w * handedness));
}
