// Lights each opaque pixel once, and paints the background where there is none.
#include "tactus/gathered_light.wgsl"
#include "tactus/lighting.wgsl"
#include "tactus/screen_reflections.wgsl"
#include "tactus/sky_image.wgsl"

@group(1) @binding(0) var depths: texture_depth_2d;
@group(1) @binding(1) var surfaces: texture_2d<u32>;
@group(1) @binding(2) var coats: texture_2d<u32>;
// As decals.wgsl leaves them.
@group(1) @binding(3) var decal_colours: texture_2d<f32>;
@group(1) @binding(4) var decal_finishes: texture_2d<f32>;
@group(1) @binding(5) var gathered: texture_2d<u32>;
@group(2) @binding(2) var output: texture_storage_2d<rgba16float, write>;

fn sky_at(pixel: vec2f) -> vec3f {
    let at = centred(pixel);
    // Parallel rays would all see one colour, so an orthographic view gets the sky of a long lens.
    let spread = select(0.3 / length(view.up), 1, view.perspective != 0);
    let direction = normalize(view.forward + (view.right * at.x + view.up * at.y) * spread);
    var colour: vec3f;
    // A photograph has its own haze, so less fog is put before it.
    var fog_depth = 2000.0;
    if atmosphere.has_image != 0 {
        colour = min(sky_in_image(direction, 2 * length(view.up) * spread / view.size.y), vec3f(16384));
        fog_depth = 100;
    } else if simple_shading {
        colour = average_sky(direction);
    } else {
        colour = cloudy_sky(direction);
    }
    let disc = 1 - smoothstep(0.012, 0.016, distance(direction, atmosphere.suns[0].towards));
    colour += atmosphere.suns[0].colour * (12 * atmosphere.glow * disc * smoothstep(-0.005, 0.005, direction.y));

    // Fog meets the sky as it would meet something very far away.
    let fog = fog_between(view.eye, view.eye + direction * fog_depth);
    return mix(colour, fog.rgb, fog.a * square(fifth_power(1 - abs(direction.y))));
}

fn under_decals(given: Surface, pixel: vec2u) -> Surface {
    let paint = textureLoad(decal_colours, pixel, 0);
    let finish = textureLoad(decal_finishes, pixel, 0);
    var surface = given;
    surface.colour = given.colour * paint.a + paint.rgb;
    surface.metallic *= paint.a;
    surface.emission = given.emission * paint.a + paint.rgb * (finish.b / max(1 - paint.a, 1e-3) + f32(given.roughness == 0));
    surface.roughness = given.roughness * (1 - finish.g) + finish.r * f32(given.roughness > 0);
    return surface;
}

fn point_at(pixel: vec2u, words: vec4u) -> Point {
    let position = position_from_depth(vec2f(pixel) + 0.5, depth_from_stored(textureLoad(depths, pixel, 0)));
    return Point(position, unpack_face_normal(words), vec2f(0), vec2f(0));
}

// `reflection` replaces the share of the probes' that its alpha says.
fn lit_pixel(pixel: vec2u, reflection: vec4f) -> vec4f {
    let words = textureLoad(surfaces, pixel, 0);
    let point = point_at(pixel, words);
    if with_layers {
        unpack_coats(textureLoad(coats, pixel, 0));
    }
    var surface = unpack_surface(words);
    if view.has_decals != 0 {
        surface = under_decals(surface, pixel);
    }
    var around = upsampled(gathered, pixel, point, surface);
    around.specular = mix(around.specular, vec4f(reflection.rgb, 0), reflection.a);
    return lit_among(around, point, surface, vec2f(pixel) + 0.5);
}

// As `mirrored_pixel` returns it.
fn reflected_in(pixel: vec2u) -> vec3f {
    let words = textureLoad(surfaces, pixel, 0);
    let surface = unpack_surface(words);
    if simple_shading || bounce.reflection_steps == 0 || surface.roughness == 0 || surface.roughness >= roughest_reflection {
        return vec3f(0);
    }
    let point = point_at(pixel, words);
    let direction = reflect(-towards_eye(point.position), surface.normal);
    let found = mirrored_pixel(depths, point.position, direction, surface.roughness, bounce.reflection_steps);
    // The picture does not have the back of anything.
    let facing = -dot(unpack_face_normal(textureLoad(surfaces, vec2u(found.xy), 0)), direction);
    return vec3f(found.xy, found.z * saturate(facing * 8 + 0.5));
}

@compute @workgroup_size(8, 8)
fn light_surfaces(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2f(id.xy) + 0.5;
    if any(pixel > view.size) {
        return;
    }
    let stored = textureLoad(depths, id.xy, 0);
    var colour = vec4f(view.background_colour, 0);
    if stored > 0 {
        // What a pixel mirrors is lit first, by the same code. So reflections need no pass, and are never a frame late.
        let mirror = reflected_in(id.xy);
        colour = vec4f(0);
        for (var turn = i32(mirror.z <= 0); turn < 2; turn++) {
            colour = lit_pixel(select(vec2u(mirror.xy), id.xy, turn == 1), vec4f(colour.rgb, mirror.z * f32(turn)));
        }
    } else if view.background == background_sky {
        colour = vec4f(sky_at(pixel), 0);
    }
    // Without a background, alpha is how much shows through. Blending scales it just so.
    if view.background == background_transparent {
        colour = select(vec4f(0, 0, 0, 1), vec4f(colour.rgb, 0), stored > 0);
    }
    textureStore(output, id.xy, colour);
}
