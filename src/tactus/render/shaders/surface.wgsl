// What a material's own shader works with. It defines any of these:
//   fn shade(point: Point, given: Surface) -> Surface
//   fn move_vertex(given: Vertex) -> Vertex
//   fn is_hole(point: Point) -> bool

struct Vertex {
    // In the world. They are all that `move_vertex` can change.
    position: vec3f,
    normal: vec3f,
    in_model: vec3f,
    // Where the entity is.
    origin: vec3f,
    uv: vec2f,
    uv1: vec2f,
    colour: vec4f,
    // `view.seconds`, or the last frame's while the vertex's motion is being found.
    seconds: f32,
}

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
