// What a material's own shader works with. It defines `fn shade(point: Point, surface: Surface) -> Surface`, which is
// given the surface that the model and the entity's Material describe.

struct Point {
    // In the world. The normal faces the viewer's side.
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    uv1: vec2f,
}

struct Surface {
    colour: vec3f,
    // Counts where the model's material is blended, or the entity's opacity is under 1.
    alpha: f32,
    normal: vec3f,
    roughness: f32,
    emission: vec3f,
    metallic: f32,
    // The share of the sky's light that arrives.
    occlusion: f32,
}
