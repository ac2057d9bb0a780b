// Draws particles in their order. Each is a strip: a quad that faces the camera, or a ribbon along its path.
#include "tactus/atmosphere.wgsl"
#include "tactus/particle_motion.wgsl"
#include "tactus/sprite_images.wgsl"
#include "tactus/veil.wgsl"

const images_per_draw = 8u;

struct Draw {
    // Of its images, in texels. One that has not arrived has none.
    sizes: array<vec4f, images_per_draw>,
    first_image: u32,
    trail_segments: u32,
}

@group(1) @binding(0) var<uniform> draw: Draw;
@group(1) @binding(3) var<storage> shown: array<Shown>;
@group(1) @binding(4) var<storage> order: array<vec2u>;
@group(1) @binding(5) var image_sampler: sampler;
@group(1) @binding(6) var scene_depth: texture_depth_2d;
@group(2) @binding(4) var image_4: texture_2d<f32>;
@group(2) @binding(5) var image_5: texture_2d<f32>;
@group(2) @binding(6) var image_6: texture_2d<f32>;
@group(2) @binding(7) var image_7: texture_2d<f32>;

struct Varyings {
    @builtin(position) clip: vec4f,
    // With an image, the texel of its frame. Otherwise the place on a disc of radius 1.
    @location(0) place: vec2f,
    // Premultiplied.
    @location(1) colour: vec4f,
    // The fog's light, and the view depth.
    @location(2) haze_and_depth: vec4f,
    // The size of a frame, the share of the next frame, and over how many metres it fades before a surface.
    @location(3) @interpolate(flat) numbers: vec4f,
    // The image's slot, whether it is pixel art, and the two frames.
    @location(4) @interpolate(flat) image: vec4u,
    @location(5) @interpolate(flat) grid: vec2u,
}

struct Corner {
    position: vec3f,
    // From the path, in radii.
    offset: vec3f,
    on_disc: vec2f,
    uv: vec2f,
    opacity: f32,
}

fn quad_corner(particle: Particle, index: u32, aspect: f32) -> Corner {
    let corner = vec2f(f32(index % 2) * 2 - 1, select(-1.0, 1.0, index < 2));
    let turn = vec2f(cos(particle.angle), sin(particle.angle));
    let turned = mat2x2f(turn, vec2f(-turn.y, turn.x)) * (corner * vec2f(aspect, 1));
    return Corner(position_at(particle, particle.age), normalize(view.right) * turned.x + normalize(view.up) * turned.y,
                  corner, corner * vec2f(0.5, -0.5) + 0.5, 1);
}

// The first and the last row of the strip are its round ends. An image lies along all of it, with its top in front.
fn trail_corner(particle: Particle, index: u32, radius: f32, aspect: f32) -> Corner {
    let side = f32(index % 2) * 2 - 1;
    let row = index / 2;
    let end = f32(row == 0) - f32(row == draw.trail_segments + 2);
    let behind = saturate((f32(row) - 1) / f32(draw.trail_segments));
    let age = particle.age - behind * trail_seconds(particle);
    let position = position_at(particle, age);
    let eye = towards_eye(position);
    let right = unit(cross(unit(velocity_at(particle, age)) + normalize(view.up) * 1e-3, eye));
    let radii = distance(position_at(particle, particle.age), position_at(particle, particle.age - trail_seconds(particle))) / radius;
    return Corner(position, right * (side * aspect) + cross(eye, right) * end, vec2f(side, end),
                  vec2f(side * 0.5 + 0.5, (1 - end + behind * radii) / (2 + radii)), 1 - behind * saturate(radii / 2));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Varyings {
    var out: Varyings;
    out.clip = vec4f(2, 2, 0, 1);
    let own = order[instance].y;
    let seen = shown[own];
    if seen.batch == unseen {
        return out;
    }
    let batch = batches[live[seen.batch].slot];
    let slot = batch.image - draw.first_image;
    let cell = draw.sizes[slot % images_per_draw].xy / vec2f(batch.grid);
    let plain = batch.image == no_image;
    if select(slot >= images_per_draw || cell.x == 0, draw.first_image != 0, plain) {
        return out;
    }
    let particle = particle_of(own, seen.batch);

    // One that is smaller than a pixel would flicker, so it is drawn larger and fainter.
    let head_depth = view_depth(position_at(particle, particle.age));
    let radius = max(particle.radius, 2 * length(view.up) * select(1, max(head_depth, view.near), view.perspective != 0) / view.size.y);
    let thinning = max(particle.radius, 0) / radius;
    let aspect = select(cell.x / max(cell.y, 1e-6), 1, plain);
    var corner: Corner;
    if batch.trail > 0 {
        corner = trail_corner(particle, index, radius, aspect);
    } else {
        corner = quad_corner(particle, index, aspect);
        corner.opacity = thinning;
    }
    let depth = view_depth(corner.position);
    let tint = mix(batch.colour, batch.end_colour, particle.life);
    let opacity = saturate(tint.a) * corner.opacity * thinning * saturate((depth - view.near) / radius);

    let fog = fog_between(view.eye, corner.position);
    let slope = unpack2x16float(seen.slope);
    let light = vec3f(unpack2x16float(seen.red_green), unpack2x16float(seen.blue).x) *
                max(1 + dot(corner.offset, normalize(view.right) * slope.x + normalize(view.up) * slope.y), 0);
    let solid = 1 - batch.glow;
    out.clip = view.clip_from_world * vec4f(corner.position + corner.offset * radius, 1);
    out.place = select(corner.uv * cell, corner.on_disc, plain);
    out.colour = vec4f(clamp(tint.rgb * (light * solid + batch.glow * (1 - fog.a)), vec3f(0), vec3f(256)), solid) * opacity;
    out.haze_and_depth = vec4f(fog.rgb * (fog.a * solid * opacity), depth);

    let last = batch.frames - 1;
    let loops = batch.frames_per_second > 0;
    let played = select(particle.life * f32(select(last, batch.frames, batch.pixel_art != 0)),
                        particle.first_share * f32(batch.frames) + particle.age * batch.frames_per_second, loops);
    let pair = u32(played) + vec2u(0, 1);
    let frames = batch.first_frame + select(min(pair, vec2u(last)), pair % batch.frames, loops);
    out.numbers = vec4f(cell, select(fract(played), 0, batch.pixel_art != 0 || last == 0), max(radius * batch.softness, 1e-6));
    out.image = vec4u(select(slot, no_image, plain), batch.pixel_art, frames);
    out.grid = batch.grid;
    return out;
}

fn sample_frame(in: Varyings, frame: u32, level: f32) -> vec4f {
    let at = in_frame(in.place, in.numbers.xy, in.grid, frame, level, in.image.y != 0);
    switch in.image.x {
        case 4u: { return textureSampleLevel(image_4, image_sampler, at.xy, at.z); }
        case 5u: { return textureSampleLevel(image_5, image_sampler, at.xy, at.z); }
        case 6u: { return textureSampleLevel(image_6, image_sampler, at.xy, at.z); }
        case 7u: { return textureSampleLevel(image_7, image_sampler, at.xy, at.z); }
        default: { return sample_image(in.image.x, at); }
    }
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let level = mip_level_of(in.place);
    var texel = vec4f(smoothstep(0, 0.85, 1 - dot(in.place, in.place)));
    if in.image.x != no_image {
        texel = sample_frame(in, in.image.z, level);
        if in.numbers.z > 0 {
            texel = mix(texel, sample_frame(in, in.image.w, level), in.numbers.z);
        }
    }
    // It thins out as it nears a surface, which would otherwise cut it with a hard edge.
    let behind = depth_from_stored(textureLoad(scene_depth, vec2u(in.clip.xy), 0)) - in.haze_and_depth.w;
    return (in.colour * texel + vec4f(in.haze_and_depth.rgb * texel.a, 0)) * (saturate(behind / in.numbers.w) * transmittance_to(in.clip));
}
