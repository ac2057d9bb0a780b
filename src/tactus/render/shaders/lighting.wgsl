#include "tactus/atmosphere.wgsl"
#include "tactus/clusters.wgsl"
#include "tactus/layers.wgsl"
#include "tactus/lights.wgsl"
#include "tactus/shadows.wgsl"
#include "tactus/view_surroundings.wgsl"

// The lists start at multiples of four.
struct ClusterLists {
    listed: u32,
    ranges: array<vec2u, most_clusters>,
    lights: array<vec4u>,
}

@group(3) @binding(6) var<uniform> slicing: Slicing;
@group(3) @binding(7) var<storage> clusters: ClusterLists;
@group(3) @binding(8) var brdf_table: texture_2d<f32>;

// Forward+ shades with the lights of the pixel's cluster, and LitForward with all of them.
override clustered = false;
// For the lowest levels.
override simple_shading = false;
// The pipelines that stand in for all others look up what those have compiled in.
override general_pipeline = false;

fn is_clustered() -> bool {
    return clustered || ((simple_shading || general_pipeline) && slicing.clustered != 0);
}

fn is_simple() -> bool {
    return simple_shading || (general_pipeline && view.simple != 0);
}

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
    // With layers: the shares that pass through, that the sheen reflects, and that the clear coat leaves.
    passed: vec3f,
    sheen: vec3f,
    under_coat: f32,
}

fn brdf_integrals(n_v: f32, roughness: f32) -> vec3f {
    let side = vec2f(textureDimensions(brdf_table));
    return textureSampleLevel(brdf_table, smooth_sampler, (vec2f(n_v, roughness) * (side - 1) + 0.5) / side, 0).xyz;
}

// Each layer takes its share of the light before those under it.
fn under_layers(base: Response) -> Response {
    let coat = brdf_integrals(saturate(dot(surface_layers.coat_normal, base.eye)), surface_layers.coat_roughness);
    let under_coat = 1 - surface_layers.coat * (0.04 * coat.x + coat.y);
    let sheen = surface_layers.sheen * brdf_integrals(base.n_v, surface_layers.sheen_roughness).z;
    let left = under_coat * (1 - largest_channel(sheen));
    let passed = base.diffuse * (left * surface_layers.transmission);
    return Response(base.normal, base.eye, base.n_v, base.alpha, base.f0 * left, base.f90 * left, base.diffuse * left - passed,
                    base.specular * left, passed, sheen * under_coat, under_coat);
}

// A blend of a dielectric and a metal, each given back what one bounce among the microfacets loses.
fn response_of(surface: Surface, eye: vec3f) -> Response {
    let n_v = clamp(dot(surface.normal, eye), 1e-3, 1);
    let split = brdf_integrals(n_v, surface.roughness).xy;
    let lost = 1 / (split.x + split.y) - 1;
    let reflectance = surface_layers.reflectance;
    let strongest = largest_channel(reflectance.rgb);
    let dielectric = (1 + strongest * lost) * (1 - surface.metallic);
    let metal = (1 + surface.colour * lost) * surface.metallic;
    let f0 = reflectance.rgb * dielectric + surface.colour * metal;
    let f90 = reflectance.a * dielectric + metal;
    let diffuse = surface.colour * max(1 - surface.metallic - (strongest * split.x + reflectance.a * split.y) * dielectric, 0);
    let base = Response(surface.normal, eye, n_v, square(surface.roughness), f0, f90, diffuse, f0 * split.x + f90 * split.y,
                        vec3f(0), vec3f(0), 1);
    if with_layers {
        return under_layers(base);
    }
    return base;
}

// The half vector is never formed, and the distribution and the visibility share one division.
fn reflected(response: Response, to_light: vec3f) -> vec3f {
    let n_l = saturate(dot(response.normal, to_light));
    let l_h_squared = max(0.5 + 0.5 * dot(response.eye, to_light), 1e-6);
    let inverse_l_h = inverseSqrt(l_h_squared);
    let n_h = saturate((n_l + dot(response.normal, response.eye)) * 0.5 * inverse_l_h);
    let a2 = response.alpha * response.alpha;
    let lobe = a2 / (square(n_h * n_h * (a2 - 1) + 1) * inverse_visibility(response.n_v, n_l, a2));
    let fresnel = response.f0 + (response.f90 - response.f0) * fifth_power(1 - l_h_squared * inverse_l_h);
    let base = (response.diffuse + fresnel * lobe) * (n_l / pi);
    if with_layers {
        return base + reflected_by_coats(response.normal, response.eye, to_light, response.under_coat);
    }
    return base;
}

fn mirrored(around: Surroundings, normal: vec3f, eye: vec3f, roughness: f32) -> vec3f {
    return around.specular.rgb + around.specular.a * sky_radiance(mirror_direction(normal, eye, roughness), roughness);
}

fn indirect_light(response: Response, point: Point, surface: Surface, around: Surroundings) -> vec3f {
    let bumps = max(1 + dot(around.gradient, response.normal - point.normal), 0);
    let scattered = around.diffuse.rgb * bumps + around.diffuse.a * sky_irradiance(response.normal);
    var sum = (response.diffuse + response.sheen) * scattered + response.specular * mirrored(around, response.normal, response.eye, surface.roughness);
    if with_layers {
        sum += (1 - response.under_coat) * mirrored(around, surface_layers.coat_normal, response.eye, surface_layers.coat_roughness);
    }
    return sum * surface.occlusion;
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
            arriving *= sun_shadow(point.position, point.normal, sun.towards, is_simple());
        }
        sum += arriving * reflected(response, sun.towards);
    }
    return sum;
}

fn one_light(light: Light, response: Response, point: Point) -> vec3f {
    let offset = light.position.xyz - point.position;
    let distance_squared = max(dot(offset, offset), 1e-4);
    let nearness = inverseSqrt(distance_squared);
    let to_light = offset * nearness;
    var arriving = light_window(light, to_light, distance_squared) * nearness * nearness;
    if light.colour.w >= 0 {
        arriving *= lamp_shadow(u32(light.colour.w), point.position, point.normal, to_light, distance_squared * nearness, is_simple());
    }
    return light.colour.rgb * arriving * reflected(response, to_light);
}

// 1 if the light is in range and in front of the surface.
fn reaches(index: u32, position: vec3f, normal: vec3f) -> u32 {
    let light = lights[index].position;
    let offset = light.xyz - position;
    return u32((dot(offset, offset) * light.w < 1) & (dot(offset, normal) > 0));
}

// Pixels that run in step reject different lights. Sifting 32 at a time first means that they wait for the pixel with
// the most lights, and not for every light that any of them has.
fn local_light(response: Response, point: Point, pixel: vec2f) -> vec3f {
    var range = vec2u(0, slicing.light_count);
    if is_clustered() {
        range = clusters.ranges[cluster_at(pixel, view_depth(point.position), slicing)];
    }
    var sum = vec3f(0);
    for (var first = range.x; first < range.y; first += 32) {
        let count = min(range.y - first, 32u);
        var reaching = 0u;
        for (var bit = 0u; bit < count; bit += 4) {
            var four = first + bit + vec4u(0, 1, 2, 3);
            if is_clustered() {
                four = clusters.lights[(first + bit) / 4];
            }
            reaching |= (reaches(four.x, point.position, response.normal) +
                         reaches(four.y, point.position, response.normal) * 2 +
                         reaches(four.z, point.position, response.normal) * 4 +
                         reaches(four.w, point.position, response.normal) * 8) << bit;
        }
        for (reaching &= 0xffffffffu >> (32 - count); reaching != 0; reaching &= reaching - 1) {
            var index = first + firstTrailingBit(reaching);
            if is_clustered() {
                index = clusters.lights[index / 4][index % 4];
            }
            sum += one_light(lights[index], response, point);
        }
    }
    return sum;
}

// What the eye sees of a surface, through the fog. Alpha is the share of that which ambient occlusion may take away.
fn lit_among(around: Surroundings, point: Point, surface: Surface, pixel: vec2f) -> vec4f {
    var colour = surface.emission;
    var ambient = 0.0;
    if surface.roughness > 0 {
        let response = response_of(surface, towards_eye(point.position));
        let indirect = indirect_light(response, point, surface, around);
        let direct = sun_light(response, point) + local_light(response, point, pixel);
        colour = colour * response.under_coat + indirect + direct;
        // Occlusion also takes a little of the direct light, which stands in for the contact shadows that maps miss.
        ambient = luminance(indirect + 0.25 * direct);
        // What hides a pale surface is mostly pale too, and gives much of the light back.
        if bounce.step != 0 {
            ambient *= 1 - 0.8 * saturate(luminance(surface.colour));
        }
    }
    let fog = fog_between(view.eye, point.position);
    // Half floats end at 65,504, and one infinite pixel would bloom over the whole picture.
    let seen = clamp(mix(colour, fog.rgb, fog.a), vec3f(0), vec3f(16384));
    return vec4f(seen, saturate(ambient * (1 - fog.a) / max(luminance(seen), 1e-6)));
}

fn matt_surface(colour: vec3f, normal: vec3f) -> Surface {
    return Surface(colour, 1, normal, 1, vec3f(0), 0, 1);
}

fn lit(point: Point, surface: Surface, pixel: vec2f) -> vec4f {
    var around = open_sky;
    if surface.roughness > 0 {
        around = surroundings_of(receiver_of(point, surface));
    }
    return lit_among(around, point, surface, pixel);
}
