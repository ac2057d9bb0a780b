// GGX microfacets with height-correlated masking. Alpha is roughness squared.
#include "tactus/common.wgsl"

fn inverse_visibility(n_v: f32, n_l: f32, a2: f32) -> f32 {
    return 2 * (n_l * sqrt(n_v * n_v * (1 - a2) + a2) + n_v * sqrt(n_l * n_l * (1 - a2) + a2));
}

// Fibres that stand on a surface: the "Charlie" distribution of Estevez and Kulla, with the visibility of Neubelt and Pettineo.
fn sheen_lobe(n_h: f32, n_v: f32, n_l: f32, alpha: f32) -> f32 {
    let fibres = (2 + 1 / alpha) * pow(max(1 - n_h * n_h, 1e-6), 0.5 / alpha) / (2 * pi);
    return fibres / (4 * max(n_l + n_v - n_l * n_v, 1e-3));
}

// The half vector of sample `index`, around +Z, on a golden-angle spiral.
fn sample_ggx(index: u32, count: u32, alpha: f32) -> vec3f {
    let u = (f32(index) + 0.5) / f32(count);
    let cos2 = (1 - u) / (1 + (alpha * alpha - 1) * u);
    let angle = f32(index) * 2.39996323;
    return vec3f(vec2f(cos(angle), sin(angle)) * sqrt(max(1 - cos2, 0)), sqrt(cos2));
}

// The nine polynomials of second-order spherical harmonics, without their constants.
fn harmonics(d: vec3f) -> array<f32, 9> {
    return array(1, d.x, d.y, d.z, d.x * d.y, d.y * d.z, d.z * d.x, d.x * d.x - d.z * d.z, 3 * d.y * d.y - 1);
}
