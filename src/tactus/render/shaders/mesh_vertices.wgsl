// Places a mesh's vertices. It is joined with a file that defines `move_vertex`.
#include "tactus/deformation.wgsl"
#include "tactus/lighting.wgsl"
#include "tactus/packing.wgsl"

@group(1) @binding(3) var<storage> visible: array<Visible>;
// As skinning.wgsl leaves them.
@group(1) @binding(5) var<storage> skinned: array<vec4u>;
@group(1) @binding(6) var<storage> previous_poses: array<mat3x4f>;

override always_animated = false;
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

// Each costs every vertex, so the position is found from the depth instead. With layers, the size of `tangent.w` is the
// mesh's scale within its model.
struct Varyings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) normal: vec3f,
    @location(1) tangent: vec4f,
    @location(2) uvs: vec4f,
    @location(3) colour: vec4f,
    // The last three words of the InstanceData, with whether it is animated in place of the blue, and `instance_word`.
    @location(4) @interpolate(flat) instance: vec4u,
}

// WGSL does not let one struct of varyings hold another.
struct VaryingsWithMotion {
    @builtin(position) @invariant clip: vec4f,
    @location(0) normal: vec3f,
    @location(1) tangent: vec4f,
    @location(2) uvs: vec4f,
    @location(3) colour: vec4f,
    @location(4) @interpolate(flat) instance: vec4u,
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

fn part_is_animated(part: u32) -> bool {
    return always_animated || (general_pipeline && parts[part].motion.matrix != 0xffffffffu);
}

fn posed_as_needed(item: Visible, in: Placement, axes: vec2u) -> Posed {
    if part_is_animated(item.part) {
        return in_motion(item, in, axes);
    }
    return at_rest(item, in, axes);
}

@vertex
fn position_only(in: Placement) -> @builtin(position) vec4f {
    let item = visible[in.first_visible + in.index];
    return to_clip(vec4f(posed_as_needed(item, in, vec2u(0)).position, 1) * poses[item.instance]);
}

struct GameParameters {
    first: vec4f,
    second: vec4f,
    third: vec4f,
}

// The entity's ShaderParameters.
var<private> game_parameters: GameParameters;

// The instance in 22 bits, whether it has parameters, and the low bits of its place in the order of drawing.
fn instance_word(item: Visible, in: Placement) -> u32 {
    return item.instance | (u32((instance_data[item.instance].model & instance_has_parameters) != 0) << 22) | (in.index << 23);
}

fn instance_in(word: u32) -> u32 {
    return word & 0x3fffff;
}

fn read_game_parameters(word: u32) {
    if (word & (1u << 22)) != 0 {
        let rows = poses[instance_in(word) + page_rows];
        game_parameters = GameParameters(rows[0], rows[1], rows[2]);
    }
}

fn moved_by_game(in_model: vec3f, normal: vec3f, pose: mat3x4f, attributes: Attributes, seconds: f32) -> Vertex {
    return move_vertex(Vertex(vec4f(in_model, 1) * pose, unit(normal), in_model, vec4f(0, 0, 0, 1) * pose, attributes.uvs.xy,
                              attributes.uvs.zw, attributes.colour * vec4f(attributes.colour.rgb, 1), seconds));
}

// A vertex in the world.
struct PlacedVertex {
    moved: Vertex,
    // Before the game's shader.
    frame: TangentFrame,
    word: u32,
}

fn placed_vertex(item: Visible, in: Placement, posed: Posed, attributes: Attributes) -> PlacedVertex {
    let word = instance_word(item, in);
    read_game_parameters(word);
    let pose = poses[item.instance];
    let axes = linear_part(pose) * posed.turn;
    var frame = turned_frame(TangentFrame(unpack_axis(posed.axes.x).xyz, unpack_axis(posed.axes.y)), axes);
    if with_layers {
        frame.tangent.w *= max(pow(abs(determinant(posed.turn)), 1.0 / 3), 1e-9);
    }
    return PlacedVertex(moved_by_game(posed.position, frame.normal, pose, attributes, view.seconds), frame, word);
}

fn varyings_of(item: Visible, placed: PlacedVertex, attributes: Attributes) -> Varyings {
    let data = instance_data[item.instance];
    let tint = vec3f(unpack2x16float(data.red_green), unpack2x16float(data.blue_opacity).x);
    var out: Varyings;
    out.clip = to_clip(placed.moved.position);
    out.normal = placed.moved.normal;
    out.tangent = vec4f(unit(placed.frame.tangent.xyz), placed.frame.tangent.w);
    out.uvs = attributes.uvs;
    out.colour = attributes.colour * vec4f(attributes.colour.rgb * tint, 1);
    out.instance = vec4u((data.blue_opacity & 0xffff0000) | u32(part_is_animated(item.part)), data.emission_red_green, data.emission_blue_finish, placed.word);
    return out;
}

@vertex
fn vertex(in: Placement, attributes: Attributes) -> Varyings {
    let item = visible[in.first_visible + in.index];
    return varyings_of(item, placed_vertex(item, in, posed_as_needed(item, in, attributes.axes), attributes), attributes);
}

@vertex
fn vertex_with_motion(in: Placement, attributes: Attributes) -> VaryingsWithMotion {
    let item = visible[in.first_visible + in.index];
    let posed = posed_as_needed(item, in, attributes.axes);
    let placed = placed_vertex(item, in, posed, attributes);
    let out = varyings_of(item, placed, attributes);
    let before = moved_by_game(posed.previous_position, placed.frame.normal, previous_poses[item.instance], attributes, view.previous_seconds);
    return VaryingsWithMotion(out.clip, out.normal, out.tangent, out.uvs, out.colour, out.instance,
                              view.previous_clip_from_world * vec4f(before.position, 1));
}

// For a shadow with holes. A map is a part of an atlas, so there the position does not follow from the depth.
struct ShadowVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // With the vertex's alpha.
    @location(1) normal: vec4f,
    @location(2) uvs: vec4f,
    // `instance_word`, with whether the part is open in place of the order.
    @location(3) @interpolate(flat) word: u32,
}

@vertex
fn shadow_vertex(in: Placement, attributes: Attributes) -> ShadowVaryings {
    let item = visible[in.first_visible + in.index];
    let placed = placed_vertex(item, in, posed_as_needed(item, in, attributes.axes), attributes);
    return ShadowVaryings(to_clip(placed.moved.position), placed.moved.position, vec4f(placed.moved.normal, attributes.colour.a),
                          attributes.uvs, (placed.word & 0x7fffff) | (parts[item.part].open << 23));
}
