// glTF's metal-roughness material.
#include "tactus/atmosphere.wgsl"
#include "tactus/surface.wgsl"
#include "tactus/view.wgsl"

struct Mapping {
    // `u.w` is the UV set, and `v.w` the slot of its texture.
    u: vec4f,
    v: vec4f,
}

struct Material {
    colour: vec4f,
    emission: vec3f,
    // Zero unless masked.
    alpha_cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    // A bit for each texture that there is, in the order of `MaterialData::textures`.
    textures: u32,
    // 2 if the colour texture is a camera's finished picture.
    unlit: u32,
    blended: u32,
    double_sided: u32,
    added_emission: vec3f,
    // Whether the alpha of the colour texture's smaller levels is the share of them that the cutoff leaves.
    keeps_cover: u32,
    reflectance: vec4f,
    // For each metre.
    absorption: vec3f,
    thickness: f32,
    sheen: vec3f,
    sheen_roughness: f32,
    coat: f32,
    coat_roughness: f32,
    coat_normal_scale: f32,
    transmission: f32,
    // 1 where the texture has no say in the roughness or the metalness.
    least_finish: vec2f,
    ior: f32,
    glossiness_in_alpha: f32,
    unused: vec3f,
    opacity: f32,
    mappings: array<Mapping, 14>,
}

@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var colour_texture: texture_2d<f32>;
@group(2) @binding(2) var colour_sampler: sampler;
@group(2) @binding(3) var finish_texture: texture_2d<f32>;
@group(2) @binding(4) var finish_sampler: sampler;
@group(2) @binding(5) var normal_texture: texture_2d<f32>;
@group(2) @binding(6) var normal_sampler: sampler;
@group(2) @binding(7) var occlusion_texture: texture_2d<f32>;
@group(2) @binding(8) var occlusion_sampler: sampler;
@group(2) @binding(9) var emission_texture: texture_2d<f32>;
@group(2) @binding(10) var emission_sampler: sampler;
// The material's layers have those that the game's shader leaves.
@group(2) @binding(11) var game_texture_0: texture_2d<f32>;
@group(2) @binding(12) var game_sampler_0: sampler;
@group(2) @binding(13) var game_texture_1: texture_2d<f32>;
@group(2) @binding(14) var game_sampler_1: sampler;
@group(2) @binding(15) var game_texture_2: texture_2d<f32>;
@group(2) @binding(16) var game_sampler_2: sampler;
@group(2) @binding(17) var game_texture_3: texture_2d<f32>;
@group(2) @binding(18) var game_sampler_3: sampler;

// Without textures the compiler drops their code, and the vertex attributes that only they need.
override textured = true;
override colour_texture_alone = false;

fn has_texture(slot: u32) -> bool {
    return textured && (slot == 0 || !colour_texture_alone) && (material.textures & (1u << slot)) != 0;
}

fn mapped_uv(slot: u32, uvs: vec4f) -> vec2f {
    let mapping = material.mappings[slot];
    let uv = vec3f(select(uvs.xy, uvs.zw, !colour_texture_alone && mapping.u.w != 0), 1);
    return vec2f(dot(mapping.u.xyz, uv), dot(mapping.v.xyz, uv));
}

// By the pixel's area.
fn mip_level_at(image: texture_2d<f32>, at: vec2f) -> f32 {
    let texels = at * vec2f(textureDimensions(image));
    return 0.25 * log2(max(dot(dpdx(texels), dpdx(texels)) * dot(dpdy(texels), dpdy(texels)), 1));
}

fn texel(slot: u32, image: texture_2d<f32>, filtering: sampler, uvs: vec4f, one_mip: bool) -> vec4f {
    var value = vec4f(1);
    if has_texture(slot) {
        let at = mapped_uv(slot, uvs);
        if one_mip {
            // Anisotropic filtering takes up to sixteen samples.
            value = textureSampleLevel(image, filtering, at, round(mip_level_at(image, at)));
        } else {
            value = textureSampleBias(image, filtering, at, view.mip_bias);
        }
    }
    return value;
}

// Undoes tone_map.wgsl, but for its fading of highlights to white, so that a mirror has the colours of the room.
fn light_in_picture(pixel: vec4f) -> vec4f {
    let coded = saturate(pixel.rgb / max(pixel.a, 1e-3));
    var colour = select(pow((coded + 0.055) / 1.055, vec3f(2.4)), coded / 12.92, coded < vec3f(0.04045));
    if atmosphere.tone_mapped != 0 {
        const knee = 0.76;
        let peak = clamp(largest_channel(colour), knee, 0.97);
        colour *= (square(1 - knee) / (1 - peak) + 2 * knee - 1) / peak;
        let darkest = min(colour.r, min(colour.g, colour.b));
        colour += select(0.04, 0.4 * sqrt(darkest) - darkest, darkest < 0.04);
    }
    return vec4f(colour / max(atmosphere.exposure, 1e-6), pixel.a);
}

// Only such a material has the code for it.
override showing_camera = false;

fn base_colour(uvs: vec4f, one_mip: bool) -> vec4f {
    var colour = texel(0u, colour_texture, colour_sampler, uvs, one_mip);
    if showing_camera && material.unlit == 2 {
        colour = light_in_picture(colour);
    }
    return material.colour * colour;
}

fn emission(uvs: vec4f, one_mip: bool) -> vec3f {
    return material.emission * texel(4u, emission_texture, emission_sampler, uvs, one_mip).rgb + material.added_emission;
}

fn occlusion(uvs: vec4f, one_mip: bool) -> f32 {
    return mix(1, texel(3u, occlusion_texture, occlusion_sampler, uvs, one_mip).r, material.occlusion_strength);
}

// Roughness and metalness.
fn finish(uvs: vec4f, one_mip: bool) -> vec2f {
    return vec2f(material.roughness, material.metallic) * max(texel(1u, finish_texture, finish_sampler, uvs, one_mip).gb, material.least_finish);
}

fn turned_by_texel(normal: vec3f, tangent: vec4f, coded: vec3f, scale: f32) -> vec3f {
    var bump = coded * 2 - 1;
    // A compressed map has no third channel.
    if coded.z == 0 {
        bump.z = sqrt(saturate(1 - dot(bump.xy, bump.xy)));
    }
    let along = unit(tangent.xyz - normal * dot(normal, tangent.xyz));
    let across = cross(normal, along) * sign(tangent.w);
    return unit((along * bump.x + across * bump.y) * scale + normal * bump.z);
}

fn bumped(normal: vec3f, tangent: vec4f, uvs: vec4f) -> vec3f {
    if !has_texture(2u) {
        return normal;
    }
    return turned_by_texel(normal, tangent, texel(2u, normal_texture, normal_sampler, uvs, false).xyz, material.normal_scale);
}

// Detail that is finer than the pixels keeps as many of them as it covers. `noise` is spread evenly from 0 to 1.
fn is_masked_out(uvs: vec4f, vertex_alpha: f32, noise: f32, one_mip: bool) -> bool {
    let alpha = texel(0u, colour_texture, colour_sampler, uvs, one_mip).a;
    let factor = material.colour.a * vertex_alpha;
    if material.keeps_cover == 0 {
        return alpha * factor < material.alpha_cutoff;
    }
    let minified = saturate(mip_level_at(colour_texture, mapped_uv(0u, uvs)) + view.mip_bias);
    // An edge that the pixels resolve stays clean.
    let dithered = 0.5 + (noise - 0.5) * 0.99 * saturate(1 - fwidth(alpha));
    return factor < material.alpha_cutoff || alpha < mix(material.alpha_cutoff / max(factor, 1e-6), dithered, minified);
}
