// Lights each opaque pixel once, and paints the background where there is none.
#include "tactus/gbuffer.wgsl"
#include "tactus/lighting.wgsl"

@group(1) @binding(0) var depths: texture_depth_2d;
@group(1) @binding(1) var surfaces: texture_2d<u32>;
@group(2) @binding(0) var output: texture_storage_2d<rgba16float, write>;

fn sky_at(pixel: vec2f) -> vec3f {
    let at = centred(pixel);
    // Parallel rays would all see one colour, so an orthographic view gets the sky of a long lens.
    let spread = select(0.3 / length(view.up), 1, view.perspective != 0);
    let direction = normalize(view.forward + (view.right * at.x + view.up * at.y) * spread);
    var colour: vec3f;
    if simple_shading {
        colour = average_sky(direction);
    } else {
        colour = cloudy_sky(direction);
    }
    let disc = 1 - smoothstep(0.012, 0.016, distance(direction, atmosphere.suns[0].towards));
    colour += atmosphere.suns[0].colour * (12 * atmosphere.glow * disc * smoothstep(-0.005, 0.005, direction.y));

    // Fog meets the sky as it would meet something very far away.
    let fog = fog_between(view.eye, view.eye + direction * 2000);
    return mix(colour, fog.rgb, fog.a * square(fifth_power(1 - abs(direction.y))));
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
        let words = textureLoad(surfaces, id.xy, 0);
        let point = Point(position_from_depth(pixel, depth_from_stored(stored)), unpack_face_normal(words), vec2f(0), vec2f(0));
        colour = lit(point, unpack_surface(words), pixel);
    } else if view.background == background_sky {
        colour = vec4f(sky_at(pixel), 0);
    }
    // Without a background, alpha is how much shows through. Blending scales it just so.
    if view.background == background_transparent {
        colour = select(vec4f(0, 0, 0, 1), vec4f(colour.rgb, 0), stored > 0);
    }
    textureStore(output, id.xy, colour);
}
