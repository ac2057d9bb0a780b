// What the steps of an update share: `admit` and `choose` list jobs, `trace` casts their rays, and `integrate` sums them.
#include "tactus/probe_grid.wgsl"

const rays_each = radiance_side * radiance_side;
// A probe takes turns with these sets of rays, and shows their mean. They never change, so steady light gives no noise.
const ray_sets = 4u;

struct Update {
    step: u32,
    // Changes when the scene, a light or the sky has. It is never 0.
    epoch: u32,
    // How many probes to bring up to date, and how many there is room for.
    budget: u32,
    capacity: u32,
    // Above 0, every probe has its turn once in this many steps.
    period: u32,
    light_count: u32,
    // With 1 for one that is in use.
    eyes: array<vec4f, eye_probes>,
}

struct ProbeState {
    cell: vec4i,
    position: vec3f,
    taken: u32,
    // When it was last traced, which is 0 for never.
    step: u32,
    epoch: u32,
    // How many updates it has had in that epoch, and how many in a row have changed next to nothing.
    updates: u32,
    calm: u32,
    next_set: u32,
    // The mean brightness that each set last found, or -1.
    brightness: vec4f,
    sets: array<array<vec2u, ray_sets>, irradiance_side * irradiance_side>,
}

struct Ray {
    light: u32,
    plane: u32,
    // What the surface would reflect of light that no probe knows yet, and whether the ray met its back.
    unknown: u32,
    // The sky behind it.
    sky: u32,
}

// The atmosphere is the next.
@group(0) @binding(0) var<uniform> update: Update;

// The direction, and the solid angle that it stands for, up to a factor.
fn ray_direction(ray: u32, ray_set: u32) -> vec4f {
    let within = vec2f(0.5) - vec2f(vec2u(ray_set, ray_set + ray_set / 2) & vec2u(1)) * 0.49;
    let point = from_octahedron((vec2f(vec2u(ray % radiance_side, ray / radiance_side)) + within) * (2 / f32(radiance_side)) - 1);
    let nearness = inverseSqrt(dot(point, point));
    return vec4f(point, nearness * nearness) * nearness;
}
