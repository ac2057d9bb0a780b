// Draws the far sides of each decal's box, and paints the surfaces that lie within it.
#include "tactus/gbuffer.wgsl"
#include "tactus/view.wgsl"

struct Decal {
    // The box is a cube of side 1 around the origin.
    world_from_box: mat3x4f,
    box_from_world: mat3x4f,
    colour: vec4f,
    roughness: f32,
    glow: f32,
    has_image: u32,
}

@group(0) @binding(1) var<storage> decals: array<Decal>;
@group(0) @binding(2) var depths: texture_depth_2d;
@group(0) @binding(3) var surfaces: texture_2d<u32>;
@group(0) @binding(4) var filtering: sampler;
// Its colours are multiplied by its alpha.
@group(1) @binding(0) var image: texture_2d<f32>;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) decal: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) decal: u32) -> Corner {
    var face = array(vec2f(-1, -1), vec2f(1, -1), vec2f(1, 1), vec2f(-1, -1), vec2f(1, 1), vec2f(-1, 1));
    let side = select(1.0, -1.0, index >= 18);
    let on_face = vec3f(face[index % 6] * vec2f(side, 1), side);
    let axis = index / 6 % 3;
    let corner = select(select(on_face, on_face.zxy, axis == 1), on_face.yzx, axis == 2);
    let place = decals[decal].world_from_box;
    let handedness = sign(dot(place[0].xyz, cross(place[1].xyz, place[2].xyz)));
    var clip = view.clip_from_world * vec4f(vec4f(corner * (0.5 * handedness), 1) * place, 1);
    // The box may reach past the far plane.
    clip.z = max(clip.z, 0);
    return Corner(clip, decal);
}

// Where a pixel sees the plane of a surface. The depths of neighbours may be of another.
fn on_plane(pixel: vec2f, position: vec3f, normal: vec3f) -> vec3f {
    let start = position_from_depth(pixel, view_depth(position));
    let ray = towards_eye(start);
    return start + ray * (dot(position - start, normal) / max(dot(ray, normal), 0.02));
}

// Each is multiplied by its coverage.
struct Paint {
    @location(0) colour: vec4f,
    // The roughness, 1 if it has one, and the glow.
    @location(1) finish: vec4f,
}

@fragment
fn fragment(in: Corner) -> Paint {
    let decal = decals[in.decal];
    let stored = textureLoad(depths, vec2i(in.clip.xy), 0);
    let position = position_from_depth(in.clip.xy, depth_from_stored(stored));
    let within = vec4f(position, 1) * decal.box_from_world;
    let words = textureLoad(surfaces, vec2i(in.clip.xy), 0);
    if stored == 0 || any(abs(within) > vec3f(0.5)) || !takes_decals(words) {
        return Paint();
    }
    let normal = unpack_face_normal(words);
    var texel = vec4f(1 - smoothstep(0.2, 0.5, length(within.xz)));
    if decal.has_image != 0 {
        let across = vec4f(on_plane(in.clip.xy + vec2f(1, 0), position, normal) - position, 0) * decal.box_from_world;
        let down = vec4f(on_plane(in.clip.xy + vec2f(0, 1), position, normal) - position, 0) * decal.box_from_world;
        texel = textureSampleGrad(image, filtering, within.xz + 0.5, across.xz * exp2(view.mip_bias), down.xz * exp2(view.mip_bias));
    }
    let facing = smoothstep(0.1, 0.4, dot(normal, normalize(decal.box_from_world[1].xyz)));
    let strength = decal.colour.a * facing * (1 - smoothstep(0.35, 0.5, abs(within.y)));
    let has_roughness = f32(decal.roughness >= 0);
    return Paint(vec4f(decal.colour.rgb * texel.rgb, texel.a) * strength,
                 vec4f(clamp(decal.roughness, 0.045, 1) * has_roughness, has_roughness, decal.glow, 1) * (texel.a * strength));
}
