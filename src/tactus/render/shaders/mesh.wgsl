// Every way to draw a mesh. It is joined with a file that defines `shade`.
#include "tactus/instances.wgsl"
#include "tactus/lighting.wgsl"
#include "tactus/material.wgsl"
#include "tactus/skinning.wgsl"

@group(1) @binding(3) var<storage> visible: array<Visible>;

override masked = false;
override blended = false;
override casting_shadow = false;

struct Placement {
    @builtin(instance_index) index: u32,
    // Read from the draw's own record, through a vertex buffer with a stride of 0.
    @location(0) first_visible: u32,
    @location(1) position: vec3f,
}

struct Attributes {
    @location(2) normal: vec3f,
    @location(3) uv: vec2f,
    @location(4) tangent: vec4f,
    @location(5) uv1: vec2f,
    @location(6) colour: vec4f,
}

struct Varyings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) colour: vec4f,
    // The last three words of the Look.
    @location(5) @interpolate(flat) look: vec3u,
}

fn world_position(item: Visible, to_model: mat3x4f, position: vec3f) -> vec3f {
    return vec4f(vec4f(position, 1) * to_model, 1) * poses[item.instance];
}

fn to_clip(position: vec3f) -> vec4f {
    var clip = view.clip_from_world * vec4f(position, 1);
    // What lies between a cascade and the sun is flattened onto its near plane.
    if casting_shadow && view.perspective == 0 {
        clip.z = min(clip.z, 1);
    }
    return clip;
}

@vertex
fn position_only(in: Placement) -> @builtin(position) @invariant vec4f {
    let item = visible[in.first_visible + in.index];
    return to_clip(world_position(item, parts[item.part].transform, in.position));
}

@vertex
fn animated_position_only(in: Placement, @builtin(vertex_index) number: u32) -> @builtin(position) @invariant vec4f {
    let item = visible[in.first_visible + in.index];
    let bend = bend_of(item, number);
    return to_clip(world_position(item, bend.transform, in.position + bend.position));
}

@vertex
fn vertex(in: Placement, attributes: Attributes) -> Varyings {
    let item = visible[in.first_visible + in.index];
    return varyings_of(item, parts[item.part].transform, in.position, attributes);
}

@vertex
fn animated_vertex(in: Placement, attributes: Attributes, @builtin(vertex_index) number: u32) -> Varyings {
    let item = visible[in.first_visible + in.index];
    return bent_varyings(item, bend_of(item, number), in.position, attributes);
}

@vertex
fn general_vertex(in: Placement, attributes: Attributes, @builtin(vertex_index) number: u32) -> Varyings {
    let item = visible[in.first_visible + in.index];
    var bend = Bend(parts[item.part].transform, vec3f(0), vec3f(0), vec3f(0));
    if parts[item.part].motion.matrix != 0xffffffffu {
        bend = bend_of(item, number);
    }
    return bent_varyings(item, bend, in.position, attributes);
}

fn bent_varyings(item: Visible, bend: Bend, position: vec3f, attributes: Attributes) -> Varyings {
    var morphed = attributes;
    morphed.normal += bend.normal;
    morphed.tangent += vec4f(bend.tangent, 0);
    return varyings_of(item, bend.transform, position + bend.position, morphed);
}

fn varyings_of(item: Visible, to_model: mat3x4f, position: vec3f, attributes: Attributes) -> Varyings {
    let look = looks[item.instance];
    let axes = linear_part(poses[item.instance]) * linear_part(to_model);
    let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    let handedness = select(1.0, -1.0, dot(axes[0], cofactors[0]) < 0);

    var out: Varyings;
    out.position = world_position(item, to_model, position);
    out.clip = to_clip(out.position);
    out.normal = unit(cofactors * attributes.normal) * handedness;
    out.tangent = vec4f(unit(axes * attributes.tangent.xyz), attributes.tangent.w * handedness);
    out.uvs = vec4f(attributes.uv, attributes.uv1);
    out.colour = attributes.colour * vec4f(unpack2x16float(look.red_green), unpack2x16float(look.blue_opacity).x, 1);
    out.look = vec3u(look.blue_opacity, look.emission_red_green, look.emission_blue_finish);
    return out;
}

fn point_of(in: Varyings, front: bool) -> Point {
    return Point(in.position, unit(in.normal) * select(-1.0, 1.0, front), in.uvs.xy, in.uvs.zw);
}

fn surface_of(in: Varyings, front: bool) -> Surface {
    let simple = is_simple();
    let colour = base_colour(in.uvs, simple) * in.colour;
    let opacity = unpack2x16float(in.look.x).y;
    let own_emission = vec3f(unpack2x16float(in.look.y), unpack2x16float(in.look.z).x);
    let own_finish = vec2f(vec2u(in.look.z >> 16, in.look.z >> 24) & vec2u(255));
    let chosen = select(own_finish / 254, finish(in.uvs, simple), own_finish == vec2f(255));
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

// A general pipeline culls nothing, so that it can draw double-sided materials too.
fn is_cut_out(in: Varyings, front: bool, one_mip: bool) -> bool {
    let cut = masked && base_colour(in.uvs, one_mip).a * in.colour.a < material.alpha_cutoff;
    return cut || (general_pipeline && !front && material.double_sided == 0);
}

// An opaque pixel's alpha is the share of its light that ambient occlusion may take away.
fn fogged(colour: vec3f, ambient: f32, alpha: f32, position: vec3f) -> vec4f {
    var fog = vec4f(0);
    if atmosphere.fog_density > 0 {
        fog = fog_between(view.eye, position);
    }
    // Half floats end at 65,504, and one infinite pixel would bloom over the whole picture.
    let seen = clamp(mix(colour, fog.rgb, fog.a), vec3f(0), vec3f(16384));
    if blended {
        return vec4f(seen, 1) * saturate(alpha);
    }
    return vec4f(seen, saturate(ambient * (1 - fog.a) / max(luminance(seen), 1e-6)));
}

@fragment
fn cut_out(in: Varyings, @builtin(front_facing) front: bool) {
    if is_cut_out(in, front, false) {
        discard;
    }
}

@fragment
fn lit(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let point = point_of(in, front);
    var surface = surface_of(in, front);
    // A normal that turns within a pixel makes highlights sparkle, unless it counts as roughness.
    let turn = dot(dpdx(point.normal), dpdx(point.normal)) + dot(dpdy(point.normal), dpdy(point.normal));
    let widened = square(square(surface.roughness)) + min(0.15 * turn, 0.1);
    surface.roughness = clamp(sqrt(sqrt(widened)), 0.045, 1);
    if is_cut_out(in, front, is_simple()) {
        discard;
    }
    if material.unlit != 0 || all(in.normal == vec3f(0)) {
        return fogged(surface.colour + surface.emission, 0, surface.alpha, in.position);
    }
    let response = response_of(surface, towards_eye(in.position));
    let ambient = sky_light(response, surface);
    let direct = sun_light(response, point) + local_light(response, point, in.clip.xy);
    // Occlusion also takes a little of the direct light, which stands in for the contact shadows that maps miss.
    return fogged(ambient + direct + surface.emission, luminance(ambient + 0.25 * direct), surface.alpha, in.position);
}
