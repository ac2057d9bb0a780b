// The light that reaches a point from all around: the sky's, and what the probes have found.
#include "tactus/brdf.wgsl"
#include "tactus/probe_grid.wgsl"

struct SkyLight {
    irradiance: array<vec4f, 9>,
    // These bring the cube map up to the brightness of a sky that has changed since it was baked.
    reflection_scale: vec3f,
    reflection_offset: vec3f,
}

// One view's.
struct Bounce {
    // Counts the probes' updates. It is 0 if the view has no bounce light.
    step: u32,
    eye_probe: u32,
    // The widest spacing at a distance of 1, or at any without perspective, and the level of the narrowest.
    spacing: f32,
    first_level: f32,
    // Of the square of pixels that share a lookup.
    side: u32,
    reflection_steps: u32,
}

@group(3) @binding(0) var<uniform> baked_sky: SkyLight;
@group(3) @binding(1) var reflections: texture_cube<f32>;
@group(3) @binding(2) var smooth_sampler: sampler;
@group(3) @binding(3) var<uniform> bounce: Bounce;
@group(3) @binding(4) var<storage> probes: Probes;

// Both are in the two parts that a Probe has.
struct Surroundings {
    diffuse: vec4f,
    specular: vec4f,
    gradient: vec3f,
}
const open_sky = Surroundings(vec4f(0, 0, 0, 1), vec4f(0, 0, 0, 1), vec3f(0));

struct Receiver {
    position: vec3f,
    normal: vec3f,
    // From it to whoever sees it. That way is known to be clear.
    to_viewer: vec3f,
    // Where its reflection comes from, or zero for none.
    mirror: vec3f,
    roughness: f32,
}

// A point that no probe sees lies in a nook, and takes this share of its viewer's light.
const nook_share = 0.4;
// With less of their weight than this on probes that see it, a point starts to look elsewhere.
const least_seen = 0.12;
const fade_in_steps = 8.0;

fn sky_irradiance(normal: vec3f) -> vec3f {
    let h = harmonics(normal);
    let terms = baked_sky.irradiance;
    let sum = terms[0] + terms[1] * h[1] + terms[2] * h[2] + terms[3] * h[3] + terms[4] * h[4] + terms[5] * h[5] +
              terms[6] * h[6] + terms[7] * h[7] + terms[8] * h[8];
    return max(sum.rgb, vec3f(0));
}

fn sky_radiance(direction: vec3f, roughness: f32) -> vec3f {
    let baked = textureSampleLevel(reflections, smooth_sampler, direction, roughness * f32(textureNumLevels(reflections) - 1)).rgb;
    return baked * baked_sky.reflection_scale + baked_sky.reflection_offset;
}

fn find_probe(cell: vec4i) -> u32 {
    let bucket = cell_bucket(cell);
    let found = probes.keys[bucket] == vec4u(cell_key(cell));
    return select(no_probe, 4 * bucket + dot(vec4u(found), vec4u(0, 1, 2, 3)), any(found));
}

// Four places in a map, and their weights.
struct Taps {
    places: vec4u,
    weights: vec4f,
}

fn bilinear_weights(t: vec2f) -> vec4f {
    return vec4f(1 - t.x, t.x, 1 - t.x, t.x) * vec4f(1 - t.y, 1 - t.y, t.y, t.y);
}

// Its values lie on the corners of the squares, so it has the axes exactly.
fn irradiance_taps(direction: vec3f) -> Taps {
    let at = (on_octahedron(direction) + 1) * (0.5 * f32(irradiance_side - 1));
    let low = min(vec2u(at), vec2u(irradiance_side - 2));
    return Taps(low.y * irradiance_side + low.x + vec4u(0, 1, irradiance_side, irradiance_side + 1), bilinear_weights(at - vec2f(low)));
}

// Past an edge lies the same edge, reversed.
fn ray_taps(direction: vec3f) -> Taps {
    const last = vec4i(i32(radiance_side) - 1);
    let at = (on_octahedron(direction) + 1) * (0.5 * f32(radiance_side)) - 0.5;
    let x = i32(floor(at.x)) + vec4i(0, 1, 0, 1);
    let y = i32(floor(at.y)) + vec4i(0, 0, 1, 1);
    let column = clamp(x, vec4i(0), last);
    let row = clamp(y, vec4i(0), last);
    return Taps(vec4u(select(row, last - row, column != x)) * radiance_side + vec4u(select(column, last - column, row != y)),
                bilinear_weights(fract(at)));
}

struct Lookup {
    diffuse: Taps,
    // The weights of these two add up to 1 together.
    rough: Taps,
    glossy: Taps,
}

fn lookup_for(receiver: Receiver) -> Lookup {
    var lookup = Lookup(irradiance_taps(receiver.normal), irradiance_taps(receiver.mirror), ray_taps(receiver.mirror));
    let rough = smoothstep(0.25, 0.6, receiver.roughness);
    let reflects = f32(any(receiver.mirror != vec3f(0)));
    lookup.rough.weights *= rough * reflects;
    lookup.glossy.weights *= (1 - rough) * reflects;
    return lookup;
}

fn irradiance_in(slot: u32, taps: Taps) -> vec4f {
    return mat4x4f(unpack_halves(probes.all[slot].irradiance[taps.places.x]), unpack_halves(probes.all[slot].irradiance[taps.places.y]),
                   unpack_halves(probes.all[slot].irradiance[taps.places.z]), unpack_halves(probes.all[slot].irradiance[taps.places.w])) * taps.weights;
}

fn with_probe(sum: Surroundings, slot: u32, lookup: Lookup, weight: f32) -> Surroundings {
    var specular = vec4f(0);
    if any(lookup.rough.weights > vec4f(0)) {
        specular = irradiance_in(slot, lookup.rough);
    }
    if any(lookup.glossy.weights > vec4f(0)) {
        for (var tap = 0; tap < 4; tap++) {
            let ray = probes.all[slot].rays[lookup.glossy.places[tap]];
            specular += vec4f(unpack_colour(ray.x), f32(ray.y == sky_plane)) * lookup.glossy.weights[tap];
        }
    }
    return Surroundings(sum.diffuse + irradiance_in(slot, lookup.diffuse) * weight, sum.specular + specular * weight,
                        sum.gradient + unpack4x8snorm(probes.all[slot].gradient).xyz * (2 * weight));
}

// How well a probe sees what lies `offset` from it, in spacings. The four rays around that direction each left a
// plane, so a flat wall hides all that is behind it, however thin it is and however few rays there are.
fn probe_visibility(slot: u32, offset: vec3f) -> f32 {
    let taps = ray_taps(offset);
    var seen = 1.0;
    for (var tap = 0; tap < 4; tap++) {
        let plane = probes.all[slot].rays[taps.places[tap]].y;
        let depth = -dot(offset, unpack_direction(plane, 10u)) - f32(plane >> 20) / plane_steps;
        seen *= 1 - saturate(depth * 100 + 1) * saturate(taps.weights[tap] * 16);
    }
    return seen * seen;
}

// A receiver on one grid, in spacings.
struct GridPlace {
    on_surface: vec3f,
    // Lifted off the surface, and out of its corners.
    lifted: vec3f,
    level: i32,
}

fn place_on_grid(receiver: Receiver, level: i32) -> GridPlace {
    let scale = exp2(f32(-level));
    let at = receiver.position * scale - grid_offset;
    let towards_viewer = unit(receiver.to_viewer) * min(0.15, 0.5 * length(receiver.to_viewer) * scale);
    return GridPlace(at, at + receiver.normal * 0.04 + towards_viewer, level);
}

fn corner_cell(place: GridPlace, corner: u32) -> vec4i {
    return vec4i(vec3i(floor(place.lifted)) + vec3i((vec3u(corner) >> vec3u(0, 1, 2)) & vec3u(1)), place.level);
}

// Trilinear, among those in front of the surface.
fn corner_weight(place: GridPlace, cell: vec4i, normal: vec3f) -> f32 {
    let along = 1 - abs(vec3f(cell.xyz) - place.lifted);
    return along.x * along.y * along.z * saturate(dot(vec3f(cell.xyz) - place.on_surface, normal) * 8);
}

struct Gathered {
    sum: Surroundings,
    // The shares that are still to be found: where probes are missing, and where they are hidden.
    missing: f32,
    hidden: f32,
}

// Fills up to `share` of what is still to be found from one grid.
fn with_grid(so_far: Gathered, receiver: Receiver, lookup: Lookup, level: i32, share: f32) -> Gathered {
    let place = place_on_grid(receiver, level);
    var sum = Surroundings();
    // Of all corners, of those that have probes, and of those that see the receiver.
    var weights = vec3f(1e-9, 0, 0);
    for (var corner = 0u; corner < 8; corner++) {
        let cell = corner_cell(place, corner);
        let wanted = corner_weight(place, cell, receiver.normal);
        weights.x += wanted;
        var slot = no_probe;
        if wanted > 0 {
            slot = find_probe(cell);
        }
        if slot != no_probe {
            let present = wanted * saturate(f32(bounce.step + 1 - probes.all[slot].born) / fade_in_steps);
            let seeing = present * probe_visibility(slot, place.lifted - vec3f(cell.xyz));
            weights += vec3f(0, present, seeing);
            if seeing > 0 {
                sum = with_probe(sum, slot, lookup, seeing);
            }
        }
    }
    let covered = share * weights.y / weights.x;
    let scale = (so_far.missing + so_far.hidden) * covered / max(weights.z, least_seen * weights.x);
    return Gathered(Surroundings(so_far.sum.diffuse + sum.diffuse * scale, so_far.sum.specular + sum.specular * scale,
                                 so_far.sum.gradient + sum.gradient * scale),
                    so_far.missing * (1 - covered), so_far.hidden + so_far.missing * covered - weights.z * scale);
}
