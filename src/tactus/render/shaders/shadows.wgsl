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
    atlas_size: vec2f,
    cascades: u32,
    // A filter takes this many samples, squared.
    taps: u32,
    // The sun's cascades come first.
    tiles: array<ShadowTile, 28>,
}

@group(3) @binding(7) var<uniform> shadows: Shadows;
@group(3) @binding(8) var atlas: texture_depth_2d;
@group(3) @binding(9) var atlas_sampler: sampler_comparison;

fn compare(texels: vec2f, depth: f32) -> f32 {
    return textureSampleCompareLevel(atlas, atlas_sampler, texels / shadows.atlas_size, depth);
}

// Binomial filters of 4 and 6 texels. Each sample is placed between two texels so that the hardware weights them.
fn filtered(at: vec3f) -> f32 {
    let texels = at.xy * shadows.atlas_size;
    if shadows.taps == 1 {
        return compare(texels, at.z);
    }
    let base = floor(texels - 0.5) + 0.5;
    let f = texels - base;
    if shadows.taps == 2 {
        let w0 = 3 - 2 * f;
        let w1 = 1 + 2 * f;
        let p0 = base - 1 + (2 - f) / w0;
        let p1 = base + 1 + f / w1;
        return (w0.y * (w0.x * compare(p0, at.z) + w1.x * compare(vec2f(p1.x, p0.y), at.z)) +
                w1.y * (w0.x * compare(vec2f(p0.x, p1.y), at.z) + w1.x * compare(p1, at.z))) / 16;
    }
    let w0 = 5 - 4 * f;
    let w2 = 1 + 4 * f;
    let p0 = base - 2 + (4 - 3 * f) / w0;
    let p1 = base + (4 + 2 * f) / 10;
    let p2 = base + 2 + f / w2;
    let xs = vec3f(p0.x, p1.x, p2.x);
    let rows = vec3f(compare_row(xs, p0.y, at.z, w0.x, w2.x), compare_row(xs, p1.y, at.z, w0.x, w2.x),
                     compare_row(xs, p2.y, at.z, w0.x, w2.x));
    return dot(rows, vec3f(w0.y, 10, w2.y)) / 256;
}

fn compare_row(xs: vec3f, y: f32, depth: f32, left: f32, right: f32) -> f32 {
    return left * compare(vec2f(xs.x, y), depth) + 10 * compare(vec2f(xs.y, y), depth) +
           right * compare(vec2f(xs.z, y), depth);
}

// The point is lifted off its surface by as much as the filter could see of the surface itself.
fn lit_share(tile: u32, position: vec3f, normal: vec3f, to_light: vec3f, distance: f32) -> f32 {
    let n_l = dot(normal, to_light);
    let lift = normal * (0.3 + f32(shadows.taps) * sqrt(saturate(1 - n_l * n_l))) + to_light * 0.7;
    let clip = shadows.tiles[tile].atlas_from_world * vec4f(position + lift * shadows.tiles[tile].texel * distance, 1);
    let at = clip.xyz / clip.w;
    return filtered(vec3f(clamp(at.xy, shadows.tiles[tile].low, shadows.tiles[tile].high), at.z));
}

fn sun_shadow(position: vec3f, normal: vec3f, to_light: vec3f) -> f32 {
    let depth = view_depth(position);
    var cascade = 0u;
    while cascade < shadows.cascades && depth > shadows.tiles[cascade].reach {
        cascade++;
    }
    // The last tenth of a cascade fades into the next one, and the last cascade into full light.
    var shade = 0.0;
    var weight = 1.0;
    for (; cascade < shadows.cascades && weight > 0; cascade++) {
        let reach = shadows.tiles[cascade].reach;
        let own = saturate((reach - depth) / (0.1 * abs(reach)));
        shade += weight * own * (1 - lit_share(cascade, position, normal, to_light, 1));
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
