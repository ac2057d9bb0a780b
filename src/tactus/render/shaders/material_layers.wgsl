// Reads a material's layers into `surface_layers`.
#include "tactus/layers.wgsl"
#include "tactus/material.wgsl"

fn layer_texel(role: u32, uvs: vec4f) -> vec4f {
    let slot = material.mappings[role].v.w;
    if slot <= 5 {
        return texel(role, game_texture_0, game_sampler_0, uvs, false);
    } else if slot == 6 {
        return texel(role, game_texture_1, game_sampler_1, uvs, false);
    } else if slot == 7 {
        return texel(role, game_texture_2, game_sampler_2, uvs, false);
    }
    return texel(role, game_texture_3, game_sampler_3, uvs, false);
}

// Returns what is left of one minus the roughness.
fn read_reflectance(uvs: vec4f) -> f32 {
    var strength = material.reflectance.a;
    var tint = vec4f(1);
    if with_layers {
        strength *= layer_texel(5u, uvs).a;
        tint = layer_texel(6u, uvs);
    }
    surface_layers.reflectance = vec4f(min(material.reflectance.rgb * tint.rgb, vec3f(1)), 1) * strength;
    return mix(1, tint.a, material.glossiness_in_alpha * (1 - material.least_finish.x));
}

// A normal that turns within a pixel makes highlights sparkle, unless it counts as roughness.
fn widened_roughness(roughness: f32, normal: vec3f) -> f32 {
    let turn = dot(dpdx(normal), dpdx(normal)) + dot(dpdy(normal), dpdy(normal));
    return clamp(sqrt(sqrt(square(square(roughness)) + min(0.15 * turn, 0.1))), 0.045, 1);
}

// `side` is -1 on the back of a surface.
fn read_coats(normal: vec3f, tangent: vec4f, uvs: vec4f, side: f32) {
    surface_layers.coat = material.coat * layer_texel(9u, uvs).r;
    surface_layers.coat_roughness = widened_roughness(material.coat_roughness * layer_texel(10u, uvs).g, normal);
    let bumps = turned_by_texel(normal, tangent, layer_texel(11u, uvs).xyz, material.coat_normal_scale);
    surface_layers.coat_normal = select(normal, bumps, has_texture(11u)) * side;
    surface_layers.sheen = material.sheen * layer_texel(12u, uvs).rgb;
    surface_layers.sheen_roughness = clamp(material.sheen_roughness * layer_texel(13u, uvs).a, 0.07, 1);
}

// Returns the thickness, in the mesh's units.
fn read_glass(uvs: vec4f) -> f32 {
    surface_layers.transmission = material.transmission * layer_texel(7u, uvs).r;
    return material.thickness * layer_texel(8u, uvs).g;
}
