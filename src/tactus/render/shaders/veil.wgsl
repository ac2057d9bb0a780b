// For what is drawn after the translucent surfaces, but may lie behind them.
#include "tactus/view.wgsl"

// As fragment_lists.wgsl has them, once they have been blended.
struct BlendedLists {
    count: u32,
    room: u32,
    heads: array<u32>,
}

// The corners of the pixels that this view has blended.
@group(0) @binding(2) var<uniform> veiled_area: vec4u;
@group(0) @binding(3) var<storage> blended_lists: BlendedLists;

// The share of a fragment that shows through the nearest translucent surface.
fn transmittance_to(clip: vec4f) -> f32 {
    let pixel = vec2u(clip.xy);
    if blended_lists.room == 0 || any(pixel < veiled_area.xy) || any(pixel >= veiled_area.zw) {
        return 1;
    }
    let veil = blended_lists.heads[pixel.y * u32(view.size.x) + pixel.x];
    return select(1, 1 - f32((veil >> 24) & 127) / 127, (bitcast<u32>(clip.z) >> 7) < (veil & 0xffffff));
}
