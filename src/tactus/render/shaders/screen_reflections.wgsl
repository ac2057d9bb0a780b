// Follows a reflected ray through the depth of the picture.
#include "tactus/common.wgsl"
#include "tactus/view.wgsl"

// Above this, the probes' blurred reflection is the better one.
const roughest_reflection = 0.4;

// A pixel, and the stored depth, which is linear across the picture.
fn on_screen(position: vec3f) -> vec3f {
    let clip = view.clip_from_world * vec4f(position, 1);
    return vec3f((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * view.size, clip.z / clip.w);
}

// Returns the pixel that a surface mirrors, and how far to trust it, which is 0 for none.
fn mirrored_pixel(depths: texture_depth_2d, position: vec3f, direction: vec3f, roughness: f32, steps: u32) -> vec3f {
    let depth = view_depth(position);
    let pixel_width = 2 * length(view.up) / view.size.y * select(1, depth, view.perspective != 0);
    // It ends before the near plane, and at the edge of the picture.
    let closing = -dot(direction, view.forward);
    let reach = min(8 * view.size.y * pixel_width, select(1e9, 0.95 * (depth - view.near) / closing, closing > 0));
    let start = on_screen(position);
    var way = on_screen(position + direction * reach) - start;
    let room = select(start.xy, view.size - start.xy, way.xy > vec2f(0)) / max(abs(way.xy), vec2f(1e-6));
    way *= 0.999 * min(min(room.x, room.y), 1);
    // The first two pixels are the surface itself.
    let first = 2 / max(length(way.xy), 2);
    // Steps that differ between pixels and frames turn the bands of a thin thing into noise, which a history averages.
    let stagger = fract(dot(floor(start.xy), vec2f(0.7548777, 0.5698403)) + view.jitter.x);
    var before = first;
    var was_behind = false;
    for (var step = 1u; step <= steps + 1 && first < 1; step++) {
        var after = mix(first, 1, square(min((f32(step) - stagger) / f32(steps), 1)));
        let next = after;
        var at = start + way * after;
        let behind = at.z < textureLoad(depths, vec2i(at.xy), 0);
        if behind && !was_behind {
            for (var halving = 0; halving < 6; halving++) {
                let middle = start + way * (0.5 * (before + after));
                if middle.z < textureLoad(depths, vec2i(middle.xy), 0) {
                    after = 0.5 * (before + after);
                } else {
                    before = 0.5 * (before + after);
                }
            }
            at = start + way * after;
            let surface_depth = depth_from_stored(textureLoad(depths, vec2i(at.xy), 0));
            let stride = abs(depth_from_stored(at.z) - depth_from_stored(start.z + way.z * before));
            // Otherwise it has passed behind something.
            if depth_from_stored(at.z) - surface_depth < stride + 0.02 * abs(surface_depth) {
                let edges = saturate(min(at.xy, view.size - at.xy) / (0.08 * view.size.y));
                // It is sharp, so it fades as the true reflection would blur.
                let blur = roughness * roughness * distance(at.xy, start.xy) / (0.03 * view.size.y);
                let smoothness = saturate((roughest_reflection - roughness) * 8);
                return vec3f(at.xy, edges.x * edges.y * smoothness / (1 + blur * blur));
            }
        }
        was_behind = behind;
        before = next;
    }
    return vec3f(0);
}
