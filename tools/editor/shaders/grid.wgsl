// The ground plane's lines, every metre and every ten and hundred, with the axes in their colours. They are drawn over
// the finished picture, so they are sharp at whatever resolution the governor has chosen.
#include "tactus/common.wgsl"
#include "tactus/view.wgsl"

// The picture's corner and size in the window.
@group(0) @binding(1) var<uniform> area: vec4f;
@group(0) @binding(2) var depths: texture_depth_2d;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

fn ray_through(texel: vec2f) -> vec3f {
    let across = centred(texel);
    return view.forward + view.right * across.x + view.up * across.y;
}

// They fade out before they are too close together to be told apart.
fn lines(at: vec2f, per_pixel: vec2f, spacing: f32) -> f32 {
    let pixels_away = abs(fract(at / spacing + 0.5) - 0.5) * spacing / per_pixel;
    let cover = saturate(1 - pixels_away) * smoothstep(4, 24, spacing / max(per_pixel.x, per_pixel.y));
    return max(cover.x, cover.y);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let texel = (pixel.xy - area.xy) / area.zw * view.size;
    let ray = ray_through(texel - view.jitter);
    let point = view.eye.xz - ray.xz * view.eye.y / ray.y;
    let per_pixel = max(fwidth(point), vec2f(1e-6));

    // Where the scene's depth was taken, and a little nearer, so that it shows on a floor at the same height.
    let depth = -0.998 * view.eye.y / ray_through(floor(texel) + 0.5).y;
    if (!(depth > view.near && depth < depth_from_stored(textureLoad(depths, vec2i(texel), 0)))) {
        discard;
    }
    let grid = max(0.2 * lines(point, per_pixel, 1), 0.36 * max(lines(point, per_pixel, 10), lines(point, per_pixel, 100)));
    let axes = 0.7 * saturate(1.2 - abs(point) / per_pixel);
    var colour = vec4f(grid);
    colour = mix(colour, vec4f(0.95, 0.38, 0.37, 1), axes.y);
    colour = mix(colour, vec4f(0.34, 0.62, 1, 1), axes.x);
    return colour * smoothstep(0.02, 0.2, abs(normalize(ray).y));
}
