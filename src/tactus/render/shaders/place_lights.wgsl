// Takes the spheres that the lights reach into a view's space, and puts out those that its depth hides altogether.
#include "tactus/clusters.wgsl"
#include "tactus/occluders.wgsl"

struct Reach {
    sphere: vec4f,
    // Among the lamps that have shadow maps, or -1.
    lamp: i32,
}

// Over all views.
struct Seen {
    lamps: array<atomic<u32>, 4>,
    hidden_lights: atomic<u32>,
}

@group(0) @binding(1) var<uniform> slicing: Slicing;
@group(1) @binding(0) var<storage> reaches: array<Reach>;
// Right, up, depth and radius, which is negative for one that is hidden.
@group(1) @binding(1) var<storage, read_write> spheres: array<vec4f>;
@group(1) @binding(2) var<storage, read_write> seen: Seen;

@compute @workgroup_size(64)
fn place_lights(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= slicing.light_count {
        return;
    }
    let reach = reaches[id.x];
    let hidden = test_sphere(reach.sphere) == is_hidden;
    let centre = (reach.sphere.xyz - view.eye) * mat3x3f(normalize(view.right), normalize(view.up), view.forward);
    spheres[id.x] = vec4f(centre, select(reach.sphere.w, -1, hidden));
    if hidden {
        atomicAdd(&seen.hidden_lights, 1u);
    } else if reach.lamp >= 0 {
        atomicOr(&seen.lamps[reach.lamp / 32], 1u << u32(reach.lamp % 32));
    }
}
