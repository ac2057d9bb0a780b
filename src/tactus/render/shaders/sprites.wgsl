// Sprites in the world, lit as they are drawn.
#include "tactus/lighting.wgsl"
#include "tactus/sprite_images.wgsl"
#include "tactus/veil.wgsl"

@group(1) @binding(0) var image_sampler: sampler;

// As in sprite_pass.hpp.
struct Instance {
    @location(0) corner: vec3f,
    @location(1) across: vec3f,
    @location(2) down: vec3f,
    @location(3) moved: vec3f,
    @location(4) colour: vec4f,
    @location(5) image_size: vec2f,
    // Columns, rows, the frame, and flags.
    @location(6) book: vec4u,
}
const sprite_slot = 3u;
const sprite_is_lit = 4u;
const sprite_is_pixel_art = 8u;
const sprite_turns = 16u;
const sprite_has_solid = 32u;
const sprite_has_blended = 64u;

struct SpriteVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) texel: vec2f,
    @location(2) before: vec4f,
    @location(3) @interpolate(flat) normal: vec3f,
    @location(4) @interpolate(flat) colour: vec4f,
    @location(5) @interpolate(flat) cell: vec2f,
    @location(6) @interpolate(flat) book: vec4u,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, in: Instance) -> SpriteVaryings {
    let uv = vec2f(vec2u(index % 2, index / 2));
    let position = in.corner + in.across * uv.x + in.down * uv.y;
    let cell = in.image_size / vec2f(in.book.xy);
    var normal = unit(cross(in.down, in.across));
    normal *= select(-1.0, 1.0, dot(normal, towards_eye(in.corner)) > 0);
    // It stands for something round, which light from above reaches too.
    if (in.book.w & sprite_turns) != 0 {
        normal = unit(normal + vec3f(0, 0.7, 0));
    }
    return SpriteVaryings(view.clip_from_world * vec4f(position, 1), position, uv * cell,
                          view.previous_clip_from_world * vec4f(position - in.moved, 1), normal, in.colour, cell, in.book);
}

fn sprite_texel(in: SpriteVaryings) -> vec4f {
    let level = mip_level_of(in.texel) + view.mip_bias;
    return sample_image(in.book.w & sprite_slot,
                        in_frame(in.texel, in.cell, in.book.xy, in.book.z, level, (in.book.w & sprite_is_pixel_art) != 0));
}

fn is_solid_texel(in: SpriteVaryings, texel: vec4f) -> bool {
    return (in.book.w & sprite_has_solid) != 0 && texel.a >= select(0.5, 0.98, (in.book.w & sprite_has_blended) != 0);
}

fn sprite_light(in: SpriteVaryings, texel: vec4f) -> vec4f {
    let colour = texel.rgb / max(texel.a, 1e-4) * max(in.colour.rgb, vec3f(0));
    var surface = matt_surface(colour, in.normal);
    if (in.book.w & sprite_is_lit) == 0 {
        surface.roughness = 0;
        surface.emission = colour;
    }
    return lit(Point(in.position, in.normal, vec2f(0), vec2f(0)), surface, in.clip.xy);
}

fn solid_light(in: SpriteVaryings) -> vec4f {
    let texel = sprite_texel(in);
    if !is_solid_texel(in, texel) {
        discard;
    }
    let light = sprite_light(in, texel);
    // Without a background, alpha is how much shows through.
    return vec4f(light.rgb, select(light.a, 0, view.background == background_transparent));
}

@fragment
fn solid(in: SpriteVaryings) -> @location(0) vec4f {
    return solid_light(in);
}

struct LightAndMotion {
    @location(0) light: vec4f,
    @location(1) motion: vec4f,
}

@fragment
fn solid_with_motion(in: SpriteVaryings) -> LightAndMotion {
    return LightAndMotion(solid_light(in), stored_motion(in.clip.xy, in.before));
}

@fragment
fn blended(in: SpriteVaryings) -> @location(0) vec4f {
    let texel = sprite_texel(in);
    if texel.a <= 0 || is_solid_texel(in, texel) {
        discard;
    }
    return vec4f(sprite_light(in, texel).rgb, 1) * (texel.a * saturate(in.colour.a) * transmittance_to(in.clip));
}
