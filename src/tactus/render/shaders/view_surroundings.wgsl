// Which probes a view uses. Their spacing grows with the distance, and each grid fades into the next.
#include "tactus/surface.wgsl"
#include "tactus/surroundings.wgsl"
#include "tactus/view.wgsl"

// A rough lobe leans towards the normal.
fn mirror_direction(normal: vec3f, eye: vec3f, roughness: f32) -> vec3f {
    return mix(reflect(-eye, normal), normal, square(square(roughness)));
}

fn receiver_of(point: Point, surface: Surface) -> Receiver {
    let eye = towards_eye(point.position);
    return Receiver(point.position, point.normal, eye * max(dot(view.eye - point.position, eye), 0),
                    mirror_direction(surface.normal, eye, surface.roughness), surface.roughness);
}

// The level, and the share of the light that it gives.
fn level_at(position: vec3f) -> vec2f {
    let level = max(log2(bounce.spacing * select(1, distance(position, view.eye), view.perspective != 0)), bounce.first_level);
    return vec2f(floor(level), 1 - smoothstep(0.7, 1, fract(level)));
}

// Coarser grids stand in for probes that are hidden or have yet to be traced, and then the one at the eye.
fn surroundings_of(receiver: Receiver) -> Surroundings {
    let first = level_at(receiver.position);
    if bounce.step == 0 || first.x >= f32(coarsest_level) {
        return open_sky;
    }
    let lookup = lookup_for(receiver);
    var gathered = Gathered(Surroundings(), 1, 0);
    for (var coarser = 0; coarser < 4 && gathered.missing + gathered.hidden > 1e-3; coarser++) {
        gathered = with_grid(gathered, receiver, lookup, i32(first.x) + coarser, select(1, first.y, coarser == 0));
    }
    let rest = gathered.missing + nook_share * gathered.hidden;
    if rest > 1e-3 {
        return with_probe(gathered.sum, bounce.eye_probe, lookup, rest);
    }
    return gathered.sum;
}
