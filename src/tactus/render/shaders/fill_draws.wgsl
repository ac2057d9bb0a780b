// Sorts the candidates that cull.wgsl has counted: `allocate` gives each draw its stretch of a list, and `fill` fills it.
#include "tactus/draw_lists.wgsl"

// 1 in the second phase of occlusion culling.
@group(0) @binding(1) var<uniform> late: u32;
// The instance and the part.
@group(0) @binding(5) var<storage, read_write> visible: array<vec2u>;
@group(0) @binding(6) var<storage, read_write> arguments: array<u32>;

// Without it, core WebGPU needs the first instance to be 0. The vertex shader is then fed a sixth word instead.
override multi_draw = false;

fn arguments_of(draw: u32) -> u32 {
    return draw * select(6u, 5u, multi_draw);
}

@compute @workgroup_size(1)
fn restart() {
    atomicStore(&results.listed, 0u);
    atomicStore(&results.candidates, 0u);
}

// A primitive's draws that have instances move to the front, so that the CPU issues no more of them than there are
// instances: one, for most of a large level's meshes.
@compute @workgroup_size(64)
fn allocate(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= views.draws_each {
        return;
    }
    let base = (id.y + late) * views.draws_each;
    var front = base + id.x;
    for (var level = id.x; level < id.x + levels[id.x].draws; level++) {
        arguments[arguments_of(base + level) + 1] = 0;
        let count = atomicExchange(&results.draws[base + level].wanted, 0u);
        if count == 0 {
            continue;
        }
        let first = atomicAdd(&results.listed, count);
        let fitting = min(count, arrayLength(&visible) - min(first, arrayLength(&visible)));
        atomicStore(&results.draws[base + level].cursor, first);
        atomicAdd(&results.triangles, fitting * (levels[level].index_count / 3));
        let at = arguments_of(front);
        arguments[at] = levels[level].index_count;
        arguments[at + 1] = fitting;
        arguments[at + 2] = levels[level].first_index;
        arguments[arguments_of(front + 1) - 1] = first;
        front++;
    }
}

@compute @workgroup_size(64)
fn fill(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let count = min(atomicLoad(&results.candidates), arrayLength(&candidates));
    for (var index = id.x; index < count; index += 64 * groups.x) {
        let candidate = candidates[index];
        if (candidate.draw & ~draw_bits) != select(0u, drawn_late, late != 0) {
            continue;
        }
        let place = atomicAdd(&results.draws[candidate.draw & draw_bits].cursor, 1u);
        if place < arrayLength(&visible) {
            visible[place] = vec2u(candidate.instance, candidate.part);
        }
    }
}
