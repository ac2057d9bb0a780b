// Blends each pixel's translucent fragments, from the front to the back.
#include "tactus/common.wgsl"
#include "tactus/fragment_lists.wgsl"

// The picture under them, with blurred mip levels. It is one pixel in a view without glass.
@group(1) @binding(0) var background: texture_2d<f32>;
@group(1) @binding(1) var trilinear: sampler;

// Those behind this many are averaged, in no order.
const most_sorted = 8u;
const longest_list = 256u;
// Depths this few floats apart are of one plane, where the part that was drawn later is in front.
const coplanar_steps = 64;
// Of the view's height: how far the roughest glass spreads a point.
const widest_blur = 0.15;

// A key has the bits of the depth, and then the fragment's place and its order as a link has them.
fn is_in_front(key: vec2u, other: vec2u) -> bool {
    let gap = bitcast<i32>(key.x - other.x);
    let later = bitcast<i32>((key.y - other.y) << (32 - draw_order_bits));
    // A GPU lists the triangles of one draw in any order, so that must not decide.
    if gap == 0 && later == 0 {
        return listed_fragments[key.y >> draw_order_bits].light > listed_fragments[other.y >> draw_order_bits].light;
    }
    return select(gap > 0, later > 0, abs(gap) <= coplanar_steps && later != 0);
}

fn mean_of(shares: vec3f) -> f32 {
    return dot(shares, vec3f(1.0 / 3));
}

fn over(front: TranslucentFragment, back: TranslucentFragment) -> TranslucentFragment {
    return TranslucentFragment(front.light + front.through * back.light, front.through * back.through, front.shift + back.shift,
                               max(front.blur, back.blur));
}

fn blurred_background(pixel: vec2f, radius: f32) -> vec3f {
    let level = log2(max(radius, 1));
    // The levels are filled only as far as the view goes.
    let margin = min(vec2f(0.5 * exp2(ceil(level))), view.size / 2);
    var sum = vec3f(0);
    for (var tap = 0u; tap < 4; tap++) {
        let offset = (vec2f(vec2u(tap, tap >> 1) & vec2u(1)) - 0.5) * 0.75 * max(radius - 1, 0);
        let at = clamp(pixel + offset, margin, view.size - margin) / vec2f(textureDimensions(background));
        sum += textureSampleLevel(background, trilinear, at, level).rgb;
    }
    return sum / 4;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

@fragment
fn fragment(@builtin(position) clip: vec4f) -> @location(0) vec4f {
    if fragment_lists.room == 0 {
        return vec4f(0);
    }
    var next = first_of_list(atomicExchange(&fragment_lists.heads[list_of_pixel(clip.xy)], 0u));
    if next == 0 {
        return vec4f(0);
    }

    var keys: array<vec2u, most_sorted>;
    var count = 0u;
    var rest = TranslucentFragment(vec3f(0), vec3f(1), vec2f(0), 0);
    var rest_cover = 0.0;
    for (; next != 0 && count < longest_list; count++) {
        let link = listed_fragments[next - 1].link;
        var key = vec2u(bitcast<u32>(listed_fragments[next - 1].depth), ((next - 1) << draw_order_bits) | (link % (1u << draw_order_bits)));
        next = link >> draw_order_bits;
        for (var place = 0u; place < min(count, most_sorted); place++) {
            let other = keys[place];
            if is_in_front(key, other) {
                keys[place] = key;
                key = other;
            }
        }
        if count < most_sorted {
            keys[count] = key;
            continue;
        }
        let furthest = listed_fragment(key.y >> draw_order_bits);
        rest.light += furthest.light;
        rest.through *= furthest.through;
        rest_cover += 1 - mean_of(furthest.through);
    }
    rest.light *= (1.001 - mean_of(rest.through)) / (0.001 + rest_cover);

    var sum = listed_fragment(keys[0].y >> draw_order_bits);
    let veil = 0x80000000 | (u32(127.5 - 127 * mean_of(sum.through)) << 24) | (keys[0].x >> 7);
    atomicStore(&fragment_lists.heads[list_of_pixel(clip.xy)], veil);
    for (var place = 1u; place < min(count, most_sorted); place++) {
        sum = over(sum, listed_fragment(keys[place].y >> draw_order_bits));
    }
    sum = over(sum, rest);

    // Blending has one factor for all channels, and cannot move the background.
    var shown = mean_of(sum.through);
    let is_plain = sum.blur == 0 && dot(sum.shift, sum.shift) == 0 && largest_channel(sum.through) - shown < 1e-3;
    if !is_plain && textureDimensions(background).x > 1 {
        var bent = clamp(clip.xy + sum.shift, vec2f(0.5), view.size - 0.5);
        // What stands before the glass is not seen through it.
        if textureLoad(opaque_depths, vec2i(bent), 0) > bitcast<f32>(keys[0].x) {
            bent = clip.xy;
        }
        shown = select(0, shown, view.background == background_transparent);
        sum.light += sum.through * blurred_background(bent, widest_blur * view.size.y * square(sum.blur)) -
                     shown * textureLoad(background, vec2i(clip.xy), 0).rgb;
    }
    return vec4f(sum.light, 1 - shown);
}
