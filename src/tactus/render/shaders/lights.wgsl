// Point and spot lights.
#include "tactus/common.wgsl"

// Whole vectors, so that each is one load.
struct Light {
    // With one over the range squared.
    position: vec4f,
    // With its place among the lamps that have shadow maps, or -1.
    colour: vec4f,
    // The light's strength along a direction is `saturate(dot(cone, vec4f(direction, 1)))`, squared.
    cone: vec4f,
}

@group(3) @binding(5) var<storage> lights: array<Light>;

// What its range and its cone leave of it, before it thins with the distance.
fn light_window(light: Light, to_light: vec3f, distance_squared: f32) -> f32 {
    return square(saturate(1 - square(distance_squared * light.position.w)) * saturate(light.cone.w - dot(light.cone.xyz, to_light)));
}
