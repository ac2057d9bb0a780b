#include "tactus/view.wgsl"

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) colour: vec3f) -> Varyings {
    // Drawn a little towards the eye, so that a line on a surface shows.
    let nudge = select(-view.forward * length(view.up), view.eye - position, view.perspective != 0) * 0.004;
    return Varyings(view.clip_from_world * vec4f(position + nudge, 1), colour);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(in.colour, 0);
}
