#include "tactus/view.wgsl"
#include "tactus/atmosphere.wgsl"

override with_clouds = true;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = centred(pixel.xy);
    // Parallel rays would all see one colour, so an orthographic view gets the sky of a long lens.
    let spread = select(0.3 / length(view.up), 1, view.perspective != 0);
    let direction = normalize(view.forward + (view.right * at.x + view.up * at.y) * spread);
    var colour: vec3f;
    if with_clouds {
        colour = cloudy_sky(direction);
    } else {
        colour = average_sky(direction);
    }
    let disc = 1 - smoothstep(0.012, 0.016, distance(direction, atmosphere.suns[0].towards));
    colour += atmosphere.suns[0].colour * (12 * atmosphere.glow * disc * smoothstep(-0.005, 0.005, direction.y));

    // Fog meets the sky as it would meet something very far away.
    let fog = fog_between(view.eye, view.eye + direction * 2000);
    return vec4f(mix(colour, fog.rgb, fog.a * square(fifth_power(1 - abs(direction.y)))), 0);
}
