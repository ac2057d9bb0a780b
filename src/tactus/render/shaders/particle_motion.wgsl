// A particle, from its batch, its number and the batch's age.
#include "tactus/common.wgsl"
#include "tactus/particle_batch.wgsl"

@group(1) @binding(1) var<storage> batches: array<Batch>;
@group(1) @binding(2) var<storage> live: array<Live>;

// What one view has found out about a particle.
struct Shown {
    // In `live`, or `unseen`.
    batch: u32,
    // In half floats: the light that it scatters, and by what share that rises from its middle to its right and top.
    red_green: u32,
    blue: u32,
    slope: u32,
}
const unseen = 0xffffffffu;

struct Particle {
    slot: u32,
    origin: vec3f,
    velocity: vec3f,
    age: f32,
    // From 0 at birth to 1 at death.
    life: f32,
    radius: f32,
    angle: f32,
    // From 0 to 1: where in a looping flip-book it starts.
    first_share: f32,
}

// Four numbers from 0 to 1, by the PCG4D hash of Jarzynski and Olano.
fn four_random(seed: vec4u) -> vec4f {
    var v = seed * 1664525u + 1013904223u;
    for (var turn = 0; turn < 2; turn++) {
        v.x += v.y * v.w;
        v.y += v.z * v.x;
        v.z += v.x * v.y;
        v.w += v.y * v.z;
        v ^= v >> vec4u(16);
    }
    return vec4f(v >> vec4u(8)) / 16777216;
}

fn in_ball(random: vec3f) -> vec3f {
    let height = 2 * random.x - 1;
    let around = 2 * pi * random.y;
    return vec3f(vec2f(cos(around), sin(around)) * sqrt(1 - height * height), height) * pow(max(random.z, 1e-9), 1 / 3.0);
}

// `index` counts the living particles of all batches, and `among` is the place in `live` of its own.
fn particle_of(index: u32, among: u32) -> Particle {
    let number = index - select(0u, live[max(among, 1u) - 1].end, among > 0);
    let slot = live[among].slot;
    let batch = &batches[slot];
    let first = four_random(vec4u(number, (*batch).seed, 1, 7));
    let second = four_random(vec4u(number, (*batch).seed, 2, 7));
    let third = four_random(vec4u(number, (*batch).seed, 3, 7));
    let rank = (f32(number) + (*batch).phase) / (*batch).count;
    let age = live[among].age + (*batch).spread * rank;
    let life = saturate(age / max((*batch).lifetime * (1 + (*batch).variety * (1 - 2 * rank)), 1e-6));
    return Particle(slot, vec4f(in_ball(first.xyz) * (*batch).start_radius, 1) * (*batch).pose,
                    vec4f((*batch).velocity + in_ball(second.xyz) * (*batch).scatter, 0) * (*batch).pose, age, life,
                    mix((*batch).radius, (*batch).end_radius, life) * (1 + (*batch).variety * (2 * first.w - 1)),
                    (*batch).tilt * (2 * third.x - 1) + (*batch).spin * (2 * third.y - 1) * age, third.z);
}

// How far a unit of starting velocity, and one of acceleration, have carried it against the drag.
fn carried(drag: f32, age: f32) -> vec2f {
    let x = drag * age;
    if x < 0.1 {
        return vec2f(1 - x * (0.5 - x / 6), age * (0.5 - x * (1 / 6.0 - x / 24))) * age;
    }
    let coasted = (1 - exp(-x)) / drag;
    return vec2f(coasted, (age - coasted) / drag);
}

fn position_at(particle: Particle, age: f32) -> vec3f {
    let by = carried(batches[particle.slot].drag, age);
    return particle.origin + particle.velocity * by.x + batches[particle.slot].acceleration * by.y;
}

fn velocity_at(particle: Particle, age: f32) -> vec3f {
    let drag = batches[particle.slot].drag;
    return particle.velocity * exp(-drag * age) + batches[particle.slot].acceleration * carried(drag, age).x;
}

fn trail_seconds(particle: Particle) -> f32 {
    return min(batches[particle.slot].trail, particle.age);
}
