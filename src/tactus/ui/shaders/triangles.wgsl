@group(0) @binding(0) var<uniform> target_size: vec2f;
@group(0) @binding(1) var smoothing: sampler;
@group(1) @binding(0) var picture: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
}

@vertex
fn vertex(@location(0) pixel: vec2f, @location(1) uv: vec2f, @location(2) colour: vec4f) -> Corner {
    return Corner(vec4f(pixel / target_size * vec2f(2, -2) + vec2f(-1, 1), 0, 1), uv, colour);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let colour = corner.colour * textureSample(picture, smoothing, corner.uv);
    return vec4f(colour.rgb * colour.a, colour.a);
}
