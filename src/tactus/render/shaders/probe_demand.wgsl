// What pixels and rays ask of the probes. Racing requests end the same in any order.
#include "tactus/probe_grid.wgsl"

struct Demand {
    // For each slot, the last step in which anything read it, and in which a pixel did.
    used: array<atomic<u32>, grid_probes>,
    seen: array<atomic<u32>, grid_probes>,
    // Four for each bucket. Each word has 20 bits of a cell under the same 12 of its key, so one cell wins all three.
    requests: array<array<atomic<u32>, 3>, grid_probes>,
}

@group(1) @binding(0) var<storage, read_write> demand: Demand;

// `slot` is the cell's, if it has one.
fn ask_for(cell: vec4i, slot: u32, step: u32, by_pixel: bool) {
    if slot != no_probe {
        atomicStore(&demand.used[slot], step);
        if by_pixel {
            atomicStore(&demand.seen[slot], step);
        }
        return;
    }
    let lane = 4 * cell_bucket(cell) + bitcast<u32>((cell.x >> 4) + (cell.y >> 3) + 2 * (cell.z >> 4) + cell.w) % 4;
    let bits = bitcast<vec3u>(cell.xyz) & vec3u(0xfffff, 0xffff, 0xfffff);
    let rank = (cell_key(cell) & 0x7ff00000) | 0x100000 | (u32(by_pixel) << 31);
    atomicMax(&demand.requests[lane][0], rank | bits.x);
    atomicMax(&demand.requests[lane][1], rank | bits.y | (u32(cell.w - finest_level) << 16));
    atomicMax(&demand.requests[lane][2], rank | bits.z);
}

fn requested_cell(words: vec3u) -> vec4i {
    const unused_bits = vec3u(12, 16, 12);
    return vec4i(bitcast<vec3i>(words << unused_bits) >> unused_bits, i32((words.y >> 16) & 15) + finest_level);
}
