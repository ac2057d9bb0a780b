#include "tactus/common.wgsl"

struct Sun {
    towards: vec3f,
    colour: vec3f,
}

struct Atmosphere {
    zenith: vec3f,
    clouds: f32,
    horizon: vec3f,
    // At the height of the eye.
    fog_density: f32,
    ground: vec3f,
    fog_falloff: f32,
    fog_tint: vec3f,
    sun_count: u32,
    // The first glows in the sky and casts shadows. It is black when there are none.
    suns: array<Sun, 4>,
    fill: f32,
    glow: f32,
    // How light will become pixels.
    exposure: f32,
    tone_mapped: u32,
    has_image: u32,
    image_intensity: f32,
    image_rotation: f32,
    // Whether the first sun casts them.
    sun_shadows: u32,
}

@group(0) @binding(1) var<uniform> atmosphere: Atmosphere;

// A broad halo and a tight one, over one denominator.
fn sun_glow(direction: vec3f) -> vec3f {
    let away = 1 - dot(direction, atmosphere.suns[0].towards);
    return atmosphere.suns[0].colour * (atmosphere.glow * (0.135 + 5.95 * away) / ((1 + 7 * away) * (1 + 150 * away)));
}

// Without the sun's disc, whose light arrives as a directional light.
fn clear_sky(direction: vec3f) -> vec3f {
    let low = 1 - abs(direction.y);
    let above = mix(atmosphere.zenith, atmosphere.horizon, square(low * low) * (0.5 + 0.5 * square(low * low)));
    let haze = square(fifth_power(low));
    let below = mix(atmosphere.ground, atmosphere.horizon, haze);
    return select(below, above, direction.y > 0) + sun_glow(direction) * select(haze, 1, direction.y > 0);
}

fn lattice_random(cell: vec2i) -> f32 {
    var bits = (bitcast<u32>(cell.x) * 0x9e3779b1u) ^ (bitcast<u32>(cell.y) * 0x85ebca77u);
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    return f32(bits >> 8) / 16777216;
}

fn value_noise(point: vec2f) -> f32 {
    let cell = vec2i(floor(point));
    let t = smoothstep(vec2f(0), vec2f(1), fract(point));
    return mix(mix(lattice_random(cell), lattice_random(cell + vec2i(1, 0)), t.x),
               mix(lattice_random(cell + vec2i(0, 1)), lattice_random(cell + vec2i(1, 1)), t.x), t.y);
}

fn lit_cloud(direction: vec3f) -> vec3f {
    return vec3f(luminance(atmosphere.horizon)) + atmosphere.suns[0].colour * 0.1 + 1.5 * sun_glow(direction);
}

// With the clouds spread evenly, for light that is too blurred to show them.
fn average_sky(direction: vec3f) -> vec3f {
    let cover = smoothstep(0, 1.2, atmosphere.clouds) * smoothstep(0.01, 0.2, direction.y);
    return mix(clear_sky(direction), lit_cloud(direction) * 0.8, cover * 0.8);
}

fn cloudy_sky(direction: vec3f) -> vec3f {
    let clear = clear_sky(direction);
    if atmosphere.clouds <= 0 || direction.y <= 0 {
        return clear;
    }
    var point = direction.xz / (direction.y + 0.14) * 1.3 + vec2f(3.7, 11.2);
    var density = 0.0;
    var weight = 0.52;
    for (var octave = 0; octave < 5; octave++) {
        density += weight * value_noise(point);
        point = mat2x2f(1.7, 1.3, -1.3, 1.7) * point;
        weight *= 0.5;
    }
    let depth = density - mix(0.75, 0.2, atmosphere.clouds);
    let cover = smoothstep(0, 0.22, depth) * smoothstep(0.01, 0.2, direction.y);
    let cloud = mix(lit_cloud(direction), atmosphere.horizon * 0.9, smoothstep(0.12, 0.45, depth));
    return mix(clear, cloud, cover * 0.92);
}

// The fog's colour, and how much of it covers a point. It thins exponentially with height.
fn fog_between(eye: vec3f, point: vec3f) -> vec4f {
    if atmosphere.fog_density <= 0 {
        return vec4f(0);
    }
    let ray = point - eye;
    let nearness = inverseSqrt(max(dot(ray, ray), 1e-18));
    let climb = clamp(atmosphere.fog_falloff * ray.y, -16, 64);
    let thinning = select((1 - exp(-climb)) / climb, 1, abs(climb) < 0.01);
    let colour = atmosphere.horizon + sun_glow(ray * nearness);
    return vec4f(colour * atmosphere.fog_tint, 1 - exp(-atmosphere.fog_density * dot(ray, ray) * nearness * thinning));
}
