// Every way to draw a mesh. It is joined with a file that defines `shade`.
#include "tactus/deformation.wgsl"
#include "tactus/gbuffer.wgsl"
#include "tactus/lighting.wgsl"
#include "tactus/material.wgsl"

@group(1) @binding(3) var<storage> visible: array<Visible>;
// As skinning.wgsl leaves them.
@group(1) @binding(5) var<storage> skinned: array<vec4u>;
@group(1) @binding(6) var<storage> previous_poses: array<mat3x4f>;

override always_animated = false;
override masked = false;
override casting_shadow = false;
override with_motion = false;

struct Placement {
    @builtin(instance_index) index: u32,
    @builtin(vertex_index) number: u32,
    // Read from the draw's own record, through a vertex buffer with a stride of 0.
    @location(0) first_visible: u32,
    @location(1) position: vec3f,
}

// PackedVertex.
struct Attributes {
    @location(2) axes: vec2u,
    @location(3) uvs: vec4f,
    @location(4) colour: vec4f,
}

// Each costs every vertex, so the position is found from the depth instead.
struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
    @location(1) tangent: vec4f,
    @location(2) uvs: vec4f,
    @location(3) colour: vec4f,
    // The last three words of the Look.
    @location(4) @interpolate(flat) look: vec3u,
}

struct VaryingsWithMotion {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
    @location(1) tangent: vec4f,
    @location(2) uvs: vec4f,
    @location(3) colour: vec4f,
    @location(4) @interpolate(flat) look: vec3u,
    // In the last frame's clip space.
    @location(5) before: vec4f,
}

// A vertex in its model's space, except for the axes, which `turn` has yet to take there.
struct Posed {
    position: vec3f,
    previous_position: vec3f,
    axes: vec2u,
    turn: mat3x3f,
}

fn at_rest(item: Visible, in: Placement, axes: vec2u) -> Posed {
    let position = vec4f(in.position, 1) * parts[item.part].transform;
    return Posed(position, position, axes, linear_part(parts[item.part].transform));
}

fn in_motion(item: Visible, in: Placement, axes: vec2u) -> Posed {
    let figure = figure_of(item.instance);
    let motion = parts[item.part].motion;
    if part_bends(motion) {
        let index = 2 * (skinned_part(figure, item.part).first_vertex + in.number);
        let first = skinned[index];
        let second = skinned[index + 1];
        let position = select(bitcast<vec3f>(first.xyz), vec3f(0), figure.parts == 0);
        return Posed(position, position + vec3f(unpack2x16float(second.y), unpack2x16float(second.z).x),
                     vec2u(first.w, second.x), mat3x3f(1, 0, 0, 0, 1, 0, 0, 0, 1));
    }
    let rest = at_rest(item, in, axes);
    let node = pose_matrix(figure.pose, motion.matrix);
    let position = vec4f(rest.position, 1) * node;
    var previous = position;
    if with_motion && figure.previous_pose != 0 {
        previous = vec4f(rest.position, 1) * previous_pose_matrix(figure.previous_pose, motion.matrix);
    }
    return Posed(position, previous, axes, linear_part(node) * rest.turn);
}

fn to_clip(position: vec3f) -> vec4f {
    var clip = view.clip_from_world * vec4f(position, 1);
    // What lies between a cascade and the sun is flattened onto its near plane.
    if casting_shadow && view.perspective == 0 {
        clip.z = min(clip.z, 1);
    }
    return clip;
}

fn posed_as_needed(item: Visible, in: Placement, axes: vec2u) -> Posed {
    if always_animated || (general_pipeline && parts[item.part].motion.matrix != 0xffffffffu) {
        return in_motion(item, in, axes);
    }
    return at_rest(item, in, axes);
}

@vertex
fn position_only(in: Placement) -> @builtin(position) vec4f {
    let item = visible[in.first_visible + in.index];
    return to_clip(vec4f(posed_as_needed(item, in, vec2u(0)).position, 1) * poses[item.instance]);
}

@vertex
fn vertex(in: Placement, attributes: Attributes) -> Varyings {
    let item = visible[in.first_visible + in.index];
    return varyings_of(item, posed_as_needed(item, in, attributes.axes), attributes);
}

@vertex
fn vertex_with_motion(in: Placement, attributes: Attributes) -> VaryingsWithMotion {
    let item = visible[in.first_visible + in.index];
    let posed = posed_as_needed(item, in, attributes.axes);
    let out = varyings_of(item, posed, attributes);
    let before = view.previous_clip_from_world * vec4f(vec4f(posed.previous_position, 1) * previous_poses[item.instance], 1);
    return VaryingsWithMotion(out.clip, out.normal, out.tangent, out.uvs, out.colour, out.look, before);
}

fn varyings_of(item: Visible, posed: Posed, attributes: Attributes) -> Varyings {
    let look = looks[item.instance];
    let pose = poses[item.instance];
    let frame = turned_frame(TangentFrame(unpack_axis(posed.axes.x).xyz, unpack_axis(posed.axes.y)), linear_part(pose) * posed.turn);
    let tint = vec3f(unpack2x16float(look.red_green), unpack2x16float(look.blue_opacity).x);

    var out: Varyings;
    out.clip = to_clip(vec4f(posed.position, 1) * pose);
    out.normal = unit(frame.normal);
    out.tangent = vec4f(unit(frame.tangent.xyz), frame.tangent.w);
    out.uvs = attributes.uvs;
    out.colour = attributes.colour * vec4f(attributes.colour.rgb * tint, 1);
    out.look = vec3u(look.blue_opacity, look.emission_red_green, look.emission_blue_finish);
    return out;
}

fn point_of(in: Varyings, front: bool) -> Point {
    return Point(position_from_depth(in.clip.xy, depth_from_stored(in.clip.z)), unit(in.normal) * select(-1.0, 1.0, front), in.uvs.xy, in.uvs.zw);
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

@fragment
fn cut_out(in: Varyings, @builtin(front_facing) front: bool) {
    if is_cut_out(in, front, false) {
        discard;
    }
}

// With a roughness of 0 if it is unlit.
fn finished_surface(in: Varyings, front: bool) -> Surface {
    let normal = point_of(in, front).normal;
    var surface = surface_of(in, front);
    // A normal that turns within a pixel makes highlights sparkle, unless it counts as roughness.
    let turn = dot(dpdx(normal), dpdx(normal)) + dot(dpdy(normal), dpdy(normal));
    let widened = square(square(surface.roughness)) + min(0.15 * turn, 0.1);
    surface.roughness = clamp(sqrt(sqrt(widened)), 0.045, 1);
    if material.unlit != 0 || all(in.normal == vec3f(0)) {
        surface.emission += surface.colour;
        surface.roughness = 0;
    }
    return surface;
}

@fragment
fn opaque_surface(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4u {
    let surface = finished_surface(in, front);
    if is_cut_out(in, front, is_simple()) {
        discard;
    }
    return pack_surface(surface, point_of(in, front).normal);
}

struct SurfaceAndMotion {
    @location(0) surface: vec4u,
    // The way back to where the point was in the last frame, as a share of the picture, and its view depth then.
    @location(1) motion: vec4f,
}

@fragment
fn opaque_with_motion(moved: VaryingsWithMotion, @builtin(front_facing) front: bool) -> SurfaceAndMotion {
    let in = Varyings(moved.clip, moved.normal, moved.tangent, moved.uvs, moved.colour, moved.look);
    let surface = finished_surface(in, front);
    if is_cut_out(in, front, false) {
        discard;
    }
    let w = max(moved.before.w, 1e-6);
    let back = clamp(moved.before.xy / w * vec2f(0.5, -0.5) + 0.5 - (in.clip.xy + view.jitter) / view.size, vec2f(-2), vec2f(2));
    let depth = clamp(depth_from_stored(moved.before.z / w), -6e4, 6e4);
    return SurfaceAndMotion(pack_surface(surface, point_of(in, front).normal), vec4f(back, depth, 0));
}

@fragment
fn blended(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let surface = finished_surface(in, front);
    if is_cut_out(in, front, is_simple()) {
        discard;
    }
    return vec4f(lit(point_of(in, front), surface, in.clip.xy).rgb, 1) * saturate(surface.alpha);
}
