// The camera, or a light that draws a shadow map. Depth is reversed: 1 is nearest.
struct View {
    clip_from_world: mat4x4f,
    eye: vec3f,
    // 1, or 0 for an orthographic view.
    perspective: f32,
    forward: vec3f,
    // Starts again every hour, to keep its precision.
    seconds: f32,
    // Right and up reach the edges of the picture at a depth of 1.
    right: vec3f,
    near: f32,
    up: vec3f,
    far: f32,
    // Of the viewport, in pixels.
    size: vec2f,
    // Distance from stored depth d: x / (d + y) in perspective, and x * d + y otherwise.
    unproject: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;

fn towards_eye(position: vec3f) -> vec3f {
    return normalize(select(-view.forward, view.eye - position, view.perspective != 0));
}

fn view_depth(position: vec3f) -> f32 {
    return dot(position - view.eye, view.forward);
}

fn depth_from_stored(stored: f32) -> f32 {
    let perspective = view.unproject.x / max(stored + view.unproject.y, 1e-12);
    return select(view.unproject.x * stored + view.unproject.y, perspective, view.perspective != 0);
}

// From -1 to 1 across the viewport, with y up.
fn centred(pixel: vec2f) -> vec2f {
    return (pixel / view.size - 0.5) * vec2f(2, -2);
}
