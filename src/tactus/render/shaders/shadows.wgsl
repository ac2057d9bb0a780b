#include "tactus/view.wgsl"

struct ShadowTile {
    atlas_from_world: mat4x4f,
    // The texture coordinates that a filter may be centred on.
    low: vec2f,
    high: vec2f,
    // The width of a texel in metres, or for a local light in metres per metre of distance.
    texel: f32,
    // The view depth at which a cascade ends.
    reach: f32,
}

struct Shadows {
    // Of the two atlases.
    sun_size: vec2f,
    local_size: vec2f,
    cascades: u32,
    // A filter takes this many samples, squared.
    taps: u32,
    // The sun's cascades come first.
    tiles: array<ShadowTile, 28>,
}

@group(3) @binding(7) var<uniform> shadows: Shadows;
@group(3) @binding(8) var sun_atlas: texture_depth_2d;
@group(3) @binding(9) var atlas_sampler: sampler_comparison;
@group(3) @binding(10) var local_atlas: texture_depth_2d;

fn compare(atlas: texture_depth_2d, at: vec2f, depth: f32) -> f32 {
    return textureSampleCompareLevel(atlas, atlas_sampler, at, depth);
}

// Binomial filters of 4 and 6 texels. Each sample is placed between two texels so that the hardware weights them.
fn filtered(atlas: texture_depth_2d, size: vec2f, at: vec3f, one_tap: bool) -> f32 {
    if one_tap || shadows.taps == 1 {
        return compare(atlas, at.xy, at.z);
    }
    let texels = at.xy * size;
    let base = floor(texels - 0.5) + 0.5;
    let f = texels - base;
    if shadows.taps == 2 {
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

// The point is lifted off its surface by as much as the filter could see of the surface itself.
fn place_in(tile: u32, position: vec3f, normal: vec3f, to_light: vec3f, distance: f32) -> vec3f {
    let n_l = dot(normal, to_light);
    let lift = normal * (0.3 + f32(shadows.taps) * sqrt(saturate(1 - n_l * n_l))) + to_light * 0.7;
    let clip = shadows.tiles[tile].atlas_from_world * vec4f(position + lift * shadows.tiles[tile].texel * distance, 1);
    let at = clip.xyz / clip.w;
    return vec3f(clamp(at.xy, shadows.tiles[tile].low, shadows.tiles[tile].high), at.z);
}

fn local_shadow(tile: u32, position: vec3f, normal: vec3f, to_light: vec3f, distance: f32, one_tap: bool) -> f32 {
    return filtered(local_atlas, shadows.local_size, place_in(tile, position, normal, to_light, distance), one_tap);
}

fn cascade_share(cascade: u32, depth: f32) -> f32 {
    let reach = shadows.tiles[cascade].reach;
    return saturate((reach - depth) / (0.1 * abs(reach)));
}

fn sun_shadow(position: vec3f, normal: vec3f, to_light: vec3f, one_tap: bool) -> f32 {
    let depth = view_depth(position);
    var cascade = 0u;
    while cascade < shadows.cascades && depth > shadows.tiles[cascade].reach {
        cascade++;
    }
    if one_tap {
        let last = max(shadows.cascades, 1) - 1;
        let at = place_in(min(cascade, last), position, normal, to_light, 1);
        let share = mix(1, filtered(sun_atlas, shadows.sun_size, at, true), cascade_share(last, depth));
        return select(1, share, cascade < shadows.cascades);
    }
    // The last tenth of a cascade fades into the next one, and the last cascade into full light.
    var shade = 0.0;
    var weight = 1.0;
    for (; cascade < shadows.cascades && weight > 0; cascade++) {
        let own = cascade_share(cascade, depth);
        let at = place_in(cascade, position, normal, to_light, 1);
        shade += weight * own * (1 - filtered(sun_atlas, shadows.sun_size, at, false));
        weight *= 1 - own;
    }
    return 1 - shade;
}

// A point light has six tiles: +X, -X, +Y, -Y, +Z, -Z.
fn cube_face(direction: vec3f) -> u32 {
    let size = abs(direction);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    return axis * 2 + u32(direction[axis] < 0);
}
