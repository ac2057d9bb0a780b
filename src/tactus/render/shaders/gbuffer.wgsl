// An opaque pixel's surface in 16 bytes, as the meshes leave it for the lighting pass.
#include "tactus/layers.wgsl"
#include "tactus/packing.wgsl"
#include "tactus/surface.wgsl"

// The last word is the emission, or else the reflectance under an exponent that no colour has. A surface that glows
// hardly shows that it has the usual one.
const reflectance_tag = 31u;
const faintest_emission = 1e-3;
// The usual reflectance comes back exactly.
const reflectance_steps = vec4f(125, 125, 125, 63);

// Of the roughness, the metalness and the occlusion.
const finish_steps = vec3f(255, 127, 255);

// An unlit surface has a roughness of 0, and all of its colour as emission.
fn pack_surface(surface: Surface, face_normal: vec3f, with_decals: bool) -> vec4u {
    let bytes = vec3u(saturate(vec3f(surface.roughness, surface.metallic, surface.occlusion)) * finish_steps + 0.5);
    let steps = vec4u(vec4f(sqrt(surface_layers.reflectance.rgb), surface_layers.reflectance.a) * reflectance_steps + 0.5);
    let reflectance = steps.r | (steps.g << 7) | (steps.b << 14) | (steps.a << 21) | (reflectance_tag << 27);
    let glows = largest_channel(surface.emission) > faintest_emission || surface.roughness == 0;
    return vec4u(pack_colour(surface.colour), pack_direction(surface.normal, 12u) | (bytes.x << 24),
                 pack_direction(face_normal, 8u) | (bytes.y << 16) | (u32(with_decals) << 23) | (bytes.z << 24),
                 select(reflectance, pack_colour(surface.emission), glows));
}

// It sets the reflectance of `surface_layers` too.
fn unpack_surface(words: vec4u) -> Surface {
    let bytes = vec3f(vec3u(words.y >> 24, (words.z >> 16) & 127, words.z >> 24)) / finish_steps;
    let glows = (words.w >> 27) != reflectance_tag;
    let roots = vec4f((vec4u(words.w) >> vec4u(0, 7, 14, 21)) & vec4u(127, 127, 127, 63)) / reflectance_steps;
    surface_layers.reflectance = select(vec4f(roots.rgb * roots.rgb, roots.a), usual_reflectance, glows);
    return Surface(unpack_colour(words.x), 1, unpack_direction(words.y, 12u), bytes.x, unpack_colour(select(0u, words.w, glows)), bytes.y, bytes.z);
}

fn takes_decals(words: vec4u) -> bool {
    return (words.z & (1u << 23)) != 0;
}

fn unpack_face_normal(words: vec4u) -> vec3f {
    return unpack_direction(words.z, 8u);
}

// The clear coat and the sheen of `surface_layers` go in a second target, which is zero where there are none.
fn pack_coats() -> vec4u {
    let shares = vec4f(surface_layers.coat, surface_layers.coat_roughness, surface_layers.sheen_roughness, 0);
    return vec4u(pack4x8unorm(shares), pack_direction(surface_layers.coat_normal, 12u), pack_colour(surface_layers.sheen), 0);
}

fn unpack_coats(words: vec4u) {
    let shares = unpack4x8unorm(words.x);
    surface_layers.coat = shares.x;
    surface_layers.coat_roughness = max(shares.y, 0.045);
    surface_layers.sheen_roughness = max(shares.z, 0.07);
    surface_layers.coat_normal = unpack_direction(words.y, 12u);
    surface_layers.sheen = unpack_colour(words.z);
}
