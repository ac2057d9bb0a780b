// Every way to draw a mesh. It is joined with files that define the three functions of surface.wgsl.
#include "tactus/fragment_lists.wgsl"
#include "tactus/gbuffer.wgsl"
#include "tactus/material_layers.wgsl"
#include "tactus/mesh_vertices.wgsl"

override masked = false;

fn point_of(in: Varyings, front: bool) -> Point {
    return Point(position_from_depth(in.clip.xy, depth_from_stored(in.clip.z)), unit(in.normal) * select(-1.0, 1.0, front), in.uvs.xy, in.uvs.zw);
}

fn surface_of(in: Varyings, front: bool) -> Surface {
    read_game_parameters(in.instance.w);
    let simple = is_simple();
    let colour = base_colour(in.uvs, simple) * in.colour;
    let opacity = unpack2x16float(in.instance.x).y * material.opacity;
    let own_emission = vec3f(unpack2x16float(in.instance.y), unpack2x16float(in.instance.z).x);
    let own_finish = vec2f(vec2u(in.instance.z >> 16, in.instance.z >> 24) & vec2u(255));
    var models_finish = finish(in.uvs, simple);
    models_finish.x = mix(1, models_finish.x, read_reflectance(in.uvs));
    let chosen = select(own_finish / 254, models_finish, own_finish == vec2f(255));
    var normal = unit(in.normal);
    if !simple {
        normal = bumped(normal, in.tangent, in.uvs);
    }
    normal *= select(-1.0, 1.0, front);
    let alpha = opacity * select(1, colour.a, material.blended != 0);
    let glow = emission(in.uvs, simple) + own_emission;
    return shade(point_of(in, front),
                 Surface(colour.rgb, alpha, normal, chosen.x, glow, chosen.y, occlusion(in.uvs, simple)));
}

// It differs from frame to frame under a history, and between leaves that lie behind each other.
fn mask_noise(clip: vec4f, word: u32) -> f32 {
    let layer = f32(((word & 0x3ff) + (bitcast<u32>(clip.z) >> 15)) & 0xff);
    return fract(dot(vec3f(clip.xy, layer), vec3f(0.7548777, 0.5698403, 0.618034)) + view.jitter.x);
}

// A general pipeline culls nothing, so that it can draw double-sided materials too.
fn is_left_out(point: Point, vertex_alpha: f32, noise: f32, front: bool, one_mip: bool) -> bool {
    let cut = masked && is_masked_out(vec4f(point.uv, point.uv1), vertex_alpha, noise, one_mip);
    return is_hole(point) || cut || (general_pipeline && !front && material.double_sided == 0);
}

fn is_cut_out(in: Varyings, front: bool) -> bool {
    return is_left_out(point_of(in, front), in.colour.a, mask_noise(in.clip, in.instance.w), front, is_simple());
}

@fragment
fn shadow_cut_out(in: ShadowVaryings, @builtin(front_facing) front: bool) {
    read_game_parameters(in.word);
    let point = Point(in.position, unit(in.normal.xyz) * select(-1.0, 1.0, front), in.uvs.xy, in.uvs.zw);
    if is_left_out(point, in.normal.w, mask_noise(in.clip, 0u), front || (in.word >> 23) != 0, false) {
        discard;
    }
}

// With a roughness of 0 if it is unlit.
fn finished_surface(in: Varyings, front: bool) -> Surface {
    var surface = surface_of(in, front);
    surface.roughness = widened_roughness(surface.roughness, unit(in.normal));
    if material.unlit != 0 || all(in.normal == vec3f(0)) {
        surface.emission += surface.colour;
        surface.roughness = 0;
    }
    return surface;
}

fn gbuffer_words(in: Varyings, front: bool) -> vec4u {
    let surface = finished_surface(in, front);
    if is_cut_out(in, front) {
        discard;
    }
    return pack_surface(surface, point_of(in, front).normal, (in.instance.x & 1) == 0);
}

@fragment
fn opaque_surface(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4u {
    return gbuffer_words(in, front);
}

struct SurfaceAndMotion {
    @location(0) surface: vec4u,
    @location(1) motion: vec4f,
}

@fragment
fn opaque_with_motion(moved: VaryingsWithMotion, @builtin(front_facing) front: bool) -> SurfaceAndMotion {
    let in = Varyings(moved.clip, moved.normal, moved.tangent, moved.uvs, moved.colour, moved.instance);
    return SurfaceAndMotion(gbuffer_words(in, front), stored_motion(in.clip.xy, moved.before));
}

// It runs once the depth is finished.
@fragment
fn opaque_coats(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4u {
    read_game_parameters(in.instance.w);
    read_coats(unit(in.normal), in.tangent, in.uvs, select(-1.0, 1.0, front));
    if is_cut_out(in, front) {
        discard;
    }
    return pack_coats();
}

// Light enters a solid and comes out `thickness` on, in the model's space. So an entity has one tint at any `scale`.
fn through_glass(point: Point, surface: Surface, pixel: vec2f, thickness: f32, scale: f32, light: vec3f) -> TranslucentFragment {
    let eye = towards_eye(point.position);
    let through = response_of(surface, eye).passed * exp(-material.absorption * thickness);
    let leaves = view.clip_from_world * vec4f(point.position + refract(-eye, surface.normal, 1 / material.ior) * (thickness * scale), 1);
    let shift = (leaves.xy / max(leaves.w, 1e-6) * vec2f(0.5, -0.5) + 0.5) * view.size - pixel;
    // What shows through has been through the fog already.
    let fog = fog_between(view.eye, point.position);
    return TranslucentFragment(light - through * fog.rgb * fog.a, through, select(vec2f(0), shift, thickness > 0),
                               surface.roughness * saturate(2 * material.ior - 2) * ceil(surface_layers.transmission));
}

// What it returns is blended at once, so that is nothing unless the lists are full.
@fragment
fn blended(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let point = point_of(in, front);
    let surface = finished_surface(in, front);
    var thickness = 0.0;
    var alpha = saturate(surface.alpha);
    if with_layers {
        read_coats(unit(in.normal), in.tangent, in.uvs, select(-1.0, 1.0, front));
        thickness = read_glass(in.uvs) * abs(in.tangent.w);
    } else if general_pipeline {
        alpha *= 1 - 0.9 * material.transmission;
    }
    // A shader that writes to memory runs before the depth test.
    if is_cut_out(in, front) || alpha == 0 || in.clip.z < textureLoad(opaque_depths, vec2i(in.clip.xy), 0) {
        return vec4f(0);
    }
    var own = TranslucentFragment(lit(point, surface, in.clip.xy).rgb, vec3f(0), vec2f(0), 0);
    if with_layers && surface.roughness > 0 {
        let scale = pow(max(abs(determinant(linear_part(poses[instance_in(in.instance.w)]))), 1e-30), 1.0 / 3);
        own = through_glass(point, surface, in.clip.xy, thickness, scale, own.light);
    }
    own = TranslucentFragment(own.light * alpha, mix(vec3f(1), own.through, alpha), own.shift * alpha, own.blur * alpha);
    if add_to_list(in.clip, in.instance.w >> 23, own) {
        return vec4f(0);
    }
    return vec4f(own.light, 1 - dot(own.through, vec3f(1.0 / 3)));
}
