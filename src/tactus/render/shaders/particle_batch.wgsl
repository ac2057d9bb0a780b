// As in particle_batches.hpp.
struct Batch {
    pose: mat3x4f,
    velocity: vec3f,
    scatter: f32,
    acceleration: vec3f,
    drag: f32,
    colour: vec4f,
    end_colour: vec4f,
    start_radius: f32,
    radius: f32,
    end_radius: f32,
    glow: f32,
    variety: f32,
    lifetime: f32,
    spread: f32,
    count: f32,
    phase: f32,
    softness: f32,
    trail: f32,
    spin: f32,
    tilt: f32,
    image: u32,
    pixel_art: u32,
    seed: u32,
    grid: vec2u,
    first_frame: u32,
    frames: u32,
    frames_per_second: f32,
    slot: u32,
}
const no_image = 0xffffffffu;

struct Live {
    end: u32,
    slot: u32,
    age: f32,
}

struct Counts {
    particles: u32,
    batches: u32,
    born: u32,
    // Of the digit that is being sorted by.
    shift: u32,
}
