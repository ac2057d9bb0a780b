// Finds the edge through each pixel, follows it to both ends, and blends across it by where on the stair the pixel is.
#include "tactus/post.wgsl"

@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(2) var picture: texture_2d<f32>;
@group(0) @binding(3) var output: texture_storage_2d<rgba8unorm, write>;

fn brightness(pixel: vec2f) -> f32 {
    return sample_pixel(picture, sizes.source, pixel).a;
}

// How far the edge runs, and how the brightness on it has changed where it ends.
fn follow(start: vec2f, direction: vec2f, on_edge: f32, tolerance: f32) -> vec2f {
    var travelled = 0.0;
    var change = 0.0;
    for (var step = 0; step < 8; step++) {
        travelled += max(1, f32(step) * 0.7);
        change = brightness(start + direction * travelled) - on_edge;
        if abs(change) > tolerance {
            break;
        }
    }
    return vec2f(travelled, change);
}

fn smoothed(pixel: vec2f) -> vec4f {
    let centre = textureLoad(picture, vec2i(pixel), 0);
    // Left, right, above, below. Most pixels need no more, so these come in two fetches.
    let texel = 1 / vec2f(textureDimensions(picture));
    let before = textureGather(3, picture, bilinear, (pixel - 0.5) * texel);
    let after = select(vec2f(centre.a), textureGather(3, picture, bilinear, (pixel + 0.5) * texel).zx, pixel + 1 < sizes.source);
    let sides = vec4f(before.x, after.x, before.z, after.y);
    let brightest = max(centre.a, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    let contrast = brightest - min(centre.a, min(min(sides.x, sides.y), min(sides.z, sides.w)));
    if contrast < max(0.035, 0.1 * brightest) {
        return centre;
    }

    let corners = vec4f(brightness(pixel + vec2f(-1, -1)), brightness(pixel + vec2f(1, -1)),
                        brightness(pixel + vec2f(-1, 1)), brightness(pixel + vec2f(1, 1)));
    let bend_down = abs(vec3f(corners.x, sides.z, corners.y) + vec3f(corners.z, sides.w, corners.w) -
                        2 * vec3f(sides.x, centre.a, sides.y));
    let bend_across = abs(vec3f(corners.x, sides.x, corners.z) + vec3f(corners.y, sides.y, corners.w) -
                          2 * vec3f(sides.z, centre.a, sides.w));
    let horizontal = dot(bend_down - bend_across, vec3f(1, 2, 1)) >= 0;
    let along = select(vec2f(0, 1), vec2f(1, 0), horizontal);
    let steps = select(sides.xy, sides.zw, horizontal) - centre.a;
    let towards_second = abs(steps.y) > abs(steps.x);
    let step = select(steps.x, steps.y, towards_second);
    let across = along.yx * select(-1.0, 1.0, towards_second);

    let back = follow(pixel + across * 0.5, -along, centre.a + step * 0.5, abs(step) * 0.25);
    let ahead = follow(pixel + across * 0.5, along, centre.a + step * 0.5, abs(step) * 0.25);
    let nearer = select(ahead, back, back.x < ahead.x);
    let stair = select(0, 0.5 - nearer.x / (back.x + ahead.x), nearer.y * step > 0);
    // A pixel unlike all its neighbours is a detail too small to have an edge.
    let speck = smoothstep(0, 1, abs(dot(2 * sides + corners, vec4f(1.0 / 12)) - centre.a) / contrast);
    return sample_pixel(picture, sizes.source, pixel + across * max(stair, 0.55 * speck * speck));
}

@compute @workgroup_size(8, 8)
fn antialias(@builtin(global_invocation_id) id: vec3u) {
    if all(vec2f(id.xy) < sizes.source) {
        let colour = smoothed(vec2f(id.xy) + 0.5);
        textureStore(output, id.xy + vec2u(sizes.corner), vec4f(colour.rgb, select(1, colour.a, sizes.transparent != 0)));
    }
}
