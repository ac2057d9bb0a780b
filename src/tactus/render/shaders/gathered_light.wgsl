// Pixels share lookups of the probes. Each is kept in 16 bytes, with the depth and the normal of the pixel that made it.
#include "tactus/gbuffer.wgsl"
#include "tactus/view_surroundings.wgsl"

fn gathering_pixel(texel: vec2u) -> vec2u {
    return min(texel * bounce.side + bounce.side / 2, vec2u(view.size) - 1);
}

fn pack_gathered(light: Surroundings, depth: f32, normal: vec3f) -> vec4u {
    let shares = pack4x8unorm(vec4f(0, 0, sqrt(saturate(vec2f(light.diffuse.a, light.specular.a)))));
    let gradient = vec3u(clamp(light.gradient * 7.5 + 15.5, vec3f(0), vec3f(30)));
    // The lowest bit marks it as there.
    let rest = 1 | (gradient.x << 1) | (gradient.y << 6) | (gradient.z << 11) | pack2x16float(vec2f(0, clamp(depth, -6e4, 6e4)));
    return vec4u(pack_colour(light.diffuse.rgb), pack_colour(light.specular.rgb), pack_direction(normal, 8u) | shares, rest);
}

fn unpack_gathered(words: vec4u) -> Surroundings {
    let roots = unpack4x8unorm(words.z).zw;
    return Surroundings(vec4f(unpack_colour(words.x), roots.x * roots.x), vec4f(unpack_colour(words.y), roots.y * roots.y),
                        (vec3f((vec3u(words.w) >> vec3u(1, 6, 11)) & vec3u(31)) - 15) / 7.5);
}

// From the four lookups around a pixel, as far as they are of its surface. With none such, it makes its own.
fn upsampled(gathered: texture_2d<u32>, pixel: vec2u, point: Point, surface: Surface) -> Surroundings {
    if bounce.step == 0 || surface.roughness == 0 {
        return open_sky;
    }
    let at = max(vec2f(pixel) - f32(bounce.side / 2), vec2f(0)) / f32(bounce.side);
    let last = (vec2u(view.size) - 1) / bounce.side;
    let weights = bilinear_weights(fract(at)) + 0.01;
    let depth = abs(view_depth(point.position));
    let pixel_width = 2 * length(view.up) / view.size.y * select(1, depth, view.perspective != 0);
    let tolerance = pixel_width * f32(bounce.side) + 2e-3 * depth;
    // At the cheap levels, a small face makes do with the light of the one next to it.
    let leniency = select(0, 0.05, bounce.side >= 4);
    var sum = Surroundings();
    var total = 0.0;
    for (var tap = 0u; tap < 4; tap++) {
        let texel = min(vec2u(at) + vec2u(tap % 2, tap / 2), last);
        let words = textureLoad(gathered, texel, 0);
        let offset = position_from_depth(vec2f(gathering_pixel(texel)) + 0.5, unpack2x16float(words.w).y) - point.position;
        let alike = dot(unpack_direction(words.z, 8u), point.normal);
        let weight = weights[tap] * f32(words.w & 1) * saturate(1 - abs(dot(offset, point.normal)) / tolerance) *
                     max(saturate(alike * 4 - 3), leniency * saturate(alike + 0.5));
        let one = unpack_gathered(words);
        sum = Surroundings(sum.diffuse + one.diffuse * weight, sum.specular + one.specular * weight, sum.gradient + one.gradient * weight);
        total += weight;
    }
    if total < 2e-3 {
        return surroundings_of(receiver_of(point, surface));
    }
    return Surroundings(sum.diffuse / total, sum.specular / total, sum.gradient / total);
}
