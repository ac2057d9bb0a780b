const pi = 3.14159265;

fn luminance(colour: vec3f) -> f32 {
    return dot(colour, vec3f(0.2126, 0.7152, 0.0722));
}

fn largest_channel(colour: vec3f) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}

fn square(x: f32) -> f32 {
    return x * x;
}

fn fifth_power(x: f32) -> f32 {
    return square(x * x) * x;
}

// Leaves zero as zero.
fn unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-30));
}

// A corner of the one triangle that covers the viewport, at the far plane.
fn covering_corner(index: u32) -> vec4f {
    return vec4f(f32(index / 2) * 4 - 1, f32(index % 2) * 4 - 1, 0, 1);
}
