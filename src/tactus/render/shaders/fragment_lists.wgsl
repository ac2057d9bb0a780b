// A linked list of the translucent fragments over each pixel.
#include "tactus/packing.wgsl"
#include "tactus/view.wgsl"

// One surface over one pixel.
struct TranslucentFragment {
    // What it adds, and the share of the light behind it that it lets through.
    light: vec3f,
    through: vec3f,
    // How glass moves the background, in pixels, and how much it blurs it, from 0 to 1.
    shift: vec2f,
    blur: f32,
}

struct ListedFragment {
    depth: f32,
    // The next one's number, counted from 1, and then in nine bits its part's place in the order of drawing.
    link: u32,
    light: u32,
    through_and_blur: u32,
    shift: u32,
}
const draw_order_bits = 9u;

struct FragmentLists {
    count: atomic<u32>,
    room: u32,
    // Whoever reads a list empties it, and leaves a veil: a set top bit, and the cover and the depth of its first.
    heads: array<atomic<u32>>,
}

@group(0) @binding(2) var opaque_depths: texture_depth_2d;
@group(0) @binding(3) var<storage, read_write> fragment_lists: FragmentLists;
@group(0) @binding(4) var<storage, read_write> listed_fragments: array<ListedFragment>;

fn list_of_pixel(pixel: vec2f) -> u32 {
    return u32(pixel.y) * u32(view.size.x) + u32(pixel.x);
}

fn first_of_list(head: u32) -> u32 {
    return select(head, 0u, head >= 0x80000000);
}

// Returns false if there is no room.
fn add_to_list(clip: vec4f, order: u32, fragment: TranslucentFragment) -> bool {
    let place = atomicAdd(&fragment_lists.count, 1u);
    if place >= fragment_lists.room {
        return false;
    }
    let next = first_of_list(atomicExchange(&fragment_lists.heads[list_of_pixel(clip.xy)], place + 1));
    listed_fragments[place] = ListedFragment(clip.z, (next << draw_order_bits) | (order % (1u << draw_order_bits)), pack_colour(fragment.light),
                                             pack4x8unorm(vec4f(fragment.through, fragment.blur)),
                                             pack2x16float(clamp(fragment.shift, vec2f(-8192), vec2f(8192))));
    return true;
}

fn listed_fragment(place: u32) -> TranslucentFragment {
    let listed = listed_fragments[place];
    let shares = unpack4x8unorm(listed.through_and_blur);
    return TranslucentFragment(unpack_colour(listed.light), shares.rgb, unpack2x16float(listed.shift), shares.a);
}
