// What a surface may have beside its metal-roughness base.
#include "tactus/brdf.wgsl"

struct SurfaceLayers {
    // What the dielectric reflects head on, and at a graze.
    reflectance: vec4f,
    coat_normal: vec3f,
    coat: f32,
    sheen: vec3f,
    sheen_roughness: f32,
    coat_roughness: f32,
    transmission: f32,
}

const usual_reflectance = vec4f(0.04, 0.04, 0.04, 1);

// Those of the surface that is being lit. All but the reflectance count only `with_layers`.
var<private> surface_layers = SurfaceLayers(usual_reflectance, vec3f(0, 1, 0), 0, vec3f(0), 1, 1, 0);
override with_layers = false;

// What the clear coat and the sheen send to the eye of one light. `under_coat` is what the coat lets through.
fn reflected_by_coats(normal: vec3f, eye: vec3f, to_light: vec3f, under_coat: f32) -> vec3f {
    let half_way = unit(eye + to_light);
    let n_l = saturate(dot(normal, to_light));
    let sheen = sheen_lobe(saturate(dot(normal, half_way)), saturate(dot(normal, eye)), n_l, square(surface_layers.sheen_roughness));

    let coat_normal = surface_layers.coat_normal;
    let coat_l = saturate(dot(coat_normal, to_light));
    let a2 = square(square(surface_layers.coat_roughness));
    let lobe = a2 / (square(square(saturate(dot(coat_normal, half_way))) * (a2 - 1) + 1) *
                     inverse_visibility(clamp(dot(coat_normal, eye), 1e-3, 1), coat_l, a2));
    let fresnel = mix(0.04, 1, fifth_power(1 - saturate(dot(eye, half_way))));
    return surface_layers.sheen * (sheen * n_l * under_coat) + surface_layers.coat * fresnel * lobe * coat_l / pi;
}
