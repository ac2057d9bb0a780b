// Shows what the lighting sees. The editor puts `const shown = N;` before this, with N as in ViewAids::Inspection.
#include "tactus/light_surfaces.wgsl"

// From blue through green and yellow to red.
fn heat(share: f32) -> vec3f {
    let at = saturate(share) * 3;
    return mix(mix(mix(vec3f(0.02, 0.06, 0.5), vec3f(0.02, 0.5, 0.1), saturate(at)), vec3f(0.8, 0.7, 0.02), saturate(at - 1)),
               vec3f(0.8, 0.02, 0.02), saturate(at - 2));
}

// A light counts once, and once more if its shadow is looked up.
fn cost_at(point: Point) -> vec3f {
    var cost = f32(atmosphere.sun_count) + f32(shadows.cascades > 0);
    for (var index = 0u; index < slicing.light_count; index++) {
        cost += f32(reaches(index, point.position, point.normal)) * (1 + f32(lights[index].colour.w >= 0));
    }
    return heat(cost / 24);
}

// Each of the sun's cascades has a tint. Lamps with shadow maps are yellow, and those without are red.
fn shadows_at(point: Point) -> vec3f {
    var colour = vec3f(0.03);
    if atmosphere.sun_count > 0 {
        let towards = atmosphere.suns[0].towards;
        let depth = select(view_depth(point.position), distance(point.position, view.eye), shadows.radial != 0);
        var tints = array(vec3f(0.15, 0.5, 0.15), vec3f(0.1, 0.45, 0.5), vec3f(0.15, 0.2, 0.6), vec3f(0.4, 0.15, 0.55));
        var tint = vec3f(0.35);
        for (var cascade = shadows.cascades; cascade > 0; cascade--) {
            tint = select(tint, tints[cascade - 1], depth < shadows.still[cascade - 1].reach);
        }
        colour += tint * (0.1 + 0.9 * f32(dot(point.normal, towards) > 0) * sun_shadow(point.position, point.normal, towards, true));
    }
    for (var index = 0u; index < slicing.light_count; index++) {
        if reaches(index, point.position, point.normal) == 0 {
            continue;
        }
        let light = lights[index];
        let offset = light.position.xyz - point.position;
        let to_light = normalize(offset);
        var lamp = vec3f(0.5, 0.02, 0.02);
        if light.colour.w >= 0 {
            lamp = vec3f(0.45, 0.35, 0.03) * lamp_shadow(u32(light.colour.w), point.position, point.normal, to_light, length(offset), true);
        }
        colour += lamp * sqrt(light_window(light, to_light, dot(offset, offset)));
    }
    return colour;
}

// The indirect light on white, with a dot under each probe of the grid that lights the surface.
fn probes_at(pixel: vec2u, point: Point, surface: Surface) -> vec3f {
    let around = upsampled(gathered, pixel, point, surface);
    let light = around.diffuse.rgb + around.diffuse.a * sky_irradiance(point.normal);
    if bounce.step == 0 {
        return light;
    }
    let level = level_at(point.position).x;
    let in_cells = point.position / exp2(level) - grid_offset;
    let offset = in_cells - round(in_cells);
    let along_surface = length(offset - point.normal * dot(offset, point.normal));
    return mix(heat(fract(level / 4) * 4 / 3), light, smoothstep(0.07, 0.09, along_surface));
}

@compute @workgroup_size(8, 8)
fn inspect(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) + 0.5 > view.size) {
        return;
    }
    var colour = vec3f(0.01);
    if textureLoad(depths, id.xy, 0) > 0 {
        let words = textureLoad(surfaces, id.xy, 0);
        let point = point_at(id.xy, words);
        let shape = 0.55 + 0.45 * abs(dot(point.normal, towards_eye(point.position)));
        if shown == 1 {
            colour = cost_at(point) * shape;
        } else if shown == 2 {
            colour = shadows_at(point) * shape;
        } else {
            colour = probes_at(id.xy, point, unpack_surface(words));
        }
    }
    textureStore(output, id.xy, vec4f(colour, 0));
}
