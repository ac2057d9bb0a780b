// Particles: soft discs that face the camera.
#include "tactus/atmosphere.wgsl"
#include "tactus/view.wgsl"

@group(1) @binding(0) var scene_depth: texture_depth_2d;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
    // Premultiplied.
    @location(1) @interpolate(flat) colour: vec4f,
    @location(2) @interpolate(flat) depth_and_radius: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) sphere: vec4f, @location(1) tint: vec4f,
          @location(2) glow: f32) -> Varyings {
    let corner = vec2f(vec2u(0x32u >> index, 0x2cu >> index) & vec2u(1)) * 2 - 1;
    let depth = view_depth(sphere.xyz);
    // One that is smaller than a pixel would flicker, so it is drawn larger and fainter.
    let pixel = 2 * length(view.up) * select(1, depth, view.perspective != 0) / view.size.y;
    let radius = max(sphere.w, pixel);
    let opacity = saturate(tint.a) * square(max(sphere.w, 0) / radius) * saturate((depth - view.near) / radius);

    let sky = mix(atmosphere.ground, mix(atmosphere.zenith, atmosphere.horizon, 0.35), 0.7);
    let light = sky * atmosphere.fill + atmosphere.suns[0].colour * (0.6 / pi);
    var fog = vec4f(0);
    if atmosphere.fog_density > 0 {
        fog = fog_between(view.eye, sphere.xyz);
    }
    let solid = 1 - saturate(glow);
    let seen = mix(tint.rgb * mix(vec3f(1), light, solid), fog.rgb * solid, fog.a);
    let position = sphere.xyz + (normalize(view.right) * corner.x + normalize(view.up) * corner.y) * radius;
    return Varyings(view.clip_from_world * vec4f(position, 1), corner,
                    vec4f(clamp(seen, vec3f(0), vec3f(256)), solid) * opacity, vec2f(depth, radius));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // It thins out as it nears a surface, which would otherwise cut it with a hard edge.
    let behind = depth_from_stored(textureLoad(scene_depth, vec2u(in.clip.xy), 0)) - in.depth_and_radius.x;
    return in.colour * (smoothstep(0, 0.85, 1 - dot(in.corner, in.corner)) * saturate(behind / in.depth_and_radius.y));
}
