// Puts this frame's new batches in their slots.
#include "tactus/particle_batch.wgsl"

@group(0) @binding(0) var<uniform> counts: Counts;
@group(0) @binding(1) var<storage> born: array<Batch>;
@group(0) @binding(2) var<storage, read_write> batches: array<Batch>;

@compute @workgroup_size(64)
fn scatter_births(@builtin(global_invocation_id) id: vec3u) {
    if id.x < counts.born {
        batches[born[id.x].slot] = born[id.x];
    }
}
