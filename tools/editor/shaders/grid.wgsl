// The ground plane's lines, every metre and every ten and hundred, with the axes in their colours.
#include "tactus/common.wgsl"
#include "tactus/view.wgsl"

struct Output {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

// They fade out before they are too close together to be told apart.
fn lines(at: vec2f, per_pixel: vec2f, spacing: f32) -> f32 {
    let pixels_away = abs(fract(at / spacing + 0.5) - 0.5) * spacing / per_pixel;
    let cover = saturate(1 - pixels_away) * smoothstep(vec2f(4), vec2f(24), spacing / per_pixel);
    return max(cover.x, cover.y);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> Output {
    let across = centred(pixel.xy);
    let ray = view.forward + view.right * across.x + view.up * across.y;
    let depth = -view.eye.y / ray.y;
    let point = view.eye + ray * depth;
    let per_pixel = max(fwidth(point.xz), vec2f(1e-6));

    let grid = max(0.16 * lines(point.xz, per_pixel, 1),
                   0.34 * max(lines(point.xz, per_pixel, 10), lines(point.xz, per_pixel, 100)));
    let axes = 0.8 * saturate(1.3 - abs(point.xz) / per_pixel);
    var colour = vec4f(vec3f(0.8), 1) * grid;
    colour = mix(colour, vec4f(0.9, 0.08, 0.08, 1), axes.y);
    colour = mix(colour, vec4f(0.06, 0.25, 1, 1), axes.x);
    if (!(depth > view.near)) {
        discard;
    }
    // A little nearer than it is, so that it shows on a floor at the same height.
    let clip = view.clip_from_world * vec4f(view.eye + ray * depth * 0.998, 1);
    return Output(colour * smoothstep(0.02, 0.2, abs(normalize(ray).y)), saturate(clip.z / clip.w));
}
