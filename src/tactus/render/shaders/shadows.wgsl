// Each light has a cached map of what stands still and, where something moves, a second map of that.
#include "tactus/view.wgsl"

struct SunMap {
    atlas_from_world: mat3x4f,
    // The texture coordinates that a filter may be centred on.
    low: vec2f,
    high: vec2f,
    // The width of a texel in metres, or 0 if there is no such map.
    texel: f32,
    // Where its cascade ends.
    reach: f32,
}

// One view's.
struct SunShadows {
    // Of the two atlases.
    still_size: vec2f,
    moving_size: vec2f,
    cascades: u32,
    // A filter takes this many samples, squared.
    taps: u32,
    // Whether cascades go by the distance from the eye, and not by depth.
    radial: u32,
    still: array<SunMap, 4>,
    moving: array<SunMap, 4>,
}

// A point or spot light, as it stood when its maps were drawn.
struct ShadowLamp {
    eye: vec3f,
    range: f32,
    // Zero for a point light.
    right: vec3f,
    // Of a map, at a distance of 1.
    half_width: f32,
    up: vec3f,
    // Of a map, in texels.
    side: f32,
    // 16 bits for each map: its column and its row in both atlases, and whether it has movers.
    tiles: vec3u,
    taps: u32,
}

// As in lamp_shadows.cpp.
const lamp_atlas_side = 4096.0;
const smallest_tile_side = 128.0;
const still_near_share = 0.0005;
const moving_near_share = 0.01;

@group(3) @binding(9) var<uniform> shadows: SunShadows;
@group(3) @binding(10) var<uniform> shadow_lamps: array<ShadowLamp, 128>;
@group(3) @binding(11) var atlas_sampler: sampler_comparison;
@group(3) @binding(12) var sun_still_atlas: texture_depth_2d;
@group(3) @binding(13) var sun_moving_atlas: texture_depth_2d;
@group(3) @binding(14) var lamps_still_atlas: texture_depth_2d;
@group(3) @binding(15) var lamps_moving_atlas: texture_depth_2d;

fn compare(atlas: texture_depth_2d, at: vec2f, depth: f32) -> f32 {
    return textureSampleCompareLevel(atlas, atlas_sampler, at, depth);
}

// Binomial filters of 4 and 6 texels. Each sample is placed between two texels so that the hardware weights them.
fn filtered(atlas: texture_depth_2d, size: vec2f, at: vec3f, taps: u32) -> f32 {
    if taps == 1 {
        return compare(atlas, at.xy, at.z);
    }
    let texels = at.xy * size;
    let base = floor(texels - 0.5) + 0.5;
    let f = texels - base;
    if taps == 2 {
        let w0 = 3 - 2 * f;
        let w1 = 1 + 2 * f;
        let p0 = (base - 1 + (2 - f) / w0) / size;
        let p1 = (base + 1 + f / w1) / size;
        return (w0.y * (w0.x * compare(atlas, p0, at.z) + w1.x * compare(atlas, vec2f(p1.x, p0.y), at.z)) +
                w1.y * (w0.x * compare(atlas, vec2f(p0.x, p1.y), at.z) + w1.x * compare(atlas, p1, at.z))) / 16;
    }
    let w0 = 5 - 4 * f;
    let w2 = 1 + 4 * f;
    let p0 = (base - 2 + (4 - 3 * f) / w0) / size;
    let p1 = (base + (4 + 2 * f) / 10) / size;
    let p2 = (base + 2 + f / w2) / size;
    let xs = vec3f(p0.x, p1.x, p2.x);
    let weights = vec3f(w0.x, 10, w2.x);
    let rows = vec3f(compare_row(atlas, xs, p0.y, at.z, weights), compare_row(atlas, xs, p1.y, at.z, weights),
                     compare_row(atlas, xs, p2.y, at.z, weights));
    return dot(rows, vec3f(w0.y, 10, w2.y)) / 256;
}

fn compare_row(atlas: texture_depth_2d, xs: vec3f, y: f32, depth: f32, weights: vec3f) -> f32 {
    return dot(weights, vec3f(compare(atlas, vec2f(xs.x, y), depth), compare(atlas, vec2f(xs.y, y), depth),
                              compare(atlas, vec2f(xs.z, y), depth)));
}

// In texels: a point is lifted off its surface by as much as the filter could see of the surface itself.
fn lift_of(normal: vec3f, to_light: vec3f, taps: u32) -> vec3f {
    let n_l = dot(normal, to_light);
    return normal * (0.3 + f32(taps) * sqrt(saturate(1 - n_l * n_l))) + to_light * 0.7;
}

// Right, up and depth in one of a point light's maps, and which that is: +X, -X, +Y, -Y, +Z, -Z.
fn in_cube_face(offset: vec3f) -> vec4f {
    let size = abs(offset);
    let face = select(select(vec4f(offset.yxz, 4), vec4f(offset.xzy, 2), size.y >= size.z), vec4f(offset.zyx, 0),
                      size.x >= max(size.y, size.z));
    return select(face, vec4f(-face.x, face.y, -face.z, face.w + 1), face.z < 0);
}

fn lamp_shadow(index: u32, position: vec3f, normal: vec3f, to_light: vec3f, distance: f32, one_tap: bool) -> f32 {
    let lamp = shadow_lamps[index];
    let taps = select(lamp.taps, 1u, one_tap);
    let offset = position - lamp.eye + lift_of(normal, to_light, taps) * (2 * lamp.half_width / lamp.side * distance);
    let in_cone = vec4f(dot(offset, lamp.right), dot(offset, lamp.up), dot(offset, cross(lamp.up, lamp.right)), 0);
    let seen = select(in_cone, in_cube_face(offset), all(lamp.right == vec3f(0)));
    let face = u32(seen.w);
    let tile = select(select(lamp.tiles.x, lamp.tiles.y, face >= 2), lamp.tiles.z, face >= 4) >> (16 * (face % 2));

    let nearness = 1 / max(seen.z, 1e-6);
    let within = (seen.xy * vec2f(0.5, -0.5) * (nearness / lamp.half_width) + 0.5) * lamp.side;
    let corner = vec2f(vec2u(tile, tile >> 5) & vec2u(31)) * smallest_tile_side;
    let at = (corner + clamp(within, vec2f(3), vec2f(lamp.side - 3))) / lamp_atlas_side;
    let depth = lamp.range * nearness - 1;
    var open = filtered(lamps_still_atlas, vec2f(lamp_atlas_side), vec3f(at, depth * (still_near_share / (1 - still_near_share))), taps);
    if open > 0 && (tile & 1024) != 0 {
        open *= filtered(lamps_moving_atlas, vec2f(lamp_atlas_side), vec3f(at, depth * (moving_near_share / (1 - moving_near_share))), taps);
    }
    return open;
}

fn place_in(map: SunMap, position: vec3f, lift: vec3f) -> vec3f {
    let at = vec4f(position + lift * map.texel, 1) * map.atlas_from_world;
    return vec3f(clamp(at.xy, map.low, map.high), at.z);
}

fn cascade_shadow(cascade: u32, position: vec3f, lift: vec3f, taps: u32) -> f32 {
    var open = 1.0;
    if shadows.still[cascade].texel > 0 {
        open = filtered(sun_still_atlas, shadows.still_size, place_in(shadows.still[cascade], position, lift), taps);
    }
    if open > 0 && shadows.moving[cascade].texel > 0 {
        open *= filtered(sun_moving_atlas, shadows.moving_size, place_in(shadows.moving[cascade], position, lift), taps);
    }
    return open;
}

fn cascade_share(cascade: u32, depth: f32) -> f32 {
    let reach = shadows.still[cascade].reach;
    return saturate((reach - depth) / (0.1 * abs(reach)));
}

fn sun_shadow(position: vec3f, normal: vec3f, to_light: vec3f, one_tap: bool) -> f32 {
    let depth = select(view_depth(position), distance(position, view.eye), shadows.radial != 0);
    let taps = select(shadows.taps, 1u, one_tap);
    let lift = lift_of(normal, to_light, taps);
    // The last tenth of a cascade fades into the next one, and the last cascade into full light. Every pixel goes through
    // all of them, so that their uniforms are read once for many.
    var shade = 0.0;
    var weight = 1.0;
    for (var cascade = 0u; cascade < shadows.cascades; cascade++) {
        var own = cascade_share(cascade, depth);
        if one_tap && cascade + 1 < shadows.cascades {
            own = ceil(own);
        }
        if weight * own > 0 {
            shade += weight * own * (1 - cascade_shadow(cascade, position, lift, taps));
            weight *= 1 - own;
        }
    }
    return 1 - shade;
}
