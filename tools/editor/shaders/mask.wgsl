// Marks the pixels that the selection covers.
@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

@vertex
fn vertex(@location(0) position: vec3f, @location(1) x: vec4f, @location(2) y: vec4f, @location(3) z: vec4f)
    -> @builtin(position) vec4f {
    return clip_from_world * vec4f(vec4f(position, 1) * mat3x4f(x, y, z), 1);
}

@fragment
fn fragment() -> @location(0) vec4f {
    return vec4f(1);
}
