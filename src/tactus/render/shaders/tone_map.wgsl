// Tone mapping for the levels that keep no history.
#include "tactus/grading.wgsl"

@group(0) @binding(5) var output: texture_storage_2d<rgba8unorm, write>;

// With no background, the scene's alpha is what shows through, and light that was only added covers as much as it is bright.
fn finished(light: vec3f, through: f32, pixel: vec2f) -> vec4f {
    var cover = 1.0;
    if grade.transparent != 0 {
        cover = saturate(max(1 - through, grade.exposure * max(light.r, max(light.g, light.b))));
    }
    return vec4f(graded(light / max(cover, 1e-4)) + dither(pixel), 1) * cover;
}

// Tone mapping alone, which can draw straight onto the screen.
@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy - grade.corner;
    let stored = textureLoad(scene, vec2i(pixel), 0);
    return finished(stored.rgb, stored.a, pixel);
}

// Alpha is what anti-aliasing finds its edges in: the brightness or, with no background, the coverage.
@compute @workgroup_size(8, 8)
fn combine(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > grade.size) {
        return;
    }
    let stored = textureLoad(scene, id.xy, 0);
    let colour = finished(with_effects(stored, pixel), stored.a, pixel);
    textureStore(output, id.xy, vec4f(colour.rgb, select(luminance(colour.rgb), colour.a, grade.transparent != 0)));
}
