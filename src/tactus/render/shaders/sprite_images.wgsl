// The images of sprites and particles, whose colours are multiplied by their alpha. The including file declares
// `image_sampler`.
@group(2) @binding(0) var image_0: texture_2d<f32>;
@group(2) @binding(1) var image_1: texture_2d<f32>;
@group(2) @binding(2) var image_2: texture_2d<f32>;
@group(2) @binding(3) var image_3: texture_2d<f32>;

// `at` has the mip level last.
fn sample_image(slot: u32, at: vec3f) -> vec4f {
    switch slot {
        case 0u: { return textureSampleLevel(image_0, image_sampler, at.xy, at.z); }
        case 1u: { return textureSampleLevel(image_1, image_sampler, at.xy, at.z); }
        case 2u: { return textureSampleLevel(image_2, image_sampler, at.xy, at.z); }
        default: { return textureSampleLevel(image_3, image_sampler, at.xy, at.z); }
    }
}

// Every fragment has to call this, since it compares neighbours.
fn mip_level_of(texel: vec2f) -> f32 {
    return 0.5 * log2(max(max(dot(dpdx(texel), dpdx(texel)), dot(dpdy(texel), dpdy(texel))), 1e-6));
}

// Where to sample for a texel of one frame, which is `cell` texels large. No other frame bleeds into it.
fn in_frame(texel: vec2f, cell: vec2f, grid: vec2u, frame: u32, level: f32, pixel_art: bool) -> vec3f {
    let sharp = pixel_art && level < 0.5;
    let coarsest = select(log2(min(cell.x, cell.y)) - 1, 16, all(grid == vec2u(1)));
    let used = select(max(min(level, coarsest), 0), 0, sharp);
    let margin = min(vec2f(0.5 * exp2(ceil(used))), cell / 2);
    // The nudge settles pixels whose centres lie on the very edge of a texel.
    let within = clamp(select(texel, floor(texel + 1e-3) + 0.5, sharp), margin, cell - margin);
    return vec3f((vec2f(vec2u(frame % grid.x, frame / grid.x)) + within / cell) / vec2f(grid), used);
}
