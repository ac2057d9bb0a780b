// The scene as the GPU keeps it. An instance is a row of an ECS page, and its model has one or more parts.

const page_rows = 1024u;

// An entity's Model and Material.
struct Look {
    // The model's index in the low 16 bits, and then the flags below.
    model: u32,
    // Pairs of halves, except that the last 16 bits are roughness and metalness, where 255 keeps the model's own.
    red_green: u32,
    blue_opacity: u32,
    emission_red_green: u32,
    emission_blue_finish: u32,
}
const look_translucent = 0x10000u;
const look_casts_no_shadow = 0x20000u;
const look_hidden = 0x40000u;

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
    // Zero for a part that is blended, and so sorted on the CPU.
    levels: u32,
    scale: f32,
    // 1, or -1 if the transform mirrors.
    handedness: f32,
    motion: Motion,
}

struct Visible {
    instance: u32,
    part: u32,
}

@group(1) @binding(0) var<storage> poses: array<mat3x4f>;
@group(1) @binding(1) var<storage> looks: array<Look>;
@group(1) @binding(2) var<storage> parts: array<Part>;

fn linear_part(m: mat3x4f) -> mat3x3f {
    return transpose(mat3x3f(m[0].xyz, m[1].xyz, m[2].xyz));
}
