// Turns the sky into light: a cube map for each roughness, harmonics for diffuse light, and the split-sum table.
#include "tactus/brdf.wgsl"
#include "tactus/sky_image.wgsl"

struct Slice {
    roughness: f32,
    first_face: u32,
}

@group(0) @binding(0) var<uniform> slice: Slice;
@group(1) @binding(0) var faces: texture_storage_2d_array<rgba16float, write>;
@group(1) @binding(0) var table: texture_storage_2d<rgba16float, write>;
@group(1) @binding(0) var<storage, read_write> irradiance: array<vec4f, 9>;

fn cube_direction(face: u32, at: vec2f) -> vec3f {
    switch face {
        case 0u: { return vec3f(1, -at.y, -at.x); }
        case 1u: { return vec3f(-1, -at.y, at.x); }
        case 2u: { return vec3f(at.x, 1, at.y); }
        case 3u: { return vec3f(at.x, -1, -at.y); }
        case 4u: { return vec3f(at.x, -at.y, 1); }
        default: { return vec3f(-at.x, -at.y, -1); }
    }
}

@compute @workgroup_size(4, 4)
fn filter_reflections(@builtin(global_invocation_id) id: vec3u) {
    let roughness = slice.roughness;
    let face = slice.first_face + id.z;
    let normal = normalize(cube_direction(face, (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(faces)) * 2 - 1));
    if roughness == 0 {
        var light = sky_in_image(normal, 0.5 * pi / f32(textureDimensions(faces).x));
        if atmosphere.has_image == 0 {
            light = cloudy_sky(normal);
        }
        textureStore(faces, id.xy, face, vec4f(min(light, vec3f(6e4)), 1));
        return;
    }
    let tangent = normalize(cross(vec3f(0, 1, 0), normal));
    let frame = mat3x3f(tangent, cross(normal, tangent), normal);
    let count = u32(select(128.0, 512.0, atmosphere.has_image != 0) * roughness);
    var sum = vec4f(0);
    for (var index = 0u; index < count; index++) {
        let half_way = sample_ggx(index, count, roughness * roughness);
        let direction = reflect(-normal, frame * half_way);
        var light = average_sky(direction);
        if atmosphere.has_image != 0 {
            // Each sample stands for the solid angle between it and the next, so that a sun is not missed or repeated.
            let a2 = square(square(roughness));
            let density = a2 / (4 * pi * square(half_way.z * half_way.z * (a2 - 1) + 1));
            light = sky_in_image(direction, inverseSqrt(f32(count) * density));
        }
        sum += vec4f(min(light, vec3f(6e4)), 1) * saturate(dot(normal, direction));
    }
    textureStore(faces, id.xy, face, sum / sum.w);
}

const projectors = 32u;
var<workgroup> partial_sums: array<array<vec3f, 9>, projectors>;

// A direction, and the light from the share of the sphere that it stands for.
fn procedural_sample(index: u32, count: u32) -> mat2x3f {
    let y = 1 - (2 * f32(index) + 1) / f32(count);
    let angle = f32(index) * 2.39996323;
    let direction = vec3f(cos(angle), 0, sin(angle)) * sqrt(1 - y * y) + vec3f(0, y, 0);
    return mat2x3f(direction, average_sky(direction) / f32(count));
}

// An image has a sample for each texel of one level, since a sun may lie in any.
fn image_sample(index: u32, grid: vec2u) -> mat2x3f {
    let at = (vec2f(vec2u(index % grid.x, index / grid.x)) + 0.5) / vec2f(grid);
    let direction = direction_in_image(at);
    return mat2x3f(direction, sky_in_image(direction, pi / f32(grid.y)) * (sin(at.y * pi) * pi / f32(2 * grid.x * grid.y)));
}

@compute @workgroup_size(projectors)
fn project_irradiance(@builtin(local_invocation_index) own: u32) {
    const grid = vec2u(64, 32);
    let count = select(512u, grid.x * grid.y, atmosphere.has_image != 0);
    var sums = array<vec3f, 9>();
    for (var index = own; index < count; index += projectors) {
        var taken = procedural_sample(index, count);
        if atmosphere.has_image != 0 {
            taken = image_sample(index, grid);
        }
        let light = taken[1];
        var terms = harmonics(taken[0]);
        for (var term = 0; term < 9; term++) {
            sums[term] += light * terms[term];
        }
    }
    partial_sums[own] = sums;
    workgroupBarrier();
    if own >= 9 {
        return;
    }
    // Each polynomial's squared constant, times 4 pi, times the cosine lobe's share of its band.
    var weights = array<f32, 9>(1, 2, 2, 2, 3.75, 3.75, 3.75, 0.9375, 0.3125);
    var sum = vec3f(0);
    for (var other = 0u; other < projectors; other++) {
        sum += partial_sums[other][own];
    }
    irradiance[own] = vec4f(sum * (weights[own] * atmosphere.fill), 0);
}

// A surface reflects `f0 * table.x + table.y` of uniform light in one bounce, and a white sheen `table.z`.
@compute @workgroup_size(4, 4)
fn integrate_brdf(@builtin(global_invocation_id) id: vec3u) {
    let at = clamp(vec2f(id.xy) / vec2f(textureDimensions(table) - 1), vec2f(0.005), vec2f(1));
    let eye = vec3f(sqrt(1 - at.x * at.x), 0, at.x);
    let alpha = at.y * at.y;
    let a2 = alpha * alpha;
    const count = 256u;
    var sum = vec2f(0);
    var sheen = 0.0;
    for (var index = 0u; index < count; index++) {
        let half_way = sample_ggx(index, count, alpha);
        let v_h = saturate(dot(eye, half_way));
        let n_l = saturate(reflect(-eye, half_way).z);
        let fresnel = fifth_power(1 - v_h);
        sum += vec2f(1 - fresnel, fresnel) * (4 * n_l * v_h / (half_way.z * inverse_visibility(eye.z, n_l, a2)));
        // At a roughness of 1 the samples are spread by their cosine.
        let light = sample_ggx(index, count, 1);
        sheen += pi * sheen_lobe(normalize(light + eye).z, eye.z, light.z, max(alpha, 0.005));
    }
    textureStore(table, id.xy, vec4f(sum / f32(count), saturate(sheen / f32(count)), 0));
}
