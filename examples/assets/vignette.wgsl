#include "tactus/common.wgsl"

@group(0) @binding(0) var<uniform> strength: f32;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) from_centre: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = covering_corner(index);
    return Varyings(corner, corner.xy);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(0, 0, 0, strength * smoothstep(0.5, 1.5, length(in.from_centre)));
}
