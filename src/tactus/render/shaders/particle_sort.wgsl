// One round of a radix sort, by eight bits of the keys. It is stable, so equals never swap from frame to frame.
#include "tactus/particle_batch.wgsl"

// The threads of a workgroup, and the values of a digit.
const width = 256u;
const words = width / 32;

@group(0) @binding(0) var<uniform> counts: Counts;
@group(0) @binding(1) var<storage> unsorted: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> sorted: array<vec2u>;
// For each workgroup and digit: how many have it, and after `scan` where the first of those goes.
@group(0) @binding(3) var<storage, read_write> starts: array<u32>;

// wgpu-native does not clear these.
var<workgroup> tally: array<atomic<u32>, width>;
var<workgroup> totals: array<u32, width>;
// For each digit, a bit for each thread that has it.
var<workgroup> holders: array<atomic<u32>, width * words>;

fn digit_of(index: u32) -> u32 {
    return (unsorted[index].x >> counts.shift) % width;
}

@compute @workgroup_size(width)
fn count(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    atomicStore(&tally[thread], 0u);
    workgroupBarrier();
    if id.x < counts.particles {
        atomicAdd(&tally[digit_of(id.x)], 1u);
    }
    workgroupBarrier();
    starts[id.x] = atomicLoad(&tally[thread]);
}

@compute @workgroup_size(width)
fn scan(@builtin(local_invocation_index) digit: u32) {
    let groups = (counts.particles + width - 1) / width;
    var total = 0u;
    for (var group = 0u; group < groups; group++) {
        total += starts[group * width + digit];
    }
    totals[digit] = total;
    workgroupBarrier();
    var next = 0u;
    for (var lower = 0u; lower < digit; lower++) {
        next += totals[lower];
    }
    for (var group = 0u; group < groups; group++) {
        let own = starts[group * width + digit];
        starts[group * width + digit] = next;
        next += own;
    }
}

@compute @workgroup_size(width)
fn scatter(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var word = 0u; word < words; word++) {
        atomicStore(&holders[word * width + thread], 0u);
    }
    workgroupBarrier();
    let digit = digit_of(min(id.x, counts.particles - 1));
    let bit = 1u << (thread % 32);
    atomicOr(&holders[digit * words + thread / 32], bit);
    workgroupBarrier();
    var place = starts[id.x - thread + digit] + countOneBits(atomicLoad(&holders[digit * words + thread / 32]) & (bit - 1));
    for (var word = 0u; word < thread / 32; word++) {
        place += countOneBits(atomicLoad(&holders[digit * words + word]));
    }
    if id.x < counts.particles {
        sorted[place] = unsorted[id.x];
    }
}
