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
    // The last frame's, without its jitter.
    previous_clip_from_world: mat4x4f,
    // Where the middle of the picture lies, in `right` and `up`. It has the jitter in it.
    shift: vec2f,
    // How far from each pixel's centre this frame samples it, in pixels.
    jitter: vec2f,
    background_colour: vec3f,
    background: u32,
    // Keeps textures as sharp as the finished picture can show them.
    mip_bias: f32,
    // Whether the level has simple shading.
    simple: u32,
    previous_seconds: f32,
    has_decals: u32,
}
const background_sky = 0u;
const background_transparent = 2u;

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

// The way back to where a pixel's point was in the last frame, as a share of the picture, and its view depth then.
fn stored_motion(pixel: vec2f, previous_clip: vec4f) -> vec4f {
    let before = previous_clip.xyz / max(previous_clip.w, 1e-6);
    let back = clamp(before.xy * vec2f(0.5, -0.5) + 0.5 - (pixel + view.jitter) / view.size, vec2f(-2), vec2f(2));
    return vec4f(back, clamp(depth_from_stored(before.z), -6e4, 6e4), 0);
}

// A pixel's place in `right` and `up`: from -1 to 1 across a viewport that is not shifted.
fn centred(pixel: vec2f) -> vec2f {
    return (pixel / view.size - 0.5) * vec2f(2, -2) + view.shift;
}

fn position_from_depth(pixel: vec2f, depth: f32) -> vec3f {
    let at = centred(pixel);
    return view.eye + view.forward * depth + (view.right * at.x + view.up * at.y) * select(1, depth, view.perspective != 0);
}
