#include "tactus/view.wgsl"

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
    @location(1) brightness: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) fly: u32) -> Varyings {
    var bits = (fly + 1) * vec3u(0x9e3779b1, 0x85ebca77, 0xc2b2ae3d);
    bits = (bits ^ (bits.yzx >> vec3u(15))) * 0x2c1b3c6du;
    let chance = vec3f(bits >> vec3u(8)) / 16777216;
    let home = (chance - vec3f(0.5, 0, 0.5)) * vec3f(40, 4 * chance.y, 40) + vec3f(0, 0.4, -12);
    let centre = home + 0.3 * sin(view.seconds * (0.4 + chance) + 60 * chance.yzx);

    let corner = vec2f(vec2u(index % 2, index / 2)) * 2 - 1;
    let position = centre + 0.03 * (normalize(view.right) * corner.x + normalize(view.up) * corner.y);
    return Varyings(view.clip_from_world * vec4f(position, 1), corner, saturate(sin(view.seconds * 2 + 900 * chance.x)));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(vec3f(5, 4, 0.5) * in.brightness * pow(saturate(1 - length(in.corner)), 2), 0);
}
