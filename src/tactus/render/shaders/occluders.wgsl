// Tests bounds against a depth pyramid.

// The view that the pyramid was drawn from.
struct Occluders {
    clip_from_world: mat4x4f,
    // Its right, up and forward.
    axes: mat3x3f,
    // In pixels. It is zero if there is no pyramid.
    size: vec2f,
}

@group(2) @binding(0) var<uniform> occluders: Occluders;
@group(2) @binding(1) var pyramid: texture_2d<f32>;

const may_show = 0u;
const is_hidden = 1u;
// The view does not reach it.
const is_unknown = 2u;

// `axes` run from the centre to three faces.
fn test_box(centre: vec3f, axes: mat3x3f) -> u32 {
    if occluders.size.x == 0 {
        return is_unknown;
    }
    let middle = occluders.clip_from_world * vec4f(centre, 1);
    let x = occluders.clip_from_world * vec4f(axes[0], 0);
    let y = occluders.clip_from_world * vec4f(axes[1], 0);
    let z = occluders.clip_from_world * vec4f(axes[2], 0);
    let spread = abs(x.w - x.z) + abs(y.w - y.z) + abs(z.w - z.z);
    let past_near_plane = middle.w - middle.z;
    if !(past_near_plane > spread) {
        return select(may_show, is_unknown, past_near_plane < -spread);
    }
    var low = vec3f(1e30);
    var high = vec3f(-1e30);
    for (var corner = 0u; corner < 8; corner++) {
        let sides = vec3f(vec3u(corner, corner >> 1, corner >> 2) & vec3u(1)) * 2 - 1;
        let clip = middle + x * sides.x + y * sides.y + z * sides.z;
        low = min(low, clip.xyz / clip.w);
        high = max(high, clip.xyz / clip.w);
    }
    // A point or a line is drawn a little beyond its bounds.
    let first = (vec2f(low.x, -high.y) * 0.5 + 0.5) * occluders.size - 0.5;
    let last = (vec2f(high.x, -low.y) * 0.5 + 0.5) * occluders.size + 0.5;
    if any(last < vec2f(0)) || any(first > occluders.size) {
        return is_unknown;
    }
    let start = vec2u(clamp(first, vec2f(0), occluders.size - 1)) / 4;
    let end = vec2u(clamp(last, vec2f(0), occluders.size - 1)) / 4;
    // The level at which it spans at most five texels.
    let span = max(end.x - start.x, end.y - start.y);
    let level = min(firstLeadingBit(span | 3) - 1, textureNumLevels(pyramid) - 1);
    // Rounding must not let a surface hide its own bounds.
    let nearest = high.z * 1.0001 + 1e-9;
    for (var row = start.y >> level; row <= end.y >> level; row++) {
        for (var column = start.x >> level; column <= end.x >> level; column++) {
            if textureLoad(pyramid, vec2u(column, row), i32(level)).x <= nearest {
                return may_show;
            }
        }
    }
    return is_hidden;
}

fn test_sphere(sphere: vec4f) -> u32 {
    return test_box(sphere.xyz, occluders.axes * sphere.w);
}
