#include "tactus/atmosphere.wgsl"
#include "tactus/brdf.wgsl"
#include "tactus/clusters.wgsl"
#include "tactus/shadows.wgsl"
#include "tactus/surface.wgsl"

struct Light {
    position: vec3f,
    inverse_range_squared: f32,
    colour: vec3f,
    // Its first tile in the atlas, or -1.
    shadow: i32,
    // The cone is `saturate(dot(axis, direction) + offset)`, squared. A point light has no axis.
    axis: vec3f,
    offset: f32,
}

struct ClusterLists {
    listed: u32,
    ranges: array<vec2u, most_clusters>,
    lights: array<u32>,
}

@group(3) @binding(0) var<uniform> slicing: Slicing;
@group(3) @binding(1) var<storage> lights: array<Light>;
@group(3) @binding(2) var<storage> clusters: ClusterLists;
@group(3) @binding(3) var<uniform> irradiance: array<vec4f, 9>;
@group(3) @binding(4) var reflections: texture_cube<f32>;
@group(3) @binding(5) var brdf_table: texture_2d<f32>;
@group(3) @binding(6) var smooth_sampler: sampler;

// Forward+ shades with the lights of the pixel's cluster, and LitForward with all of them.
override clustered = false;

// What all lights have in common at one pixel.
struct Response {
    normal: vec3f,
    eye: vec3f,
    n_v: f32,
    alpha: f32,
    // Reflectance head on and at a graze.
    f0: vec3f,
    f90: vec3f,
    // The shares of uniform light that are scattered and reflected. For a white surface they add up to 1.
    diffuse: vec3f,
    specular: vec3f,
}

// A blend of a dielectric and a metal, each given back what one bounce among the microfacets loses.
fn response_of(surface: Surface, eye: vec3f) -> Response {
    let n_v = clamp(dot(surface.normal, eye), 1e-3, 1);
    let side = vec2f(textureDimensions(brdf_table));
    let at = (vec2f(n_v, surface.roughness) * (side - 1) + 0.5) / side;
    let split = textureSampleLevel(brdf_table, smooth_sampler, at, 0).xy;
    let lost = 1 / (split.x + split.y) - 1;
    let dielectric = (1 + 0.04 * lost) * (1 - surface.metallic);
    let metal = (1 + surface.colour * lost) * surface.metallic;
    let f0 = 0.04 * dielectric + surface.colour * metal;
    let f90 = dielectric + metal;
    let diffuse = surface.colour * (1 - surface.metallic - (0.04 * split.x + split.y) * dielectric);
    return Response(surface.normal, eye, n_v, square(surface.roughness), f0, f90, diffuse, f0 * split.x + f90 * split.y);
}

fn reflected(response: Response, to_light: vec3f) -> vec3f {
    let half_way = unit(response.eye + to_light);
    let n_l = saturate(dot(response.normal, to_light));
    let fresnel = mix(response.f0, response.f90, fifth_power(1 - saturate(dot(half_way, to_light))));
    let lobe = distribution(saturate(dot(response.normal, half_way)), response.alpha) *
               visibility(response.n_v, n_l, response.alpha);
    return (response.diffuse / pi + fresnel * lobe) * n_l;
}

fn sky_light(response: Response, surface: Surface) -> vec3f {
    let h = harmonics(response.normal);
    let scattered = irradiance[0] + irradiance[1] * h[1] + irradiance[2] * h[2] + irradiance[3] * h[3] +
                    irradiance[4] * h[4] + irradiance[5] * h[5] + irradiance[6] * h[6] + irradiance[7] * h[7] +
                    irradiance[8] * h[8];
    // A rough lobe leans towards the normal.
    let mirror = mix(reflect(-response.eye, response.normal), response.normal, response.alpha * response.alpha);
    let level = surface.roughness * f32(textureNumLevels(reflections) - 1);
    let mirrored = textureSampleLevel(reflections, smooth_sampler, mirror, level).rgb;
    return (response.diffuse * max(scattered.rgb, vec3f(0)) + response.specular * mirrored) * surface.occlusion;
}

fn sun_light(response: Response, point: Point) -> vec3f {
    var sum = vec3f(0);
    for (var index = 0u; index < atmosphere.sun_count; index++) {
        let sun = atmosphere.suns[index];
        if dot(response.normal, sun.towards) <= 0 {
            continue;
        }
        var arriving = sun.colour;
        if index == 0 {
            arriving *= sun_shadow(point.position, point.normal, sun.towards);
        }
        sum += arriving * reflected(response, sun.towards);
    }
    return sum;
}

fn light_at(place: u32) -> u32 {
    if clustered {
        return clusters.lights[place];
    }
    return place;
}

fn one_light(light: Light, response: Response, point: Point) -> vec3f {
    let offset = light.position - point.position;
    let distance_squared = max(dot(offset, offset), 1e-4);
    let to_light = offset * inverseSqrt(distance_squared);
    let window = saturate(1 - square(distance_squared * light.inverse_range_squared));
    var arriving = square(window * saturate(light.offset - dot(light.axis, to_light))) / distance_squared;
    if light.shadow >= 0 && arriving > 0 {
        let tile = u32(light.shadow) + select(0u, cube_face(-offset), all(light.axis == vec3f(0)));
        arriving *= lit_share(tile, point.position, point.normal, to_light, sqrt(distance_squared));
    }
    return light.colour * arriving * reflected(response, to_light);
}

// Pixels that run in step reject different lights. Sifting 32 at a time first means that they wait for the pixel with
// the most lights, and not for every light that any of them has.
fn local_light(response: Response, point: Point, pixel: vec2f) -> vec3f {
    var range = vec2u(0, slicing.light_count);
    if clustered {
        range = clusters.ranges[cluster_at(pixel, view_depth(point.position), slicing)];
    }
    var sum = vec3f(0);
    for (var first = range.x; first < range.y; first += 32) {
        var reaching = 0u;
        for (var bit = 0u; bit < min(range.y - first, 32u); bit++) {
            let light = &lights[light_at(first + bit)];
            let offset = (*light).position - point.position;
            let in_range = dot(offset, offset) * (*light).inverse_range_squared < 1;
            reaching |= u32(in_range & (dot(offset, response.normal) > 0)) << bit;
        }
        for (; reaching != 0; reaching &= reaching - 1) {
            sum += one_light(lights[light_at(first + firstTrailingBit(reaching))], response, point);
        }
    }
    return sum;
}
